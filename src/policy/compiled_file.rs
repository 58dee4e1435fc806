//! The bytes of one compiled file, read in place.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::MmapMut;
use rkyv::api::low::access_pos;
use rkyv::api::{access_pos_unchecked, root_position};
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

use super::builtin::{self, Builtin};
use super::format::archive::{ArchivedBundle, ArchivedBundledFile, ArchivedHeader};
use super::format::compile::compile;
use super::format::compiled::ArchivedRule;
use super::format::problem::Problem;

#[derive(Debug)]
pub(super) struct CompiledFile(Bytes);

#[derive(Debug)]
enum Bytes {
    /// The file at this place in the built-in bundle.
    Builtin(usize),
    Fresh(AlignedVec),
    /// A private copy of bytes from disk. The bundle is validated at once, and a rule when it is
    /// first read, since a call reads few.
    Untrusted {
        memory: MmapMut,
        length: usize,
        is_valid: Box<[AtomicBool]>,
    },
}

impl CompiledFile {
    pub fn builtin(builtin: &Builtin) -> Self {
        Self(Bytes::Builtin(builtin.place))
    }

    pub fn compile(text: &str) -> (Self, Vec<Problem>) {
        let (bytes, problems) = compile(text);
        (Self(Bytes::Fresh(bytes)), problems)
    }

    /// The first `length` bytes of anonymous memory, if they end in a valid bundle.
    pub fn untrusted(memory: MmapMut, length: usize) -> Option<Self> {
        let root = root_position::<ArchivedBundle>(length);
        let bundle = access_pos::<ArchivedBundle, Failure>(memory.get(..length)?, root).ok()?;
        bundle.files.first()?;
        let is_valid = bundle.rule_offsets.iter().map(|_| AtomicBool::new(false)).collect();
        Some(Self(Bytes::Untrusted { memory, length, is_valid }))
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Bytes::Builtin(_) => &builtin::COMPILED.0,
            Bytes::Fresh(bytes) => bytes,
            Bytes::Untrusted { memory, length, .. } => &memory[..*length],
        }
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self.0, Bytes::Builtin(_))
    }

    pub fn bundle(&self) -> &ArchivedBundle {
        // SAFETY: this build's compiler wrote the bytes, or `untrusted` has validated them.
        unsafe { rkyv::access_unchecked(self.bytes()) }
    }

    pub fn file(&self) -> &ArchivedBundledFile {
        &self.bundle().files[if let Bytes::Builtin(place) = self.0 { place } else { 0 }]
    }

    pub fn header(&self) -> &ArchivedHeader {
        &self.file().header
    }

    /// The numbers of its rules in the bundle.
    pub fn numbers(&self) -> Range<usize> {
        let rules = &self.file().rules;
        rules.start.to_native() as usize..rules.end.to_native() as usize
    }

    pub fn rule(&self, place: usize) -> &ArchivedRule {
        let number = self.numbers().start + place;
        let offset = self.bundle().rule_offsets[number].to_native() as usize;
        if let Bytes::Untrusted { is_valid, .. } = &self.0
            && !is_valid[number].load(Ordering::Relaxed)
        {
            // Damage fails the cache's checksum, so this is a forgery. A panic denies the call.
            access_pos::<ArchivedRule, Failure>(self.bytes(), offset).expect("a valid rule");
            is_valid[number].store(true, Ordering::Relaxed);
        }
        // SAFETY: this build's compiler wrote the rule, or it has been validated.
        unsafe { access_pos_unchecked(self.bytes(), offset) }
    }
}
