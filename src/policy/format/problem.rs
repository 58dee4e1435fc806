//! A mistake in a policy file.

/// A stretch of a policy's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, rkyv::Archive, rkyv::Serialize)]
pub struct Span {
    /// Byte offsets.
    pub start: u32,
    pub end: u32,
    /// Counted from 1.
    pub line: u32,
    pub column: u32,
}

impl From<&ArchivedSpan> for Span {
    fn from(ArchivedSpan { start, end, line, column }: &ArchivedSpan) -> Self {
        let [start, end, line, column] = [start, end, line, column].map(|at| at.to_native());
        Self { start, end, line, column }
    }
}

impl Span {
    /// The span of some bytes of `text`.
    pub fn within(text: &str, bytes: std::ops::Range<usize>) -> Self {
        let before = &text[..bytes.start];
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            start: bytes.start as u32,
            end: bytes.end as u32,
            line: before.matches('\n').count() as u32 + 1,
            column: in_line.chars().count() as u32 + 1,
        }
    }
}

/// The kinds of mistake that keep a policy from loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    Unreadable,
    Syntax,
    Unquoted,
    UnknownKey,
    RepeatedKey,
    MissingKey,
    BadValue,
    Version,
    Allow,
    BadPattern,
    BadPlaceholder,
    RepeatedId,
    MissingInclude,
    CircularInclude,
    StaleCopy,
    UnknownDisable,
    Limit,
}

impl Code {
    /// The stable name that reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Syntax => "syntax",
            Self::Unquoted => "unquoted",
            Self::UnknownKey => "unknown-key",
            Self::RepeatedKey => "repeated-key",
            Self::MissingKey => "missing-key",
            Self::BadValue => "bad-value",
            Self::Version => "version",
            Self::Allow => "allow",
            Self::BadPattern => "bad-pattern",
            Self::BadPlaceholder => "bad-placeholder",
            Self::RepeatedId => "repeated-id",
            Self::MissingInclude => "missing-include",
            Self::CircularInclude => "circular-include",
            Self::StaleCopy => "stale-copy",
            Self::UnknownDisable => "unknown-disable",
            Self::Limit => "limit",
        }
    }
}

/// Neither `cause` nor `fix` quotes the file: the hook shows them to the agent, and an include
/// can point at any file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub code: Code,
    pub span: Span,
    pub cause: String,
    pub fix: String,
}

impl Problem {
    pub fn new(code: Code, span: Span, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { code, span, cause: cause.into(), fix: fix.into() }
    }
}

/// The known name that `found` is most likely a typo of.
pub fn nearest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let found: String = found.trim().to_lowercase().chars().take(200).collect();
    let scored = known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&found, &name.to_lowercase()), name));
    let close = scored.filter(|(distance, name)| *distance <= name.len().div_ceil(3));
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// The fix for a name that is not among `known`.
pub fn choose_from(found: &str, known: &[&str]) -> String {
    match nearest(found, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of `{}`", known.join("`, `")),
    }
}
