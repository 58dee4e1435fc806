//! Finds a program's description.

use super::spec::{ArchivedCatalog, ArchivedProgram, name_key};
use crate::action::command::without_version;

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
