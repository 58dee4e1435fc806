//! A cheap test that rules out most rules for an action, without touching their memory.

use std::collections::BTreeSet;

use rkyv::{Archive, Serialize};

use super::compiled::{Command, Path, Rule, Subject, Text};
use crate::action::program::spec::name_key;
use crate::glob;

/// A bit for each kind of action, and bits for the hashes of literal names. A rule can match an
/// action only if they share both a kind and a name.
#[derive(Debug, Clone, Copy, Archive, Serialize)]
pub struct Sieve(pub u128);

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

    pub fn of_rule(rule: &Rule) -> Self {
        Self(union(&rule.subjects, |subject| match subject {
            Subject::Tool(tools) => Self::TOOL | union(&tools.any, of_text),
            Subject::Run(commands) => Self::RUN | union(&commands.any, of_command),
            Subject::Read(paths) => Self::READ | union(&paths.any, of_path),
            Subject::Write(paths) => Self::WRITE | Self::DELETE | union(&paths.any, of_path),
            Subject::Delete(paths) => Self::DELETE | union(&paths.any, of_path),
            Subject::Fetch(_) => Self::FETCH | Self::NO_NAME,
            Subject::Opaque(_) => Self::OPAQUE | Self::NO_NAME,
        }))
    }

    pub fn bit(name: &str) -> u8 {
        (name_key(name) % 120) as u8
    }

    /// The bit for how a name starts, which stands for a glob such as `mcp__*`.
    pub fn start_bit(name: &str) -> Option<u8> {
        start(name).map(Self::bit)
    }

    /// The bit for how a name ends, which stands for a glob such as `*.pem`.
    pub fn end_bit(name: &str) -> Option<u8> {
        name.get(name.len().checked_sub(4)?..).map(Self::bit)
    }
}

impl ArchivedSieve {
    pub fn meets(&self, action: Sieve) -> bool {
        let shared = self.0.to_native() & action.0;
        shared > Sieve::ANY_NAME && shared & Sieve::ANY_NAME != 0
    }
}

/// The keys of the programs that some rules name, sorted. A rule with many programs fills its
/// sieve, so this keeps a file's rules from the commands that none of them is about.
pub fn programs(rules: &[Rule]) -> Vec<u32> {
    let commands = rules.iter().flat_map(|rule| &rule.subjects).flat_map(|subject| match subject {
        Subject::Run(commands) => &commands.any[..],
        _ => &[],
    });
    let names = commands.flat_map(|command| match command {
        Command::Words { program, .. } => &program[..],
        Command::Whole(_) => &[],
    });
    let keys: BTreeSet<_> = names.filter_map(literal).map(key).collect();
    keys.into_iter().collect()
}

/// The keys by which a program may be among [`programs`].
pub fn keys_of(program: &str, unversioned: &str) -> [u32; 3] {
    [program, unversioned, start(program).unwrap_or(program)].map(key)
}

fn key(name: &str) -> u32 {
    name_key(name) as u32
}

fn start(name: &str) -> Option<&str> {
    name.get(..4)
}

/// The name, or the start of a name, that every match has.
fn literal(text: &Text) -> Option<&str> {
    match text {
        Text::Exact(name) => Some(name),
        Text::Glob(pattern) => start(glob::literal_ends(pattern).0),
        Text::Substring(_) | Text::Regex { .. } => None,
    }
}

fn union<T>(items: &[T], bits: impl Fn(&T) -> u128) -> u128 {
    items.iter().fold(0, |all, item| all | bits(item))
}

fn of_text(text: &Text) -> u128 {
    literal(text).map_or(Sieve::NO_NAME, |name| 1 << Sieve::bit(name))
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
