//! Text with unknown parts.
//!
//! Invariants: text from outside enters through [`Text::new`] alone, loses nothing there, and can't
//! forge an unknown. A plain string comes out only through [`Text::known`], which can fail.

mod encoding;
mod needle;
mod operations;
mod path;
mod string;
mod table;

pub use self::encoding::{Kind, Piece, Unknown};
pub use self::string::{Text, TextBuf};
pub use self::table::{Node, Unknowns};

/// Joins texts and strings end to end: `text![folder, "/", name]`.
macro_rules! text {
    ($($part:expr),* $(,)?) => {{
        let mut joined = $crate::value::TextBuf::new();
        $(joined.push(&$part);)*
        joined
    }};
}
pub(crate) use text;
