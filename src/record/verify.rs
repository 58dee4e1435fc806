//! Checks every hash and every link of a chain.

use std::io;

use serde::Serialize;
use serde_json::Value;

use super::format::{self, Hash, Link};
use super::read::{Lines, MAX_LINE};

/// What a file's lines add up to.
#[derive(Debug, Default, Serialize)]
pub struct Chain {
    /// Decisions, which leaves out the notes between them.
    pub records: u64,
    pub head: Option<Hash>,
    /// The first sign of tampering.
    pub fault: Option<ChainFault>,
    /// The last line, if its write was cut short.
    pub torn_line: Option<u64>,
    /// How many earlier torn writes were replaced by the next record.
    pub torn_writes_replaced: u64,
}

#[derive(Debug, Serialize)]
pub struct ChainFault {
    pub line: u64,
    pub cause: &'static str,
}

const NOT_A_RECORD: &str = "it is not a record: it was edited or inserted";
const EDITED: &str = "its hash does not match: it was edited";
const UNLINKED: &str =
    "it does not follow the line before: records were removed, inserted or reordered";
const NO_START: &str = "the records before it are gone, and no prune accounts for them";
const NO_HEAD: &str = "the given head is not in the chain: its end was cut off or rewritten, \
    or that record was pruned";

/// Verifies a file. `known` is a head noted earlier, which the chain must still pass through.
pub fn verify(mut lines: Lines, mut known: Option<Hash>) -> io::Result<Chain> {
    let mut chain = Chain::default();
    // What the first line follows. A note further on has to account for it.
    let mut missing = None;
    let mut number = 0;
    while let Some(line) = lines.next()? {
        number += 1;
        if !line.ends_with(b"\n") && line.len() < MAX_LINE && format::is_torn(line) {
            chain.torn_line = Some(number);
            number -= 1;
            break;
        }
        let mut fail = |cause| _ = chain.fault.get_or_insert(ChainFault { line: number, cause });
        let line = line.trim_ascii_end();
        let Ok(link) = serde_json::from_slice::<Link>(line) else {
            fail(NOT_A_RECORD);
            continue;
        };
        if !has_hash(line, link.hash) {
            fail(EDITED);
        } else if number == 1 {
            missing = link.prev;
        } else if link.prev != chain.head {
            fail(UNLINKED);
        }
        missing.take_if(|missing| link.pruned.is_some_and(|pruned| pruned.head == *missing));
        known.take_if(|known| *known == link.hash || Some(*known) == link.prev);
        chain.head = Some(link.hash);
        chain.records += u64::from(link.is_decision());
        chain.torn_writes_replaced += u64::from(link.torn.is_some());
    }
    if missing.is_some() {
        chain.fault = Some(ChainFault { line: 1, cause: NO_START });
    } else if known.is_some() {
        chain.fault.get_or_insert(ChainFault { line: number + 1, cause: NO_HEAD });
    }
    Ok(chain)
}

fn has_hash(line: &[u8], hash: Hash) -> bool {
    let as_written = format::unseal(line).map(|(body, _)| Hash::of(&[body, b"}"]));
    as_written == Some(hash) || canonical_hash(line) == Some(hash)
}

/// The hash of a record that another program has saved, with its own spacing or key order.
fn canonical_hash(line: &[u8]) -> Option<Hash> {
    // YAML's value type reads any JSON, and unlike JSON's it refuses a repeated key.
    serde_json::from_slice::<serde_yaml::Value>(line).ok()?;
    let mut record: Value = serde_json::from_slice(line).ok()?;
    record.as_object_mut()?.remove("hash");
    Some(Hash::of(&[&serde_json_canonicalizer::to_vec(&record).ok()?]))
}
