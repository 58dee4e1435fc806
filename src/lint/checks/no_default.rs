//! A policy that takes the place of `builtin:default` and so drops its protection.

use crate::lint::finding::{Finding, Lint};
use crate::lint::why::is_wide;
use crate::lint::written::WrittenFile;
use crate::path;
use crate::policy::format::compiled::ArchivedSubject;
use crate::policy::format::problem::Span;
use crate::policy::pattern::project_at;
use crate::policy::{Listed, PROJECT_NAMES, builtin, is_project_file};
use crate::verdict::Verdict;
use crate::world::{Entry, World};

const POSTURES: [&str; 3] = ["builtin:default", "builtin:strict", "builtin:read-only"];

pub fn check(file: &WrittenFile<'_>, world: &World) -> Option<Finding> {
    let (source, text) = (file.source, &file.written.text);
    let is_covered = source.files().iter().any(|file| POSTURES.contains(&file.name.as_str()))
        || builtin::ALL.iter().any(|pack| pack.text() == text)
        || is_allowlist(&source.rules())
        || is_nested(&source.name, world);
    if is_covered {
        return None;
    }
    let start =
        text.match_indices("rules").map(|(at, _)| at).find(|at| text[..*at].ends_with('\n'));
    let span = Span::within(text, start.map_or(0..0, |start| start..start + "rules".len()));
    let message = "this policy replaces `builtin:default`, so `rm -rf ~` and the like now pass";
    let fix = "end the rules with `- include: builtin:default`, \
               or if that is meant, start the file with `# demur: ignore[no-default]`";
    Some(Finding::new(Lint::NoDefault, &source.name, span, message, fix))
}

/// Whether some rule stops all of a kind but what is named.
fn is_allowlist(rules: &[Listed<'_>]) -> bool {
    rules.iter().any(|listed| {
        let is_catch_all = |subject: &ArchivedSubject| {
            !matches!(subject, ArchivedSubject::Opaque(_)) && is_wide(subject)
        };
        listed.rule.verdict >= Verdict::Ask
            && !listed.is_disabled
            && listed.rule.when.is_empty()
            && listed.rule.subjects.iter().any(is_catch_all)
    })
}

/// A subfolder's policy only adds to the project's.
fn is_nested(name: &str, world: &World) -> bool {
    let Some(folder) = path::parent(name).filter(|_| is_project_file(name)) else { return false };
    let has_policy = |folder: &str| {
        PROJECT_NAMES.iter().any(|name| world.entry(&path::join(folder, name)) != Entry::Missing)
    };
    project_at(folder, world).is_some_and(|project| project != folder)
        || path::ancestors(folder).skip(1).any(has_policy)
}
