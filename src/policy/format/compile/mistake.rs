//! What is wrong with a pattern.

pub const MAX_PATTERN_BYTES: usize = 4096;

/// A cause and its fix.
pub type Mistake = (String, &'static str);

pub fn mistake<T>(cause: impl Into<String>, fix: &'static str) -> Result<T, Mistake> {
    Err((cause.into(), fix))
}
