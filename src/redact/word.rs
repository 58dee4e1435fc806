//! A word of the text, as the detectors see it.

/// A run of letters, digits, `_`, `-` and `.`, with its surroundings.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
    /// The quote that is open here, if any.
    pub quote: Option<u8>,
    pub previous: &'a str,
}

impl<'a> Word<'a> {
    pub fn as_str(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    pub fn before(&self) -> &'a str {
        &self.text[..self.start]
    }

    pub fn after(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// Whether it is the first thing in a quoted string.
    pub fn opens_string(&self) -> bool {
        self.quote.is_some_and(|quote| self.before().as_bytes().ends_with(&[quote]))
    }

    /// The byte at an offset in the text, or 0 past its end.
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The first offset from `at` whose byte is not `wanted`.
    pub fn skip(&self, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        at + self.text.as_bytes()[at..].iter().take_while(|&&byte| wanted(byte)).count()
    }

    /// The first offset from `at` that is not a space, a tab or a continued line's break.
    pub fn skip_blanks(&self, mut at: usize) -> usize {
        loop {
            at = self.skip(at, |byte| matches!(byte, b' ' | b'\t'));
            if (self.byte(at), self.byte(at + 1)) != (b'\\', b'\n') {
                return at;
            }
            at += 2;
        }
    }

    /// Up to `length` bytes of the text from `at`.
    pub fn window(&self, at: usize, length: usize) -> &'a str {
        &self.text[at..self.text.floor_char_boundary(at + length)]
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}
