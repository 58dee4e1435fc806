//! Mistakes in `run` patterns.

use super::flaw::{Flaw, flaw, unmarked_regex};
use crate::catalog::Catalogs;
use crate::lint::sample;
use crate::policy::format::syntax::Pattern;

/// A rule with a `match` example has proved its regex, however it looks.
pub fn check(pattern: &Pattern, has_example: bool) -> Option<Flaw> {
    if let Pattern::Regex(source) = pattern {
        let spans_commands =
            sample::text(pattern, " ").contains(['|', ';']) || source.contains("&&");
        (spans_commands && !has_example).then_some(())?;
        return flaw(
            "a `run` regex sees one command at a time, never a pipe or a chain",
            "name one command, and for a pipe add `when: { from: … }`",
        );
    }
    let text = pattern.text();
    let words: Vec<_> = text.split_whitespace().collect();
    let is_expanded = |word: &&&str| {
        let is_variable = word
            .strip_prefix('$')
            .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase() || c == '{'));
        !word.contains('|') && is_variable
    };
    if let Some(flaw) = unmarked_regex(pattern) {
        Some(flaw)
    } else if let Some(command) = text.strip_suffix(":*").filter(|_| is_native_prefix(&words)) {
        flaw(
            "here `:*` needs a colon in the command",
            format!("write `{command}`: further arguments are allowed anyway"),
        )
    } else if words.first()?.contains('=') {
        flaw(
            "an assignment is no part of a command's words",
            "start with the program, and add `when: { assigned: { NAME: value } }`",
        )
    } else if words[0].ends_with(',') {
        flaw("this is one command, whose name ends with a comma", "write a list in brackets")
    } else if let Some(word) = words[1..].iter().find(is_expanded) {
        flaw(
            format!("the shell expands `{word}` before a pattern sees it"),
            "write `~` for home, or test a variable with `when: { variable: NAME }`",
        )
    } else {
        None
    }
}

/// `npm run test:*` and `rake db:*` mean the colon. `rm:*` and `git push:*` don't.
fn is_native_prefix(words: &[&str]) -> bool {
    let Some((last, before)) = words.split_last() else { return false };
    let name = last.trim_end_matches(":*");
    let program = before.first().and_then(|name| Catalogs::default().find(name));
    let is_subcommand = program.is_some_and(|program| {
        before.len() == 1
            && program
                .commands
                .iter()
                .any(|command| command.names.iter().any(|known| known == name))
    });
    before.is_empty() || is_subcommand || (name.starts_with('-') && !name.contains('='))
}
