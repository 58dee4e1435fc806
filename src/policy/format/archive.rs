//! Lays compiled files out as bytes: the rules, and then a header that says where each is.

use rkyv::api::serialize_using;
use rkyv::rancor::{Panic, ResultExt};
use rkyv::ser::allocator::Arena;
use rkyv::ser::{Positional, Serializer};
use rkyv::util::AlignedVec;
use rkyv::{Archive, Serialize};

use super::compiled::{Include, Rule, Warnings};
use super::prefilter::Prefilter;
use crate::catalog::spec::Catalog;

/// A file's header.
#[derive(Debug, Archive, Serialize)]
pub struct File {
    pub catalog: Option<Catalog>,
    /// Where each rule is among the bytes. [`archive`] fills it in.
    pub rule_offsets: Vec<u32>,
    pub prefilter: Prefilter,
    pub includes: Vec<Include>,
    pub warnings: Warnings,
    /// Whether a person may waive its rules, if it says.
    pub waivers: Option<bool>,
    /// SHA-256 of the text, with LF for each CRLF.
    pub digest: [u8; 32],
}

/// The files as one run of bytes, and where each ends. The headers, which every call reads, come
/// last and together, since the hook pays for each stretch of memory that it touches.
pub fn archive(mut files: Vec<(File, Vec<Rule>)>) -> (AlignedVec, Vec<usize>) {
    let mut arena = Arena::new();
    let mut out = Serializer::new(AlignedVec::new(), arena.acquire(), ());
    for (file, rules) in &mut files {
        let write = |rule| serialize_using::<_, Panic>(rule, &mut out).always_ok() as u32;
        file.rule_offsets = rules.iter().map(write).collect();
    }
    let mut ends = Vec::new();
    for (file, _) in &files {
        serialize_using::<_, Panic>(file, &mut out).always_ok();
        ends.push(out.pos());
    }
    (out.into_writer(), ends)
}
