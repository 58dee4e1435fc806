//! Secrets that only the program tells from other arguments: `mysql -p…`, but not `mkdir -p …`.

use std::ops::Range;

use super::name::Secrecy;
use super::word::Word;
use super::{labelled, value};
use crate::path;
use crate::words::contents::FILTERS;
use crate::words::listed;
use crate::words::secrets::{joined_flag, login_flags, secret_flags};

/// How far before its input a command may start.
const MAX_COMMAND: usize = 256;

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
    Some(start..login.end).filter(|found| value::is_literal(word, found))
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
            let is_format = |found: &Range<usize>| word.text[found.clone()].starts_with("%s");
            let printed = nth(0)?;
            let printed = if is_format(&printed) { nth(1)? } else { printed };
            is_printed_for_secret(word, printed.end).then_some(printed)?
        }
        _ => fed(word)?,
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

/// The here-string or here-document that follows the word, if its command takes a secret.
fn fed(word: &Word<'_>) -> Option<Range<usize>> {
    let arrows = word.skip_blanks(value::skip_quote(word, word.end));
    word.text[arrows..].starts_with("<<").then_some(())?;
    let before =
        &word.text[word.text.ceil_char_boundary(arrows.saturating_sub(MAX_COMMAND))..arrows];
    takes_secret(before.rsplit([';', '&', '|', '\n']).next()?).then_some(())?;
    if word.byte(arrows + 2) == b'<' {
        return value::word(word, word.skip_blanks(arrows + 3));
    }
    // A body of several lines is a manifest or a script, whose own words tell its secrets.
    let mut lines = word.text[arrows..].split('\n');
    let (header, body, last) = (lines.next()?, lines.next()?, lines.next()?.trim());
    let start = arrows + header.len() + 1;
    let is_whole = !last.is_empty() && header.contains(last) && !body.trim().contains(' ');
    is_whole.then(|| value::word(word, word.skip_blanks(start)))?
}

/// Whether what `echo` prints, up to `end`, goes to a variable, command or file for secrets.
fn is_printed_for_secret(word: &Word<'_>, end: usize) -> bool {
    let is_assigned = ["=$(", "=\"$("].iter().any(|opening| word.before().ends_with(opening));
    let pipeline = word.text[end..].split([';', '&', '\n']).next().unwrap_or_default();
    let pipeline = pipeline.split_once("||").map_or(pipeline, |(first, _)| first);
    let file = pipeline.rsplit_once('>').and_then(|(_, target)| target.split_whitespace().next());
    let stem = path::file_name(file.unwrap_or_default()).trim_end_matches(".txt");
    (is_assigned && Secrecy::of(word.previous) >= Some(Secrecy::Token))
        || Secrecy::of(stem) >= Some(Secrecy::Token)
        || pipeline.split('|').skip(1).any(takes_secret)
}

/// Whether a command takes a secret on its input: it is known to, or it names one.
pub fn takes_secret(command: &str) -> bool {
    let readers = ["-stdin", "--with-token", "sudo -S", "passwd", "secret ", "secrets ", "-fd 0"];
    let mut words = command.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
    // A setting or a flag with a value brings its own secret, and a file's name says little.
    let names_secret = |word: &str| {
        let least = if labelled::is_key(word) { Secrecy::Likely } else { Secrecy::Token };
        let is_flag = word.starts_with('-') && !command.trim_end().ends_with(word);
        !is_flag && !word.contains(['=', '.', ':', '$']) && Secrecy::of(word) >= Some(least)
    };
    let is_filter =
        words.clone().next().is_some_and(|program| listed(FILTERS, program) || program == "rg");
    !is_filter && (readers.iter().any(|reader| command.contains(reader)) || words.any(names_secret))
}
