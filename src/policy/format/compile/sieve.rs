//! Works out which actions a rule could possibly match.

use crate::glob;
use crate::policy::format::compiled::{Command, Path, Rule, Sieve, Subject, Text};

pub fn of_rule(rule: &Rule) -> Sieve {
    Sieve(union(&rule.subjects, |subject| match subject {
        Subject::Tool(tools) => Sieve::TOOL | union(&tools.any, of_text),
        Subject::Run(commands) => Sieve::RUN | union(&commands.any, of_command),
        Subject::Read(paths) => Sieve::READ | union(&paths.any, of_path),
        Subject::Write(paths) => Sieve::WRITE | Sieve::DELETE | union(&paths.any, of_path),
        Subject::Delete(paths) => Sieve::DELETE | union(&paths.any, of_path),
        Subject::Fetch(_) => Sieve::FETCH | Sieve::NO_NAME,
        Subject::Opaque(_) => Sieve::OPAQUE | Sieve::NO_NAME,
    }))
}

pub fn programs(rule: &Rule) -> u64 {
    let commands = rule.subjects.iter().flat_map(|subject| match subject {
        Subject::Run(commands) => &commands.any[..],
        _ => &[],
    });
    commands.fold(0, |all, command| match command {
        Command::Words { keys, .. } => all | keys,
        Command::Whole(_) => u64::MAX,
    })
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
