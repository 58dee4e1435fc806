//! Works out the deed of each action. No unknown value gets past here.

use std::cell::LazyCell;

use super::deed::{Deed, is_same_command, last_of_command};
use super::git::{Flag, Git};
use super::listing::Listings;
use super::loss::Doubt;
use super::paths::{Paths, known};
use super::rewrite::Writes;
use crate::catalog::kind::Sink;
use crate::catalog::spec::Grammar;
use crate::trace::{Action, Actions, Change, Command, Effect, Target};
use crate::value::Text;
use crate::words::listed;
use crate::words::stakes::KEEPERS;
use crate::world::{Entry, World};

/// With one of these, git works on another repository or index than its folder's.
const REDIRECTING: [&str; 6] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_ICASE_PATHSPECS",
];

/// Whether [`all`] could give anything that the ledger notes.
pub fn may_write(actions: &Actions<'_>) -> bool {
    actions.list.iter().any(|action| match &action.effect {
        Effect::Write(_) => true,
        Effect::Delete(_) => matches!(action.change, Change::MoveTo(_)),
        Effect::Run(command) => {
            command.program == "git" && command.argv.iter().any(|word| word == "stash")
        }
        _ => false,
    })
}

pub fn unstashes(git: &Git) -> bool {
    git.subcommand == "stash" && git.word(0).is_some_and(|word| listed("pop apply branch", word))
}

/// One for each action.
pub fn all(actions: &Actions<'_>, world: &World) -> Vec<Deed> {
    let (mut deeds, mut last_git) = (Vec::new(), 0);
    let writes = LazyCell::new(|| Writes::of(actions));
    let mut listings = Listings::new(world);
    for (at, action) in actions.list.iter().enumerate() {
        listings.note(action);
        let deed = match &action.effect {
            Effect::Write(_) | Effect::Delete(_)
                if is_pathspec(action) && is_same_command(action, &actions.list[last_git]) =>
            {
                Deed::PartOf(last_git)
            }
            Effect::Read(target) if !action.place.is_remote => {
                writes.read(at, target).unwrap_or(Deed::Nothing)
            }
            _ => match of(at, actions, &listings, world) {
                Deed::Removes(Paths { top: file, glob: None, .. }) | Deed::Replaces(file)
                    if actions.products.contains(&file) && world.entry(&file) == Entry::File =>
                {
                    Deed::Nothing
                }
                deed => deed,
            },
        };
        last_git = if let Deed::Git(_) = deed { at } else { last_git };
        deeds.push(deed);
    }
    // A move comes as a delete and then a write, and it is the write that may destroy something.
    for at in 1..deeds.len() {
        let (Deed::Moves { from, to, .. }, next) = (&deeds[at - 1], &deeds[at]) else { continue };
        let replaces = match next {
            Deed::Copies { to: file, .. } | Deed::Replaces(file) if file == to => true,
            Deed::Edits(paths) if paths.top == *to => false,
            _ => continue,
        };
        deeds[at] = Deed::Moves { from: from.clone(), to: to.clone(), replaces };
        deeds[at - 1] = Deed::Nothing;
    }
    deeds
}

fn of(at: usize, actions: &Actions<'_>, listings: &Listings<'_, '_>, world: &World) -> Deed {
    let action = &actions.list[at];
    let command = action.command.as_deref();
    let program = command.map_or("", |command| command.program.marked());
    let git = command.filter(|command| command.grammar() == Some(Grammar::Git));
    match (&action.effect, git) {
        (Effect::Run(_), Some(git)) => Deed::Git(in_plain_words(git, at, actions, world)),
        _ if action.place.is_remote => Deed::Nothing,
        (Effect::Run(_), _) => Deed::Runs(program.to_owned()),
        (Effect::Opaque(..), _) => Deed::Unknown,
        (Effect::Write(target), _) => write(target, action),
        (Effect::Delete(_), _) if listed(KEEPERS, program) => Deed::Nothing,
        (Effect::Delete(target), _) => match delete(target, action) {
            Some(Deed::Removes(paths)) => {
                listings.narrowed(action, paths).map_or(Deed::Nothing, Deed::Removes)
            }
            Some(deed) => deed,
            None => listings.computed(action, &actions.flows).map_or(Deed::Nothing, Deed::Removes),
        },
        (Effect::Read(_) | Effect::Tool(_) | Effect::Fetch(_), _) => Deed::Nothing,
    }
}

fn is_pathspec(action: &Action<'_>) -> bool {
    let git = action.command.as_deref().filter(|command| command.grammar() == Some(Grammar::Git));
    git.is_some_and(|git| subcommand(git).is_any_of(&["checkout", "restore", "rm"]))
        && matches!(action.change, Change::Unspecified)
}

fn write(target: &Target, action: &Action<'_>) -> Deed {
    let exact = known(target.real());
    match (&action.change, exact, Paths::of(target, action)) {
        (Change::CopyOf(from), Some(to), _) => match known(from) {
            Some(from) => Deed::Copies { from, to },
            None => Deed::Replaces(to),
        },
        (Change::Replace, Some(file), _) => Deed::Replaces(file),
        (Change::Replace, None, Some(paths)) => Deed::Removes(paths),
        (.., Some(paths)) => Deed::Edits(paths),
        // As in `grep -rl old | xargs sed -i s/old/new/`.
        (Change::Unspecified, ..) if let Some(top) = known(&action.place.cwd) => {
            Deed::Edits(Paths { top, glob: Some("*".to_owned()), is_deep: true, sieve: None })
        }
        _ => Deed::Unknown,
    }
}

fn delete(target: &Target, action: &Action<'_>) -> Option<Deed> {
    Some(match &action.change {
        Change::MoveTo(to) if **to != *"/dev/null" => {
            Deed::Moves { from: known(target.real())?, to: known(to)?, replaces: true }
        }
        _ => Deed::Removes(Paths::of(target, action)?),
    })
}

fn subcommand<'c>(command: &'c Command<'_>) -> &'c Text {
    command.operands.first().map_or(Text::EMPTY, |operand| command.text(operand))
}

fn in_plain_words(command: &Command<'_>, at: usize, actions: &Actions<'_>, world: &World) -> Git {
    let (action, last) = (&actions.list[at], last_of_command(at, actions));
    let (place, shown) = (&action.place, |text: &Text| action.show(text).into_owned());
    let is_unusual = || {
        let changes_rules = |setting: &Text| {
            let section = setting.before('.').to_lowercase();
            section.is_any_of(&["core", "submodule", "include", "extensions"])
        };
        command.flags.iter().any(|flag| flag.known.is_none() && flag.name != "--")
            || ["--git-dir", "--work-tree", "--namespace", "--config-env"]
                .iter()
                .any(|name| command.has_flag(name))
            || command.values_of("-c").any(changes_rules)
            || REDIRECTING.iter().any(|name| place.var(name, world).is_some())
    };
    let doubt = match () {
        () if place.is_remote => Some(Doubt::Elsewhere),
        () if !place.cwd.is_known() || command.argv.iter().any(|word| !word.is_known()) => {
            Some(Doubt::Computed)
        }
        () => is_unusual().then_some(Doubt::Unusual),
    };
    let own_flags = command.flags.iter().filter(|flag| flag.level > 0);
    let flags = own_flags.flat_map(|flag| {
        let plain = Flag {
            names: flag.names().map(str::to_owned).collect(),
            value: flag.value.as_deref().map(shown),
        };
        std::iter::repeat_n(plain, command.times(flag))
    });
    Git {
        cwd: world.resolve(&shown(&place.cwd)),
        subcommand: shown(subcommand(command)),
        words: command
            .operands
            .iter()
            .skip(1)
            .map(|operand| shown(command.text(operand)))
            .collect(),
        dashes: command.dashes.map(|before| before.saturating_sub(1)),
        flags: flags.collect(),
        doubt,
        guards_until: last.order.guards_until,
        prints_to_file: matches!(last.effect, Effect::Write(_))
            && action.node.is_some_and(|node| actions.flows.reaches(node, Sink::File)),
    }
}
