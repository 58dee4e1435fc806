//! The policies under `policies/`, which the build script has compiled.

use std::ops::Range;

use rkyv::util::Align;

pub const PREFIX: &str = "builtin:";

pub struct Builtin {
    pub name: &'static str,
    text: Range<usize>,
    compiled: Range<usize>,
}

pub static ALL: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/policies.rs"));
static COMPILED: &Align<[u8]> = &Align(*include_bytes!(concat!(env!("OUT_DIR"), "/policies.bin")));

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
}

impl Builtin {
    pub fn text(&self) -> &'static str {
        &include_str!(concat!(env!("OUT_DIR"), "/policies.txt"))[self.text.clone()]
    }

    pub(super) fn compiled(&self) -> &'static [u8] {
        &COMPILED.0[self.compiled.clone()]
    }
}
