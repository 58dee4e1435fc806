//! Looks names up in the compiled form of `policies/languages/`.

use rkyv::util::Align;

use crate::catalog::spec::library::{ArchivedFunction, ArchivedLibrary, ArchivedMeaning};
use crate::catalog::spec::{Language, name_key};

pub type Known = &'static ArchivedFunction;

#[derive(Clone, Copy)]
pub struct Library(&'static ArchivedLibrary);

macro_rules! compiled {
    ($name:literal) => {{
        static BYTES: &Align<[u8]> =
            &Align(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin")));
        &BYTES.0
    }};
}

impl Library {
    pub fn of(language: Language) -> Self {
        let bytes = match language {
            Language::Python => compiled!("python"),
            Language::Javascript => compiled!("javascript"),
            Language::Ruby => compiled!("ruby"),
            Language::Perl => compiled!("perl"),
            Language::Php => compiled!("php"),
            _ => compiled!("powershell"),
        };
        // SAFETY: the build script wrote these bytes from the same type.
        Self(unsafe { rkyv::access_unchecked(bytes) })
    }

    fn find(self, name: &str) -> Option<&'static ArchivedMeaning> {
        let entries = &self.0.entries;
        let place = |name: &str| {
            entries.binary_search_by_key(&name_key(name), |entry| entry.key.to_native()).ok()
        };
        let any_member = || place(&[name.rsplit_once('.')?.0, ".*"].concat());
        Some(&entries[place(name).or_else(any_member)?].meaning)
    }

    pub fn other_name(self, name: &str) -> Option<&'static str> {
        if let ArchivedMeaning::Same(other) = self.find(name)? { Some(other) } else { None }
    }

    pub fn property(self, name: &str) -> Option<Known> {
        if let ArchivedMeaning::Property(known) = self.find(name)? { Some(known) } else { None }
    }

    pub fn function(self, name: &str) -> Option<Known> {
        if let ArchivedMeaning::Function(known) = self.find(name)? { Some(known) } else { None }
    }
}
