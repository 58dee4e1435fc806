//! sed's `p`, `d`, `q` and `s`, with their addresses.

use regex_lite::Regex;

use super::command::Filter;
use super::pattern;
use super::stream::{Fidelity, Stream};
use crate::facts::secret::marked::Marked;
use crate::world::search::Syntax;

/// No mask makes a line this long.
const MAX_LINE: usize = 64 << 10;
const MAX_COMMANDS: usize = 32;

enum Address {
    All,
    Lines(usize, usize),
    Last,
    Matching(Regex),
}

enum Verb<'s> {
    Print,
    Delete,
    Quit,
    Replace { regex: Regex, with: &'s str, is_global: bool, prints: bool },
}

struct Command<'s> {
    address: Address,
    is_negated: bool,
    verb: Verb<'s>,
}

pub fn apply(filter: &Filter, input: &Stream) -> Option<Stream> {
    filter.has_only("-e -n -E -u")?;
    let syntax = if filter.has("-E") { Syntax::Extended } else { Syntax::Basic };
    let mut commands = Vec::new();
    for mut script in filter.scripts()?.0 {
        while let Some(rest) =
            Some(script.trim_start_matches([';', ' ', '\n'])).filter(|it| !it.is_empty())
        {
            let command;
            (command, script) = parse(rest, syntax)?;
            (input.fidelity >= command.needs() && commands.len() < MAX_COMMANDS).then_some(())?;
            commands.push(command);
        }
    }
    let (mut lines, is_quiet) = (Vec::new(), filter.has("-n"));
    'lines: for (at, line) in input.lines.iter().enumerate() {
        let mut line = line.clone();
        for command in &commands {
            let is_picked = match &command.address {
                Address::All => true,
                Address::Lines(first, last) => (*first..=*last).contains(&(at + 1)),
                Address::Last => at + 1 == input.lines.len(),
                Address::Matching(regex) => regex.is_match(line.text()),
            };
            match &command.verb {
                _ if is_picked == command.is_negated => {}
                Verb::Print => lines.push(line.clone()),
                Verb::Delete => continue 'lines,
                Verb::Quit => {
                    lines.extend((!is_quiet).then_some(line));
                    break 'lines;
                }
                Verb::Replace { regex, with, is_global, prints } if regex.is_match(line.text()) => {
                    line = replaced(&line, regex, with, *is_global)?;
                    lines.extend(prints.then(|| line.clone()));
                }
                Verb::Replace { .. } => {}
            }
        }
        lines.extend((!is_quiet).then_some(line));
    }
    Some(Stream { lines, fidelity: input.fidelity })
}

impl Command<'_> {
    fn needs(&self) -> Fidelity {
        match (&self.address, &self.verb) {
            (Address::Lines(..) | Address::Last, _) | (_, Verb::Quit) => Fidelity::Exact,
            (Address::Matching(_), _) | (_, Verb::Replace { prints: true, .. }) => Fidelity::Lines,
            (Address::All, _) => Fidelity::Form,
        }
    }
}

fn parse(script: &str, syntax: Syntax) -> Option<(Command<'_>, &str)> {
    let (address, rest) = address(script, syntax)?;
    let (is_negated, rest) = (
        rest.trim_start().starts_with('!'),
        rest.trim_start().trim_start_matches('!').trim_start(),
    );
    let (verb, rest) = match rest.split_at_checked(1)? {
        ("p", rest) => (Verb::Print, rest),
        ("d", rest) => (Verb::Delete, rest),
        ("q", rest) => (Verb::Quit, rest),
        ("s", rest) => {
            let delimiter = rest.chars().next().filter(|c| "/|#:,@".contains(*c))?;
            let (source, rest) = pattern::until(&rest[1..], delimiter)?;
            let (with, rest) = pattern::until(rest, delimiter)?;
            (delimiter == '/' || !source.contains(delimiter)).then_some(())?;
            let (flags, rest) =
                rest.split_at(rest.find(|c| !"gpiI".contains(c)).unwrap_or(rest.len()));
            let regex = regex(source, syntax, flags.contains(['i', 'I']))?;
            (
                Verb::Replace {
                    regex,
                    with,
                    is_global: flags.contains('g'),
                    prints: flags.contains('p'),
                },
                rest,
            )
        }
        _ => return None,
    };
    let is_ended = rest.trim_start_matches(' ').chars().next().is_none_or(|c| ";\n".contains(c));
    is_ended.then_some((Command { address, is_negated, verb }, rest))
}

/// An empty one stands for the one before.
fn regex(source: &str, syntax: Syntax, ignores_case: bool) -> Option<Regex> {
    pattern::compiled(
        &pattern::translated(source, syntax).filter(|it| !it.is_empty())?,
        ignores_case,
    )
}

fn address(script: &str, syntax: Syntax) -> Option<(Address, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        Some((digits.parse().ok()?, rest))
    }
    if let Some(rest) = script.strip_prefix('/') {
        let (source, rest) = pattern::until(rest, '/')?;
        return Some((Address::Matching(regex(source, syntax, false)?), rest));
    } else if let Some(rest) = script.strip_prefix('$') {
        return Some((Address::Last, rest));
    }
    let Some((first, rest)) = number(script) else { return Some((Address::All, script)) };
    let (last, rest) = match rest.strip_prefix(',') {
        Some(rest) => {
            rest.strip_prefix('$').map(|rest| (usize::MAX, rest)).or_else(|| number(rest))?
        }
        None => (first, rest),
    };
    Some((Address::Lines(first, last.max(first)), rest))
}

fn replaced(line: &Marked, regex: &Regex, with: &str, is_global: bool) -> Option<Marked> {
    let (mut new, mut done) = (Marked::default(), 0);
    for groups in regex.captures_iter(line.text()).take(if is_global { usize::MAX } else { 1 }) {
        let group = |at: u32| {
            groups.get(at as usize).map(|found| line.part(found.range())).unwrap_or_default()
        };
        let whole = groups.get(0)?;
        new.push(&line.part(done..whole.start()));
        let mut characters = with.chars();
        while let Some(c) = characters.next() {
            match (c, (c == '\\').then(|| characters.next()).flatten()) {
                ('&', _) => new.push(&group(0)),
                (_, Some(digit @ '0'..='9')) => new.push(&group(digit.to_digit(10)?)),
                ('\n', _) => return None,
                (_, Some(escaped)) if !escaped.is_ascii_punctuation() => return None,
                (_, escaped) => new.push_plain(escaped.unwrap_or(c).encode_utf8(&mut [0; 4])),
            }
            (new.text().len() <= MAX_LINE).then_some(())?;
        }
        done = whole.end();
    }
    new.push(&line.part(done..line.text().len()));
    Some(new)
}
