//! Parses what cmd.exe runs. Its own commands have the names of PowerShell's aliases.

use super::ast::{Argument, Expression, Redirect, Stage, Statement};
use crate::syntax::cursor::{Cursor, is_name_part};

const SEPARATORS: &str = "&|<>()\n";

/// What PowerShell calls one of cmd's own commands or switches.
pub type OtherName<'n> = &'n dyn Fn(&str) -> Option<&'static str>;

/// `arguments` are cmd's own switches, then the code.
pub fn parse(arguments: &str, other_name: OtherName<'_>) -> Vec<Statement> {
    let mut at = Cursor::new(arguments.trim());
    while at.eat("/") {
        at.eat("/");
        let starts_code = matches!(at.take(), Some('c' | 'C' | 'k' | 'K'));
        at.take_while(|c| !starts_code && !c.is_whitespace() && c != '/');
        at.take_while(char::is_whitespace);
        if starts_code {
            break;
        }
    }
    let unquoted = at.rest.strip_prefix('"').and_then(|code| code.strip_suffix('"'));
    at.rest = unquoted.unwrap_or(at.rest);
    let (mut statements, mut stages) = (Vec::new(), Vec::new());
    while !at.rest.is_empty() {
        stages.extend(stage(&mut at, other_name));
        if at.take() != Some('|') || at.eat("|") {
            statements.push(Statement::Pipeline(std::mem::take(&mut stages)));
        }
    }
    statements.push(Statement::Pipeline(stages));
    statements
}

fn stage(at: &mut Cursor<'_>, other_name: OtherName<'_>) -> Option<Stage> {
    let (mut words, mut redirects) = (Vec::new(), Vec::new());
    loop {
        at.take_while(|c| c != '\n' && (c.is_whitespace() || c == '<' || c == '@'));
        let takes_output = !at.rest.starts_with("2>");
        if at.eat(">") || at.eat("1>") || at.eat("2>") {
            let appends = at.eat(">");
            at.take_while(|c| c == ' ');
            if !at.eat("&1") && !at.eat("&2") {
                redirects.push(Redirect { target: word(at), appends, takes_output });
            }
        } else if at.peek().is_some_and(|c| !SEPARATORS.contains(c)) {
            words.push(word(at));
        } else {
            break;
        }
    }
    let is = |at: usize, name: &str| matches!(words.get(at), Some(Expression::Text(word)) if word.eq_ignore_ascii_case(name));
    let skipped = match () {
        () if is(0, "if") => {
            2 + usize::from(is(1, "not")) + usize::from(is(1, "exist") || is(2, "exist"))
        }
        () => usize::from(is(0, "call") || is(0, "do") || is(0, "else")),
    };
    let mut words = words.into_iter().skip(skipped);
    let head = words.next()?;
    let is_own = matches!(&head, Expression::Text(name) if other_name(name).is_some());
    let arguments = words.flat_map(|word| match word {
        Expression::Text(word) if is_own && is_switches(&word) => {
            let switches = word.split('/').filter_map(|letter| other_name(&format!("/{letter}")));
            switches.map(|flag| Argument::Flag(flag.to_owned(), None)).collect()
        }
        word => vec![Argument::Value(word)],
    });
    Some(Stage { head, arguments: Some(arguments.collect()), redirects, line: 0 })
}

fn is_switches(word: &str) -> bool {
    let is_letter = |part: &str| part.len() == 1;
    word.strip_prefix('/').is_some_and(|letters| letters.split('/').all(is_letter))
}

fn word(at: &mut Cursor<'_>) -> Expression {
    let (mut parts, mut text, mut is_quoted) = (Vec::new(), String::new(), false);
    while let Some(next) =
        at.peek().filter(|c| is_quoted || !(c.is_whitespace() || SEPARATORS.contains(*c)))
    {
        at.take();
        match next {
            '"' => is_quoted = !is_quoted,
            '^' if !is_quoted => text.extend(at.take()),
            '%' => match (at.take_while(is_name_part), at.eat("%")) {
                (name, true) => parts.extend([
                    Expression::Text(std::mem::take(&mut text)),
                    Expression::Variable(format!("env:{}", name.to_lowercase())),
                ]),
                (name, false) => text += &format!("%{name}"),
            },
            _ => text.push(next),
        }
    }
    if parts.is_empty() {
        return Expression::Text(text);
    }
    parts.push(Expression::Text(text));
    Expression::Joined(parts)
}

/// Splits a command line as Windows programs do: at blanks outside double quotes.
pub fn split(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = line.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}
