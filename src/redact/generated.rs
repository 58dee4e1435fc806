//! Text that a machine made up.

/// The shortest token, with its prefix.
pub const MIN_TOKEN: usize = 16;

/// Whether letter case changes as often as it does by chance, which it doesn't in `camelCase`.
pub fn is_random(text: &[u8]) -> bool {
    let count = |kind: fn(&u8) -> bool| text.iter().filter(|byte| kind(byte)).count();
    let flips = text.windows(2).filter(|p| p[0].is_ascii_lowercase() && p[1].is_ascii_uppercase());
    text.len() >= MIN_TOKEN
        && (count(u8::is_ascii_uppercase) + count(u8::is_ascii_digit)) * 3 >= text.len()
        && count(u8::is_ascii_digit) > 0
        && count(u8::is_ascii_punctuation) * 6 <= text.len()
        && flips.count() * 20 >= text.len()
}

/// Whether text has a long piece that mixes letters and digits, or is a UUID.
pub fn looks_generated(text: &str) -> bool {
    let is_mixed = |piece: &str| {
        piece.len() >= 12 && piece.contains(char::is_numeric) && piece.contains(char::is_alphabetic)
    };
    let is_one_word = !text.contains(char::is_whitespace);
    is_one_word
        && (is_uuid(text)
            || is_random(text.as_bytes())
            || text.split(['-', '_', '/', '.', ',']).any(is_mixed))
}

pub fn is_uuid(text: &str) -> bool {
    text.len() == 36 && text.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-')
}

pub fn is_commit(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
