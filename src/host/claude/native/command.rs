//! `Bash(…)` and `PowerShell(…)`: a command's text, in which `*` stands for anything.

use super::rule::{Conditions, Pattern, Refusal, Subject, glob, wildcards_to_regex};
use crate::path;

const OPERATORS: [char; 5] = ['|', '&', ';', '<', '>'];

pub fn subject(tool: &str, specifier: &str) -> Result<Subject, Refusal> {
    if specifier.contains('\u{a0}') {
        return Err("it has a no-break space, which never matches the space in a command");
    }
    let text = specifier.strip_suffix(":*").map_or(specifier.into(), |start| format!("{start} *"));
    let words = shlex::split(&text).ok_or("a quote in it is never closed")?;
    if text.contains('*') && words.iter().any(|word| is_operator(word, &text)) {
        return Err("Claude Code never matches a wildcard across a pipe, chain or redirect");
    }
    let assignments: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
    let (first, arguments) =
        words[assignments.len()..].split_first().ok_or("it names no program")?;
    // After a leading wildcard, the word may be anywhere in the command.
    let program = match first.starts_with('*') {
        true => first.clone(),
        false => path::file_name(first).to_ascii_lowercase(),
    };
    let words: Vec<_> =
        [program].into_iter().chain(arguments.iter().map(|word| with_tilde(word))).collect();

    let mut when = Conditions::default();
    when.tool.extend((tool != "Bash").then(|| Pattern::Plain(tool.to_owned())));
    // A `run` pattern has a program's base name, and no comment.
    let is_visible = !(first.contains('*') && first.contains('/') || text.contains(" #"));
    let run = match as_words(&words).or_else(|| as_line(&words)).filter(|_| is_visible) {
        Some(pattern) => {
            when.assigned.extend(assignments);
            pattern
        }
        None => {
            when.input.insert("command".to_owned(), Pattern::Regex(as_written(&text)));
            let is_named = is_plain(&words[0]);
            Pattern::Plain(if is_named { words[0].clone() } else { "*".to_owned() })
        }
    };
    Ok(Subject { run: Some(run), when, ..Subject::default() })
}

/// The best form, since it holds however the command is spelled. It allows further arguments.
fn as_words(words: &[String]) -> Option<Pattern> {
    let (last, start) = words.split_last()?;
    let fits = match last.strip_suffix('*') {
        Some("") => true,
        // `-rf*` would be a pattern for one flag, and `-rf` is two.
        Some(stem) => is_plain(stem) && (stem.starts_with("--") || !stem.starts_with('-')),
        // An exact line can't name the home folder.
        None => is_plain(last) && words.iter().any(|word| word.starts_with('~')),
    };
    let kept = if last == "*" && !start.is_empty() { start } else { words };
    (fits && start.iter().all(|word| is_plain(word))).then(|| Pattern::Plain(kept.join(" ")))
}

/// A pattern for one whole command, once it is unquoted and expanded.
fn as_line(words: &[String]) -> Option<Pattern> {
    let is_for_shell = |word: &String| {
        word.starts_with('~') || word.contains(['$', '`']) || word.contains(OPERATORS)
    };
    if words.iter().any(is_for_shell) {
        return None;
    }
    let line = words.join(" ");
    if words.iter().all(|word| is_plain(word)) {
        return Some(Pattern::Exact(line));
    }
    let (start, end) = line.strip_suffix(" *").map_or((&*line, "$"), |start| (start, "( |$)"));
    Some(Pattern::Regex(format!("^{}{end}", wildcards_to_regex(start, ".*"))))
}

/// A regex for a call in which one command is written as `text`.
fn as_written(text: &str) -> String {
    let (start, rest) = text.strip_suffix(" *").map_or((text, ""), |start| (start, r"\s|"));
    let start = wildcards_to_regex(start, r"[^;&|\n]*");
    format!(r"(^|[\s;&|(]){start}({rest}\s*($|[;&|)<>\n]))")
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

fn with_tilde(word: &str) -> String {
    let rest =
        word.strip_prefix("$HOME").filter(|rest| rest.is_empty() || rest.starts_with(['/', '*']));
    rest.map_or_else(|| word.to_owned(), |rest| format!("~{rest}"))
}

/// Whether a word means the same in a `run` pattern as it does in a command.
fn is_plain(word: &str) -> bool {
    !matches!(word, "" | "--")
        && word.chars().all(|c| c.is_alphanumeric() || "-_./:@+,=~".contains(c))
}
