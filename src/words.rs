//! The words under `policies/words/`: one module a file.

include!(concat!(env!("OUT_DIR"), "/words.rs"));

/// Whether `word` is in a line of words with one space between them, in any letter case.
pub fn listed(line: &str, word: &str) -> bool {
    line.as_bytes().split(|&byte| byte == b' ').any(|one| one.eq_ignore_ascii_case(word.as_bytes()))
}
