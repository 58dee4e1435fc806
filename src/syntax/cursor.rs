//! A place in source text, for the small hand-written parsers.

#[derive(Clone, Copy)]
pub struct Cursor<'c> {
    pub rest: &'c str,
}

impl<'c> Cursor<'c> {
    pub fn new(code: &'c str) -> Self {
        Self { rest: code }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.advance(next.len_utf8());
        Some(next)
    }

    pub fn advance(&mut self, bytes: usize) -> &'c str {
        let (taken, rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    pub fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'c str {
        self.advance(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// The text before `end`, which is taken too. Without one, all the rest.
    pub fn take_until(&mut self, end: &str) -> &'c str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }
}

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
