//! The bytes of one compiled file, read in place.

use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::MmapMut;
use rkyv::api::low::access_pos;
use rkyv::api::{access_pos_unchecked, root_position};
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

use super::builtin::Builtin;
use super::format::archive::ArchivedFile;
use super::format::compile::compile;
use super::format::compiled::ArchivedRule;
use super::format::problem::Problem;

#[derive(Debug)]
pub(super) struct CompiledFile(Bytes);

#[derive(Debug)]
enum Bytes {
    Builtin(&'static [u8]),
    Fresh(AlignedVec),
    /// A private copy of bytes from disk. The header is validated at once, and a rule when it is
    /// first read, since a call reads few.
    Untrusted {
        memory: MmapMut,
        length: usize,
        is_valid: Box<[AtomicBool]>,
    },
}

impl CompiledFile {
    pub fn builtin(builtin: &Builtin) -> Self {
        Self(Bytes::Builtin(builtin.compiled()))
    }

    pub fn compile(text: &str) -> (Self, Vec<Problem>) {
        let (bytes, problems) = compile(text);
        (Self(Bytes::Fresh(bytes)), problems)
    }

    /// The first `length` bytes of anonymous memory, if they end in a valid header.
    pub fn untrusted(memory: MmapMut, length: usize) -> Option<Self> {
        let header = root_position::<ArchivedFile>(length);
        let file = access_pos::<ArchivedFile, Failure>(memory.get(..length)?, header).ok()?;
        let is_valid = file.rule_offsets.iter().map(|_| AtomicBool::new(false)).collect();
        Some(Self(Bytes::Untrusted { memory, length, is_valid }))
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Bytes::Builtin(bytes) => bytes,
            Bytes::Fresh(bytes) => bytes,
            Bytes::Untrusted { memory, length, .. } => &memory[..*length],
        }
    }

    pub fn header(&self) -> &ArchivedFile {
        // SAFETY: this build's compiler wrote the bytes, or `untrusted` has validated them.
        unsafe { rkyv::access_unchecked(self.bytes()) }
    }

    pub fn rule(&self, place: usize) -> &ArchivedRule {
        let offset = self.header().rule_offsets[place].to_native() as usize;
        if let Bytes::Untrusted { is_valid, .. } = &self.0
            && !is_valid[place].load(Ordering::Relaxed)
        {
            // Damage fails the cache's checksum, so this is a forgery. A panic denies the call.
            access_pos::<ArchivedRule, Failure>(self.bytes(), offset).expect("a valid rule");
            is_valid[place].store(true, Ordering::Relaxed);
        }
        // SAFETY: this build's compiler wrote the rule, or it has been validated.
        unsafe { access_pos_unchecked(self.bytes(), offset) }
    }
}
