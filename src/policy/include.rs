//! What an include names.

use super::builtin;
use super::format::compiled::ArchivedInclude;
use super::format::problem::{Code, Problem, Span, nearest};
use super::pinned::Pinned;
use super::source::{Source, is_labelled};
use crate::world::World;
use crate::{glob, path};

/// The file to read, or `builtin:NAME`, and what it is a copy of. `None` if the path leaves a pinned
/// repository.
pub(super) fn locate(
    include: &ArchivedInclude,
    from: &str,
    within: Option<&Pinned>,
    world: &World,
) -> Option<(String, Option<Pinned>)> {
    let (target, folder) =
        (path::portable(include.target.trim()), path::parent(from).unwrap_or("/"));
    let pack = (target.split_at_checked(builtin::PREFIX.len()))
        .filter(|(prefix, _)| prefix.eq_ignore_ascii_case(builtin::PREFIX));
    let local = path::expand_home(&target, world.home());
    let pinned = match (include.pin.as_ref(), pack, within) {
        (Some(pin), ..) => Pinned::new(pin, &target, within.map_or(folder, |outer| &outer.home))?,
        (None, Some((_, pack)), _) => {
            return Some(([builtin::PREFIX, &pack.to_ascii_lowercase()].concat(), None));
        }
        (None, None, Some(outer)) if !path::is_absolute(&local) => outer.beside(&target)?,
        (None, None, _) => return Some((path::absolute(folder, &local), None)),
    };
    Some((pinned.copy(), Some(pinned)))
}

/// The entries of `disable`, `deny` and `ask` that are about no rule.
pub(super) fn unknown_labels(include: &ArchivedInclude, source: &Source) -> Vec<Problem> {
    if [&include.disable, &include.deny, &include.ask].iter().all(|labels| labels.is_empty()) {
        return Vec::new();
    }
    let files = source.files();
    let rules = || files.iter().flat_map(|file| file.own_rules());
    let ids = || rules().map(|rule| rule.id.as_str());
    let not_disabling =
        include.disable.iter().filter(|it| !ids().any(|id| glob::matches(&it.0, id)));
    let adjusting = include.deny.iter().chain(include.ask.iter());
    let not_adjusting = adjusting.filter(|it| !rules().any(|rule| is_labelled(rule, &it.0)));
    let problem = |label: &str, span: Span| {
        let fix = match nearest(label, ids()) {
            Some(id) => format!("did you mean `{id}`?"),
            None => "`demur rules` lists the ids".to_owned(),
        };
        Problem::new(Code::UnknownDisable, span, "this names no included rule", fix)
    };
    not_disabling.chain(not_adjusting).map(|it| problem(&it.0, Span::from(&it.1))).collect()
}
