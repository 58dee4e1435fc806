//! Text in which each byte remembers how secret it is, through whatever a filter does to it.

use std::ops::Range;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// Plainly no secret.
    #[default]
    Plain,
    /// Nothing shows that it is a secret, or that it is none.
    Unclear,
    Secret,
}

#[derive(Debug, Clone, Default)]
pub struct Marked {
    text: String,
    marks: Vec<Exposure>,
}

impl Marked {
    pub fn new(text: &str, mark: Exposure) -> Self {
        Self { text: text.to_owned(), marks: vec![mark; text.len()] }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn worst(&self) -> Exposure {
        self.marks.iter().copied().max().unwrap_or_default()
    }

    pub fn raise(&mut self, range: Range<usize>, mark: Exposure) {
        self.marks[range].iter_mut().for_each(|known| *known = mark.max(*known));
    }

    /// Takes all that is unclear for a secret.
    pub fn harden(&mut self) {
        let unclear = self.marks.iter_mut().filter(|mark| **mark == Exposure::Unclear);
        unclear.for_each(|mark| *mark = Exposure::Secret);
    }

    /// Where a slice of [`Self::text`] lies in it.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        range_in(&self.text, part)
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        Self { text: self.text[range.clone()].to_owned(), marks: self.marks[range].to_vec() }
    }

    pub fn push(&mut self, more: &Self) {
        self.text += &more.text;
        self.marks.extend(&more.marks);
    }

    pub fn push_plain(&mut self, text: &str) {
        self.push(&Self::new(text, Exposure::Plain));
    }

    /// Without their line feeds. A carriage return stays, as it does for grep.
    pub fn lines(&self) -> Vec<Self> {
        self.text.split_terminator('\n').map(|line| self.part(self.range_of(line))).collect()
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut all = Self::default();
        for (at, part) in parts.into_iter().enumerate() {
            all.push_plain(if at > 0 { separator } else { "" });
            all.push(&part);
        }
        all
    }
}

/// Where `part`, which is a slice of `whole`, lies in it.
pub fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}
