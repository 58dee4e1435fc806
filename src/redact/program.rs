//! Secrets that only the program tells from other arguments: `mysql -p…`, but not `mkdir -p …`.

use std::ops::Range;

use super::name::Secrecy;
use super::scan::Word;
use super::value;
use crate::path;
use crate::words::listed;
use crate::words::secrets::{joined_flag, login_flags, secret_flags};

/// Where a program takes its secrets.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// After these flags, with or without a space.
    Flags(&'static str),
    /// Joined to this flag, which prompts when it stands alone.
    Joined(&'static str),
    /// After these flags, as a user's name, a separator and the password.
    Login(&'static str, char),
    /// After the first `-p`. Any other belongs to the command that it wraps.
    Wrapper,
}

impl Program {
    pub fn named(word: &Word<'_>) -> Option<Self> {
        let name = word.as_str();
        match name {
            // These are also a path's part, another command and a URL's scheme.
            "login" if !word.before().ends_with(' ') => return None,
            "set" if word.previous != "secret" => return None,
            "http" | "https" if word.byte(word.end) != b' ' => return None,
            "sshpass" => return Some(Self::Wrapper),
            _ => {}
        }
        let login = |entry: &'static str| Some(Self::Login(entry.get(2..)?, entry.chars().next()?));
        (secret_flags(name).map(Self::Flags))
            .or_else(|| joined_flag(name).map(Self::Joined))
            .or_else(|| login(login_flags(name)?))
    }

    /// The secret that `word`, one of this program's arguments, introduces.
    pub fn secret(self, word: &Word<'_>) -> Option<Range<usize>> {
        let found = match self {
            Self::Flags(flags) => flag_value(word, flags)?,
            Self::Wrapper => flag_value(word, "-p")?,
            Self::Joined(flag) if word.as_str().starts_with(flag) => joined_value(word)?,
            Self::Login(flags, separator) => match flag_value(word, flags) {
                Some(login) => password_of(word, login, separator)?,
                None => {
                    flag_value(word, "-b").filter(|jar| word.text[jar.clone()].contains('='))?
                }
            },
            Self::Joined(_) => return None,
        };
        hidden(word, found)
    }
}

fn hidden(word: &Word<'_>, found: Range<usize>) -> Option<Range<usize>> {
    Secrecy::Password.hides(&word.text[found.clone()]).then_some(found)
}

/// The value after a one-letter flag in the same argument.
fn joined_value(word: &Word<'_>) -> Option<Range<usize>> {
    let read = if word.opens_string() { value::phrase } else { value::word };
    read(word, word.start + 2)
}

fn flag_value(word: &Word<'_>, flags: &str) -> Option<Range<usize>> {
    let given = word.as_str();
    let at = flags.split(' ').find_map(|flag| {
        let letter = flag.strip_prefix('-').filter(|letter| letter.len() == 1);
        let is_bundle = given.len() <= 6 && given.starts_with('-') && !given.starts_with("--");
        let stands_alone = matches!(word.byte(word.end), b' ' | b'\t');
        if given == flag
            || (is_bundle && stands_alone && letter.is_some_and(|l| given.ends_with(l)))
        {
            // In a list of strings, a quote and a comma come first.
            let unquoted = value::skip_quote(word, word.end);
            let gap = if word.byte(unquoted) == b',' { unquoted } else { word.end };
            Some(word.skip_blanks(gap + usize::from(matches!(word.byte(gap), b'=' | b','))))
        } else {
            let is_long = listed("-key -keyout -keyform -keyopt", given);
            (letter.is_some() && given.starts_with(flag) && !is_long).then_some(word.start + 2)
        }
    })?;
    let found = if at == word.start + 2 { joined_value(word) } else { value::word(word, at) };
    found.filter(|_| word.byte(at) != b'-')
}

fn password_of(word: &Word<'_>, login: Range<usize>, separator: char) -> Option<Range<usize>> {
    let (user, password) = word.text[login.clone()].split_once(separator)?;
    if password.is_empty() {
        // Many services take an API key as the user's name.
        return Some(login.start..login.start + user.len());
    }
    let start = login.end - password.len();
    if value::is_quoted(word, start) {
        return value::word(word, start);
    }
    (!value::is_reference(password)).then_some(start..login.end)
}

/// A secret that is an operand, or that is fed to a program which reads one from its input.
pub fn operand(word: &Word<'_>) -> Option<Range<usize>> {
    let nth = |skipped: usize| {
        let mut operands = arguments(word).filter(|&at| word.byte(at) != b'-');
        value::word(word, operands.nth(skipped)?)
    };
    let found = match word.as_str() {
        "login" if listed("vault cargo", word.previous) => {
            nth(0).filter(|found| !word.text[found.clone()].contains('='))?
        }
        "add_user" | "change_password" if word.previous == "rabbitmqctl" => nth(1)?,
        "password" if word.before().ends_with(' ') && word.previous == "mysqladmin" => nth(0)?,
        "passwd" if word.previous == "openssl" => nth(0)?,
        "sqlplus" | "expdp" | "impdp" => {
            let rest = password_of(word, nth(0)?, '/')?;
            rest.start..word.text[rest.clone()].rfind('@').map_or(rest.end, |at| rest.start + at)
        }
        "ConvertTo-SecureString" => nth(0)?,
        "htpasswd" => {
            let has = |flag| arguments(word).any(|at| has_flag(word, at, flag));
            has(b'b').then(|| nth(if has(b'n') { 1 } else { 2 }))??
        }
        "--from-literal" => {
            let pair = value::word(word, word.skip(word.end, |byte| b"= ".contains(&byte)))?;
            password_of(word, pair, '=')?
        }
        "pass" if word.byte(word.end) == b':' && word.previous.starts_with("-pass") => {
            value::word(word, word.end + 1)?
        }
        "echo" | "printf" => {
            let line = word.after().lines().next()?;
            let sink = &line[line.find(['|', '>'])? + 1..];
            let is_format = |found: &Range<usize>| word.text[found.clone()].starts_with("%s");
            let printed = nth(0).filter(|_| takes_secret(sink))?;
            if is_format(&printed) { nth(1)? } else { printed }
        }
        "--password-stdin" | "--with-token" | "chpasswd" | "-S" => {
            let line = word.after().lines().next()?;
            value::word(word, word.skip_blanks(word.end + line.find("<<<")? + 3))?
        }
        _ => return None,
    };
    hidden(word, found)
}

fn has_flag(word: &Word<'_>, at: usize, flag: u8) -> bool {
    word.byte(at) == b'-'
        && word.byte(word.skip(at + 1, |b| b.is_ascii_alphabetic() && b != flag)) == flag
}

/// Where each of the first few arguments after a word starts.
fn arguments<'a>(word: &'a Word<'_>) -> impl Iterator<Item = usize> + 'a {
    let next = move |end: usize| Some(word.skip_blanks(end)).filter(|&at| at > end);
    let after = move |&at: &usize| {
        let end = value::word(word, at).map_or(at, |found| found.end);
        next(word.skip(end, |byte| byte > b' ' && !b";|&".contains(&byte)))
    };
    std::iter::successors(next(word.end), after).take(6)
}

/// Whether the command or file that output goes to is one for secrets.
fn takes_secret(sink: &str) -> bool {
    let sink = sink.split([';', '&', '|']).next().unwrap_or_default();
    let readers = ["-stdin", "--with-token", "sudo -S", "passwd", "secret ", "secrets ", "-fd 0"];
    let file = sink.trim_start_matches(['>', ' ']).split(' ').next().unwrap_or_default();
    let stem = path::file_name(file).trim_end_matches(".txt");
    readers.iter().any(|reader| sink.contains(reader)) || Secrecy::of(stem) >= Some(Secrecy::Token)
}
