//! A look at nesting, before text goes to a borrowed parser that has no limit of its own.

/// Where more than `most` brackets are open, counting those in strings too.
pub fn too_deep(text: &str, most: usize) -> Option<usize> {
    memchr::memchr3_iter(b'(', b'[', b'{', text.as_bytes()).nth(most)?;
    let mut open = 0_usize;
    text.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        open > most
    })
}
