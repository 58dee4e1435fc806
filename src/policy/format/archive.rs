//! Lays compiled files out as bytes: the rules, and then a bundle that says where each is.

use rkyv::api::serialize_using;
use rkyv::rancor::{Panic, ResultExt};
use rkyv::ser::Serializer;
use rkyv::ser::allocator::Arena;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Serialize};

use super::compiled::{Include, Rule, Subject, Warnings};
use super::prefilter::{self, Prefilter};
use crate::catalog::spec::Catalog;

/// Files that were compiled together: all the built-in ones, or one of a user's. They share a
/// prefilter, so that an action is looked up once however many packs are in force.
#[derive(Debug, Archive, Serialize)]
pub struct Bundle {
    pub prefilter: Prefilter,
    /// Where each rule is among the bytes. The rules are numbered on from file to file.
    pub rule_offsets: Vec<u32>,
    pub files: Vec<BundledFile>,
}

#[derive(Debug, Archive, Serialize)]
pub struct BundledFile {
    pub header: Header,
    /// The numbers of its rules in the bundle.
    pub rules: std::ops::Range<u32>,
    /// The places in this file of the rules about reading.
    pub read_rules: Vec<u32>,
}

/// What a file has besides its rules.
#[derive(Debug, Archive, Serialize)]
pub struct Header {
    pub catalog: Option<Catalog>,
    pub includes: Vec<Include>,
    pub warnings: Warnings,
    /// Whether a person may waive its rules, if it says.
    pub waivers: Option<bool>,
    /// SHA-256 of the text, with LF for each CRLF.
    pub digest: [u8; 32],
}

/// The hook pays for each stretch of memory that it touches. So what every call reads comes last
/// and together: the rules that the prefilter can't rule out, and the bundle.
pub fn archive(lowered: Vec<(Header, Vec<Rule>)>) -> AlignedVec {
    let (mut files, mut rules) = (Vec::new(), Vec::new());
    for (header, own) in lowered {
        let reads = (0..).zip(&own).filter(|(_, rule)| is_about_reading(rule));
        let read_rules = reads.map(|(place, _)| place).collect();
        let first = rules.len() as u32;
        rules.extend(own);
        files.push(BundledFile { header, rules: first..rules.len() as u32, read_rules });
    }
    let prefilter = prefilter::build(&rules);
    let usual = prefilter.usual_rules();
    let mut order = Vec::from_iter(0..rules.len());
    order.sort_by_key(|number| usual.contains(number) || is_about_reading(&rules[*number]));

    let mut arena = Arena::new();
    let mut out = Serializer::new(AlignedVec::new(), arena.acquire(), ());
    let mut rule_offsets = vec![0; rules.len()];
    for number in order {
        let offset = serialize_using::<_, Panic>(&rules[number], &mut out).always_ok();
        rule_offsets[number] = offset as u32;
    }
    serialize_using::<_, Panic>(&Bundle { prefilter, rule_offsets, files }, &mut out).always_ok();
    out.into_writer()
}

fn is_about_reading(rule: &Rule) -> bool {
    rule.subjects.iter().any(|subject| matches!(subject, Subject::Read(_)))
}
