//! Mistakes in path patterns.

use super::flaw::{Flaw, flaw, unmarked_regex};
use crate::path;
use crate::policy::format::compile::pattern::ANCHORS;
use crate::policy::format::syntax::Pattern;
use crate::words::check::{PROJECT_NAMES, SYSTEM_NAMES};
use crate::words::listed;
use crate::world::{Entry, World};

pub fn check(pattern: &Pattern, root: &str, world: &World) -> Option<Flaw> {
    if let Pattern::Regex(_) = pattern {
        return None;
    }
    let text = pattern.text();
    let first = path::components(text).next().unwrap_or_default();
    let is_in_project = || {
        let is_here = || world.entry(&path::join(root, first)) != Entry::Missing;
        !first.is_empty()
            && !listed(SYSTEM_NAMES, first)
            && (listed(PROJECT_NAMES, first) || is_here())
    };
    if let Some(flaw) = unmarked_regex(pattern) {
        Some(flaw)
    } else if text.starts_with('/') && is_in_project() {
        let fix = format!("for the project's own, write `./{}`", text.trim_start_matches('/'));
        flaw(format!("`/{first}` is at the top of the file system, not of the project"), fix)
    } else if text.starts_with('!') && text != "!*" {
        flaw("`!` is no negation here, but part of a name", "put what to leave out under `except`")
    } else if text.starts_with('$') && !ANCHORS.iter().any(|(name, _)| *name == first) {
        flaw(
            "a path pattern can't start with this variable",
            "write `./` for the project, `~/` for home, or an absolute path",
        )
    } else if text.contains('\\') {
        flaw("a backslash is part of a name here", "separate folders with `/`")
    } else if (text.contains(", ") || text.contains('|')) && !text.contains('{') {
        flaw("this is one path, not several", "write a list in brackets")
    } else {
        None
    }
}
