//! The compiled descriptions of programs and libraries, and the words that they share with policies.
//!
//! Invariant: this is data. It is read in place, and knows nothing of calls or of the disk.

pub mod kind;
pub mod spec;

use self::spec::{ArchivedCatalog, ArchivedProgram, name_key};

pub fn without_version(program: &str) -> &str {
    program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

/// The descriptions in force: a layer's own, then the built-in ones.
#[derive(Clone, Default)]
pub struct Catalogs<'a>(pub Vec<&'a ArchivedCatalog>);

impl<'a> Catalogs<'a> {
    pub fn all(&self) -> impl Iterator<Item = &'a ArchivedCatalog> {
        static BUILTIN: &rkyv::util::Align<[u8]> =
            &rkyv::util::Align(*include_bytes!(concat!(env!("OUT_DIR"), "/programs.bin")));
        // SAFETY: the build script wrote these bytes from the same type.
        let builtin = unsafe { rkyv::access_unchecked::<ArchivedCatalog>(&BUILTIN.0) };
        self.0.iter().copied().chain([builtin])
    }

    /// `python3.12` is described by `python`.
    pub fn find(&self, name: &str) -> Option<&'a ArchivedProgram> {
        let exactly = |name: &str| {
            self.all().find_map(|catalog| {
                let at = catalog
                    .names
                    .binary_search_by_key(&name_key(name), |entry| entry.0.to_native())
                    .ok()?;
                catalog.programs.get(catalog.names[at].1.to_native() as usize)
            })
        };
        let unversioned = without_version(name);
        exactly(name).or_else(|| exactly(unversioned).filter(|_| unversioned != name))
    }
}
