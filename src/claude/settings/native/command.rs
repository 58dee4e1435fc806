//! `Bash(…)` and `PowerShell(…)`: a command's text, in which `*` stands for anything.

use super::Refusal;
use super::rule::{Conditions, Pattern, Subject, glob, wildcards_to_regex};
use crate::path;

const OPERATORS: [char; 5] = ['|', '&', ';', '<', '>'];

pub fn subject(tool: &str, specifier: &str) -> Result<Subject, Refusal> {
    if specifier.contains('\u{a0}') {
        return Err("it has a no-break space, which never matches the space in a command");
    }
    let text = specifier.strip_suffix(":*").map_or(specifier.into(), |start| format!("{start} *"));
    let words = shlex::split(&text).ok_or("a quote in it is never closed")?;
    let assignments: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
    let (program, arguments) =
        words[assignments.len()..].split_first().ok_or("it names no program")?;
    let has_wild_path = program.contains('*') && program.contains('/');
    // After a leading wildcard, the word may be anywhere in the command.
    let program = match program.starts_with('*') {
        true => program.clone(),
        false => path::file_name(program).to_ascii_lowercase(),
    };
    let mut when =
        Conditions { tool: (tool != "Bash").then(|| tool.to_owned()), ..Conditions::default() };

    // A `run` pattern sees one expanded command and its program's base name. Rules about
    // anything more are told by the call's text.
    let is_compound = words.iter().any(|word| is_operator(word, &text));
    let expands = words.iter().any(|word| word.starts_with('~') || word.contains(['$', '`']));
    let run = if is_compound && text.contains('*') {
        return Err("Claude Code never matches a wildcard across a pipe, chain or redirect");
    } else if is_compound || expands || has_wild_path || text.contains(" #") {
        when.input.insert("command".to_owned(), Pattern::Regex(as_written(&text)));
        Pattern::Plain(if is_plain(&program) { program } else { "*".to_owned() })
    } else {
        when.assigned.extend(assignments);
        pattern(&program, arguments)
    };
    Ok(Subject { run: Some(run), when, ..Subject::default() })
}

fn is_operator(word: &str, text: &str) -> bool {
    let quoted = [format!("'{word}'"), format!("\"{word}\""), format!("\\{word}")];
    word.contains(OPERATORS) && !quoted.iter().any(|form| text.contains(form))
}

fn assignment(word: &str) -> Option<(String, Pattern)> {
    let (name, value) = word.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name.to_owned(), glob(value)))
}

/// A regex for a script in which one command is written as `text`.
fn as_written(text: &str) -> String {
    let (start, rest) = text.strip_suffix(" *").map_or((text, ""), |start| (start, r"\s|"));
    let start = wildcards_to_regex(start, r"[^;&|\n]*");
    format!(r"(^|[\s;&|(]){start}({rest}\s*($|[;&|)<>\n]))")
}

fn pattern(program: &str, arguments: &[String]) -> Pattern {
    let words: Vec<_> = [program].into_iter().chain(arguments.iter().map(String::as_str)).collect();
    let regex = |words: &[&str], end| {
        Pattern::Regex(format!("^{}{end}", wildcards_to_regex(&words.join(" "), ".*")))
    };
    match words.split_last() {
        Some((&"*", [])) => Pattern::Plain("*".to_owned()),
        Some((&"*", start)) if start.iter().all(|word| is_plain(word)) => {
            Pattern::Plain(start.join(" "))
        }
        Some((&"*", start)) => regex(start, "( |$)"),
        _ if words.iter().all(|word| is_plain(word)) => Pattern::Exact(words.join(" ")),
        _ => regex(&words, "$"),
    }
}

/// Whether a word means the same in a `run` pattern as it does in a command.
fn is_plain(word: &str) -> bool {
    !matches!(word, "" | "--")
        && word.chars().all(|c| c.is_alphanumeric() || "-_./:@+,=".contains(c))
}
