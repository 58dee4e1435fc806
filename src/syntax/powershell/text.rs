//! Parses quoted text, bare words and the names of variables.

use super::ast::Expression;
use super::{Mistake, Parsed, Parser};
use crate::syntax::cursor::is_name_part;

const SCOPES: [&str; 5] = ["global:", "script:", "local:", "private:", "using:"];

/// Text and expansions, as they are met.
#[derive(Default)]
struct Parts(Vec<Expression>);

impl Parts {
    fn push(&mut self, c: char) {
        match self.0.last_mut() {
            Some(Expression::Text(text)) => text.push(c),
            _ => self.0.push(Expression::Text(c.to_string())),
        }
    }

    fn finish(mut self) -> Expression {
        if let [Expression::Text(_)] = self.0[..] {
            self.0.remove(0)
        } else {
            Expression::Joined(self.0)
        }
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || ";|&,(){}".contains(c)
}

impl Parser<'_> {
    /// What follows a `$`.
    pub(super) fn variable_name(&mut self) -> String {
        let start = self.at.rest;
        let name = if self.at.eat("{") {
            self.at.take_until("}")
        } else if self.at.take_while(is_name_part).is_empty() {
            self.at.advance(usize::from(start.starts_with(['?', '$', '^'])))
        } else {
            if self.at.rest.strip_prefix(':').is_some_and(|rest| rest.starts_with(is_name_part)) {
                self.at.take();
                self.at.take_while(is_name_part);
            }
            &start[..start.len() - self.at.rest.len()]
        };
        let name = name.to_lowercase();
        SCOPES.iter().find_map(|scope| name.strip_prefix(scope)).unwrap_or(&name).to_owned()
    }

    /// A command's name or argument.
    pub(super) fn word(&mut self) -> Parsed<Expression> {
        let (mut parts, rest) = (Parts::default(), self.at.rest);
        let is_value = match rest.as_bytes() {
            [b'(' | b'{' | b'"' | b'\'', ..] => true,
            [b'$' | b'@', next, ..] => next.is_ascii_alphanumeric() || b"_({\"'".contains(next),
            _ => false,
        };
        if is_value {
            let value = self.primary()?.with(self.steps()?);
            if !rest.starts_with('$') || self.at.peek().is_none_or(|c| ends_word(c) || c == '>') {
                return Ok(value);
            }
            parts.0.push(value);
        }
        while self.at.peek().is_some_and(|c| !ends_word(c)) && !self.at.rest.starts_with("`\n") {
            if self.at.rest.starts_with(['"', '\'']) {
                parts.0.extend(self.quoted()?);
            } else {
                self.expanded(&mut parts, false)?;
            }
        }
        if parts.0.is_empty() || rest.starts_with('<') { Err(Mistake) } else { Ok(parts.finish()) }
    }

    pub(super) fn quoted(&mut self) -> Parsed<Option<Expression>> {
        let is_here = self.at.rest.starts_with("@'") || self.at.rest.starts_with("@\"");
        let quote = match self.at.rest.as_bytes().get(usize::from(is_here)) {
            Some(quote @ (b'\'' | b'"')) => char::from(*quote),
            _ => return Ok(None),
        };
        self.at.advance(1 + usize::from(is_here));
        let (end, doubled) = (
            if is_here { format!("\n{quote}@") } else { quote.to_string() },
            format!("{quote}{quote}"),
        );
        if is_here {
            self.at.take_while(|c| c == ' ' || c == '\t');
            if !self.at.rest.starts_with(&end) && !self.at.eat("\n") {
                return Err(Mistake);
            }
        }
        let mut parts = Parts::default();
        loop {
            if !is_here && self.at.eat(&doubled) {
                parts.push(quote);
            } else if self.at.eat(&end) {
                return Ok(Some(parts.finish()));
            } else if quote == '"' {
                self.expanded(&mut parts, true)?;
            } else {
                parts.push(self.at.take().ok_or(Mistake)?);
            }
        }
    }

    /// One character, escape or expansion.
    fn expanded(&mut self, parts: &mut Parts, is_quoted: bool) -> Parsed<()> {
        match self.at.take().ok_or(Mistake)? {
            '`' => parts.push(match self.at.take().ok_or(Mistake)? {
                'n' if is_quoted => '\n',
                't' if is_quoted => '\t',
                'r' if is_quoted => '\r',
                other => other,
            }),
            '$' if self.at.eat("(") => parts.0.push(Expression::Output(self.until(")")?.body)),
            '$' if self.at.rest.starts_with(|c| is_name_part(c) || c == '{') => {
                parts.0.push(Expression::Variable(self.variable_name()));
            }
            other => parts.push(other),
        }
        Ok(())
    }
}
