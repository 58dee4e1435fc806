//! A cheap test that rules out most rules for an action, without touching their memory.

use rkyv::{Archive, Serialize};

use super::compiled::{Command, Path, Rule, Subject, Text};
use crate::action::program::spec::name_key;
use crate::glob;

/// A rule can match an action only if their sieves share a kind, a name and a program.
#[derive(Debug, Clone, Copy, Archive, Serialize)]
pub struct Sieve {
    /// A bit for each kind of action, and bits for the hashes of literal names.
    pub bits: u128,
    /// The `name_bit`s of programs. A second hash keeps a rule with many from letting all through.
    pub programs: u64,
}

impl Sieve {
    pub const TOOL: u128 = 1 << 121;
    pub const RUN: u128 = 1 << 122;
    pub const READ: u128 = 1 << 123;
    pub const WRITE: u128 = 1 << 124;
    pub const DELETE: u128 = 1 << 125;
    pub const FETCH: u128 = 1 << 126;
    pub const OPAQUE: u128 = 1 << 127;
    pub const ANY_NAME: u128 = Self::TOOL - 1;
    /// Every action has this name, so a rule that has it is never ruled out.
    pub const NO_NAME: u128 = 1 << 120;
    /// Every rule has this program, and so does every action that is no command.
    pub const NO_PROGRAM: u64 = 1 << 63;

    /// Meets every rule about this kind of action.
    pub fn of_any(kind: u128) -> Self {
        Self { bits: kind | Self::ANY_NAME, programs: u64::MAX }
    }

    pub fn of_rule(rule: &Rule) -> Self {
        let bits = union(&rule.subjects, |subject| match subject {
            Subject::Tool(tools) => Self::TOOL | union(&tools.any, of_text),
            Subject::Run(commands) => Self::RUN | union(&commands.any, of_command),
            Subject::Read(paths) => Self::READ | union(&paths.any, of_path),
            Subject::Write(paths) => Self::WRITE | Self::DELETE | union(&paths.any, of_path),
            Subject::Delete(paths) => Self::DELETE | union(&paths.any, of_path),
            Subject::Fetch(_) => Self::FETCH | Self::NO_NAME,
            Subject::Opaque(_) => Self::OPAQUE | Self::NO_NAME,
        });
        let commands = rule.subjects.iter().flat_map(|subject| match subject {
            Subject::Run(commands) => &commands.any[..],
            _ => &[],
        });
        let programs = commands.fold(Self::NO_PROGRAM, |all, command| match command {
            Command::Words { keys, .. } => all | keys,
            Command::Whole(_) => u64::MAX,
        });
        Self { bits, programs }
    }

    pub fn bit(name: &str) -> u8 {
        (name_key(name) % 120) as u8
    }

    /// The bit for how a name starts, which stands for a glob such as `mcp__*`.
    pub fn start_bit(name: &str) -> Option<u8> {
        name.get(..4).map(Self::bit)
    }

    /// The bit for how a name ends, which stands for a glob such as `*.pem`.
    pub fn end_bit(name: &str) -> Option<u8> {
        name.get(name.len().checked_sub(4)?..).map(Self::bit)
    }
}

impl ArchivedSieve {
    pub fn meets(&self, action: Sieve) -> bool {
        let shared = self.bits.to_native() & action.bits;
        shared > Sieve::ANY_NAME
            && shared & Sieve::ANY_NAME != 0
            && self.programs.to_native() & action.programs != 0
    }
}

fn union<T>(items: &[T], bits: impl Fn(&T) -> u128) -> u128 {
    items.iter().fold(0, |all, item| all | bits(item))
}

fn of_text(text: &Text) -> u128 {
    let bit = match text {
        Text::Exact(name) => Some(Sieve::bit(name)),
        Text::Glob(pattern) => Sieve::start_bit(glob::literal_ends(pattern).0),
        Text::Substring(_) | Text::Regex { .. } => None,
    };
    bit.map_or(Sieve::NO_NAME, |bit| 1 << bit)
}

fn of_command(command: &Command) -> u128 {
    if let Command::Words { program, .. } = command {
        union(program, of_text)
    } else {
        Sieve::NO_NAME
    }
}

fn of_path(path: &Path) -> u128 {
    if let Path::Segments { key: Some(bit), .. } = path { 1 << bit } else { Sieve::NO_NAME }
}
