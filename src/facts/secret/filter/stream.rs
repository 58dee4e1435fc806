//! Lines of text on their way through filters.

use crate::facts::secret::marked::{Exposure, Marked};

/// How closely a text stands for the real one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// It has the real one's values, laid out in another way.
    None,
    /// Its lines only have the form of the real ones, so nothing tells which a pattern would pick.
    Form,
    /// Its lines are real, but not their places.
    Lines,
    Exact,
}

#[derive(Debug, Clone)]
pub struct Stream {
    pub lines: Vec<Marked>,
    pub fidelity: Fidelity,
}

impl Stream {
    /// Settings whose text is not known. No filter clears these values that wouldn't clear any.
    pub fn stand_in() -> Self {
        let settings = [
            ("A_NAME", "a0Z=\"b: c\" #'d,/+-_.@;é$%&()*!?<>[]{}|~^\\`\t9"),
            ("B_2", "x"),
            ("C", "\"7\""),
        ];
        let line = |(name, value)| {
            Marked::joined(
                [Marked::new(name, Exposure::Plain), Marked::new(value, Exposure::Unclear)],
                "=",
            )
        };
        Self { lines: settings.map(line).into(), fidelity: Fidelity::Form }
    }

    pub fn worst(&self) -> Exposure {
        self.lines.iter().map(Marked::worst).max().unwrap_or_default()
    }

    pub fn with_prefix(self, prefix: &str) -> Self {
        let prefixed = |line| Marked::joined([Marked::new(prefix, Exposure::Plain), line], "");
        Self { lines: self.lines.into_iter().map(prefixed).collect(), ..self }
    }
}
