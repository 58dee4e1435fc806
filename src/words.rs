//! The words under `policies/words/`: one module a file. And quick ways to look for words.

include!(concat!(env!("OUT_DIR"), "/words.rs"));

/// Whether `word` is in a line of words with one space between them, in any letter case.
pub fn listed(line: &str, word: &str) -> bool {
    line.as_bytes().split(|&byte| byte == b' ').any(|one| one.eq_ignore_ascii_case(word.as_bytes()))
}

/// A line of names, in each of which one `*` may stand for any text.
pub struct Globs<'a>(Vec<(&'a str, Option<&'a str>)>);

impl<'a> Globs<'a> {
    pub fn of(line: &'a str) -> Self {
        let ends = |glob: &'a str| {
            glob.split_once('*').map_or((glob, None), |(start, end)| (start, Some(end)))
        };
        Self(line.split(' ').map(ends).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(start, end)| match end {
            Some(end) => name.starts_with(start) && name.ends_with(end),
            None => start.eq_ignore_ascii_case(name),
        })
    }
}

/// Whether a text has one of the lower-case strings that a regex needs. It spares most calls from
/// building the regex.
pub fn may_hold_any<T: AsRef<str>>(value: &str, needs: &[T]) -> bool {
    let has = |needed: &T| {
        let (value, needed) = (value.as_bytes(), needed.as_ref().as_bytes());
        // Setting this bit folds letter case, and merges a few signs to no harm.
        let first = needed[0] | 0x20;
        value
            .windows(needed.len())
            .any(|found| found[0] | 0x20 == first && found.eq_ignore_ascii_case(needed))
    };
    needs.is_empty() || needs.iter().any(has)
}

/// A word as shell code that gives it back unchanged.
pub fn in_quotes(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// `1 record`, `2 records`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
