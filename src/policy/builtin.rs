//! The policies under `policies/`, which the build script has compiled.

use std::ops::Range;

use rkyv::util::Align;

pub const PREFIX: &str = "builtin:";

pub struct Builtin {
    pub name: &'static str,
    text: Range<usize>,
    /// Its place among the files in [`COMPILED`].
    pub(super) place: usize,
}

pub static ALL: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/policies.rs"));
pub(super) static COMPILED: &Align<[u8]> =
    &Align(*include_bytes!(concat!(env!("OUT_DIR"), "/policies.bin")));

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
}

impl Builtin {
    pub fn text(&self) -> &'static str {
        // A static of its own, so that it doesn't lie among the constants that the hook reads.
        static TEXTS: &Align<[u8]> =
            &Align(*include_bytes!(concat!(env!("OUT_DIR"), "/policies.txt")));
        str::from_utf8(&TEXTS.0[self.text.clone()]).expect("the build script joined whole texts")
    }
}
