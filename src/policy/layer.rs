//! One policy in force, which is judged alone.

use std::fmt;

use super::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Managed,
    User,
    Project,
    /// Named by `--policy`.
    Given,
    Default,
    SelfProtection,
}

impl LayerKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Managed => "managed",
            Self::User => "user",
            Self::Project => "project",
            Self::Given => "given",
            Self::Default => "default",
            Self::SelfProtection => "self-protection",
        }
    }
}

impl fmt::Display for LayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Debug)]
pub struct Layer {
    pub kind: LayerKind,
    /// What `./` means in its patterns.
    pub root: String,
    pub source: Source,
}

impl Layer {
    /// Whether a person may waive the rules of one of its files.
    pub fn allows_waivers_in(&self, file: &Source) -> bool {
        let by_default = match self.kind {
            LayerKind::SelfProtection => false,
            LayerKind::Managed => self.source.header().waivers == Some(true),
            _ => true,
        };
        by_default && self.source.allows_waivers_in(file) == Some(true)
    }
}
