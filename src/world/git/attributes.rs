//! What git makes of a file's bytes when it takes them in, by `.gitattributes` and its settings.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Encoding;
use gix_attributes::search::{self, MetadataCollection, Outcome};
use gix_attributes::{Search, StateRef};
use gix_glob::pattern::Case;
use gix_glob::search::pattern::List;
use gix_object::bstr::ByteSlice;
use sha2::{Digest, Sha256};

use super::Config;
use super::layout::{Layout, read_small};
use crate::path;
use crate::world::Machine;

/// Git's own macro.
const BINARY: &[u8] = b"[attr]binary -diff -merge -text";

pub struct Attributes {
    root: String,
    /// The user's list, which is the weakest, and the repository's own, which is the strongest.
    outer_files: [String; 2],
    /// For a file that no attribute speaks of.
    converts_endings: bool,
    case: Case,
}

#[derive(Default)]
struct Conversion {
    filter: Option<String>,
    encoding: Option<String>,
    endings: Endings,
    ident: bool,
}

#[derive(Default, PartialEq)]
enum Endings {
    #[default]
    Kept,
    ConvertedInText,
    Converted,
}

impl Attributes {
    pub(super) fn new(root: &str, layout: &Layout, config: &Config, machine: &Machine) -> Self {
        let users = config.users_file("core.attributesFile", "git/attributes", root, machine);
        Self {
            root: root.to_owned(),
            outer_files: [users, path::join(&layout.common_dir, "info/attributes")],
            converts_endings: match config.get("core.autocrlf") {
                Some(value) => value == "input" || config.is_on("core.autocrlf"),
                // Git for Windows turns it on, in a file of its own installation.
                None => cfg!(windows),
            },
            case: if config.is_on("core.ignoreCase") { Case::Fold } else { Case::Sensitive },
        }
    }

    /// The blob that git would make of a file. `None` if that takes a program.
    pub(super) fn cleaned<'b>(&self, file: &str, bytes: &'b [u8]) -> Option<Cow<'b, [u8]>> {
        let Conversion { filter, encoding, endings, ident } = self.conversion(file)?;
        if let Some(filter) = filter {
            return (filter == "lfs").then(|| lfs_pointer(bytes).into());
        }
        let mut bytes = match encoding {
            Some(label) => Cow::Owned(decoded(bytes, &label)?),
            None => Cow::Borrowed(bytes),
        };
        if endings == Endings::Converted || (endings == Endings::ConvertedInText && is_text(&bytes))
        {
            bytes = bytes.replace("\r\n", "\n").into();
        }
        Some(if ident { without_ids(&bytes).into() } else { bytes })
    }

    fn conversion(&self, file: &str) -> Option<Conversion> {
        let (mut search, mut names) = (Search::default(), MetadataCollection::default());
        let mut add = |source: &str, bytes: &[u8], root: Option<&Path>, has_macros| {
            let list = List::from_bytes(bytes, source.into(), root, search::Attributes).ok()?;
            search.add_pattern_list(list, &mut names, has_macros);
            Some(())
        };
        add("", BINARY, None, true)?;
        let [users, own] = &self.outer_files;
        add(users, &read_small(users).unwrap_or_default(), None, true)?;
        let ends = file.match_indices('/').map(|(at, _)| at + 1);
        for folder in [0].into_iter().chain(ends).map(|end| &file[..end]) {
            let list = path::join(&self.root, &format!("{folder}.gitattributes"));
            if let Some(bytes) = read_small(&list) {
                add(&list, &bytes, Some(Path::new(&self.root)), folder.is_empty())?;
            }
        }
        add(own, &read_small(own).unwrap_or_default(), None, true)?;

        let mut found = Outcome::default();
        let wanted = ["filter", "working-tree-encoding", "text", "crlf", "eol", "ident"];
        found.initialize_with_selection(&names, wanted);
        search.pattern_matching_relative_path(file.into(), self.case, Some(false), &mut found);
        let states: Vec<_> = found.iter_selected().map(|it| it.assignment.state).collect();
        let [filter, encoding, text, crlf, eol, ident] = states[..] else { return None };
        let value = |state: StateRef<'_>| state.as_bstr().map(ToString::to_string);
        let endings = match if text.is_unspecified() { crlf } else { text } {
            StateRef::Unset => Endings::Kept,
            state if value(state).as_deref() == Some("auto") => Endings::ConvertedInText,
            state if !state.is_unspecified() || value(eol).is_some() => Endings::Converted,
            _ if self.converts_endings => Endings::ConvertedInText,
            _ => Endings::Kept,
        };
        let (filter, encoding) = (value(filter), value(encoding));
        Some(Conversion { filter, encoding, endings, ident: ident == StateRef::Set })
    }
}

fn lfs_pointer(bytes: &[u8]) -> Vec<u8> {
    let (id, size) = (hex::encode(Sha256::digest(bytes)), bytes.len());
    format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize {size}\n").into()
}

fn decoded(bytes: &[u8], label: &str) -> Option<Vec<u8>> {
    let label = label.to_ascii_lowercase();
    let encoding = Encoding::for_label(label.trim_end_matches("-bom").as_bytes())?;
    let (text, _, has_errors) = encoding.decode(bytes);
    (!has_errors).then(|| text.into_owned().into())
}

/// To git, a carriage return that ends no line makes a file binary.
fn is_text(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && bytes.find_iter("\r").all(|at| bytes.get(at + 1) == Some(&b'\n'))
}

/// With `$Id$` for each `$Id: … $`.
fn without_ids(mut bytes: &[u8]) -> Vec<u8> {
    let mut short = Vec::new();
    while let Some((before, rest)) = bytes.split_once_str("$Id:") {
        let end = rest.find_byteset("$\n").filter(|end| rest[*end] == b'$');
        short.extend([before, if end.is_some() { b"$Id$" } else { b"$Id:" }].concat());
        bytes = &rest[end.map_or(0, |end| end + 1)..];
    }
    [&short, bytes].concat()
}
