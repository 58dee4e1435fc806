//! The expressions of a justfile.

const MAX_DEPTH: usize = 64;

pub enum Expression {
    Text(String),
    Name(String),
    Backtick(String),
    /// A function, or an operator by its sign.
    Call(String, Vec<Expression>),
    /// Pieces of text, one after another.
    Joined(Vec<Expression>),
    List(Vec<Expression>),
    If(Box<[Expression; 3]>),
    Unreadable,
}

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["||"], &["&&"], &["==", "!=", "=~", "!~"], &["++", "+", "/"]];

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub rest: &'t str,
    depth: usize,
    /// Inside brackets, a line break is a space.
    brackets: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { rest: text, depth: 0, brackets: 0 }
    }

    pub fn line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
    }

    /// Skips white space and comments.
    pub fn skip_lines(&mut self) -> &'t str {
        while self.rest.trim_start().starts_with('#') {
            self.rest = self.rest.trim_start();
            self.line();
        }
        self.rest = self.rest.trim_start();
        self.rest
    }

    fn skip(&mut self) -> &'t str {
        if self.brackets > 0 {
            return self.skip_lines();
        }
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        while let Some(rest) = self.rest.strip_prefix("\\\n") {
            self.rest = rest.trim_start_matches([' ', '\t']);
        }
        self.rest
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.skip().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn ends_line(&mut self) -> bool {
        self.skip().is_empty() || self.rest.starts_with(['\n', '#'])
    }

    /// A name, which may be a path through modules.
    pub fn name(&mut self) -> Option<String> {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let text = self.skip();
        self.rest = text.trim_start_matches(is_in_name);
        while let Some(rest) = self.rest.strip_prefix("::") {
            self.rest = rest.trim_start_matches(is_in_name);
        }
        Some(text[..text.len() - self.rest.len()].to_owned()).filter(|name| !name.is_empty())
    }

    /// Runs `parse` one level deeper, and inside `brackets` more brackets.
    fn nested<T>(
        &mut self,
        brackets: usize,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut inner = Self { depth: self.depth + 1, brackets: self.brackets + brackets, ..*self };
        let parsed = if inner.depth > MAX_DEPTH { None } else { parse(&mut inner) };
        self.rest = inner.rest;
        parsed
    }

    /// Expressions up to a closing bracket. Commas, and the `=` of a named argument, are optional.
    pub fn list(&mut self, close: &str) -> Option<Vec<Expression>> {
        self.nested(1, |this| {
            let mut items = Vec::new();
            while !this.eat(close) {
                items.push(this.expression()?);
                let _ = this.eat(",") || this.eat("=");
            }
            Some(items)
        })
    }

    pub fn expression(&mut self) -> Option<Expression> {
        self.operation(0)
    }

    fn operation(&mut self, level: usize) -> Option<Expression> {
        let Some(operators) = OPERATORS.get(level) else { return self.value() };
        let left = self.operation(level + 1)?;
        let Some(sign) = operators.iter().find(|sign| self.eat(sign)) else { return Some(left) };
        let right = self.nested(0, |this| this.operation(level))?;
        Some(Expression::Call((*sign).to_owned(), vec![left, right]))
    }

    pub fn value(&mut self) -> Option<Expression> {
        if self.eat("(") {
            return self.list(")")?.pop();
        }
        if self.eat("[") {
            return self.list("]").map(Expression::List);
        }
        if self.rest.starts_with('/') {
            return Some(Expression::Text(String::new()));
        }
        if self.rest.starts_with(['"', '\'', '`']) {
            return self.string();
        }
        let name = self.name()?;
        match name.as_str() {
            "if" => self.nested(0, Self::conditional),
            "x" if self.rest.starts_with(['"', '\'']) => {
                Some(Expression::Call(name, vec![self.string()?]))
            }
            "f" if self.rest.starts_with(['"', '\'']) => match self.string()? {
                Expression::Text(text) => Some(
                    Cursor { rest: &text, depth: self.depth + 1, brackets: 0 }.interpolated("\0"),
                ),
                _ => None,
            },
            _ if self.rest.starts_with('(') && self.eat("(") => {
                Some(Expression::Call(name, self.list(")")?))
            }
            _ => Some(Expression::Name(name)),
        }
    }

    fn conditional(&mut self) -> Option<Expression> {
        let block = |this: &mut Self| this.eat("{").then(|| this.list("}")?.pop())?;
        let (test, then) = (self.expression()?, block(self)?);
        let mut ahead = *self;
        ahead.skip_lines();
        let otherwise = match ahead.name().is_some_and(|name| name == "else") {
            true => {
                *self = ahead;
                if self.skip().starts_with('{') { block(self)? } else { self.value()? }
            }
            false => Expression::Text(String::new()),
        };
        Some(Expression::If(Box::new([test, then, otherwise])))
    }

    fn string(&mut self) -> Option<Expression> {
        let quotes = ["\"\"\"", "'''", "```", "\"", "'", "`"];
        let quote = quotes.into_iter().find(|quote| self.eat(quote))?;
        let mut text = String::new();
        while !self.rest.starts_with(quote) {
            let mut letters = self.rest.chars();
            match letters.next()? {
                '\\' if quote.starts_with('"') => match letters.next()? {
                    'n' => text.push('\n'),
                    't' => text.push('\t'),
                    'r' | '\n' => {}
                    other => text.push(other),
                },
                other => text.push(other),
            }
            self.rest = letters.as_str();
        }
        self.rest = &self.rest[quote.len()..];
        if quote.len() > 1 {
            text = text.trim_start().to_owned();
        }
        Some(if quote.starts_with('`') {
            Expression::Backtick(text)
        } else {
            Expression::Text(text)
        })
    }

    /// Text with `{{ … }}` in it, up to and past `end`.
    pub fn interpolated(&mut self, end: &str) -> Expression {
        let mut pieces = Vec::new();
        loop {
            let stops = |(at, _): &(usize, char)| {
                self.rest[*at..].starts_with(end) || self.rest[*at..].starts_with("{{")
            };
            let length = self.rest.char_indices().find(stops).map_or(self.rest.len(), |(at, _)| at);
            let (text, rest) = self.rest.split_at(length);
            pieces.push(Expression::Text(text.to_owned()));
            if let Some(rest) = rest.strip_prefix("{{{{") {
                self.rest = rest;
                pieces.push(Expression::Text("{{".to_owned()));
            } else if let Some(inside) = rest.strip_prefix("{{") {
                self.rest = inside;
                let value = self.list("}}").and_then(|mut values| values.pop());
                pieces.push(value.unwrap_or(Expression::Unreadable));
            } else {
                self.rest = rest.strip_prefix(end).unwrap_or(rest);
                return Expression::Joined(pieces);
            }
        }
    }
}
