//! The escapes of `$'…'`, which printf shares.

use crate::value::{Text, TextBuf};

pub fn ansi_c(text: &Text) -> TextBuf {
    text.map_known(unescape)
}

fn unescape(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let number = |skip: usize, radix: u32, most: usize| {
            let digits = after[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
            Some((u32::from_str_radix(&after[skip..skip + digits], radix).ok()?, skip + digits))
        };
        let escape = match after.as_bytes() {
            [b'0'..=b'7', ..] => number(0, 8, 3),
            [b'x', ..] => number(1, 16, 2),
            [b'u', ..] => number(1, 16, 4),
            [b'U', ..] => number(1, 16, 8),
            [b'c', control @ ..0x80, ..] => Some((u32::from(control & 0x1f), 2)),
            [letter, ..] => b"abeEfnrtv\\'\"?"
                .iter()
                .position(|known| known == letter)
                .map(|at| (u32::from(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\"?"[at]), 1)),
            [] => None,
        };
        match escape {
            Some((code, _)) if after.starts_with(['u', 'U']) => {
                let c = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                bytes.extend(c.encode_utf8(&mut [0; 4]).bytes());
            }
            Some((code, _)) => bytes.push(code as u8),
            None => bytes.push(b'\\'),
        }
        rest = &after[escape.map_or(0, |(_, length)| length)..];
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}
