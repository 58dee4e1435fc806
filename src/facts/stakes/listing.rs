//! The files that a delete may take when their names come from a listing.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashSet;

use super::deed::is_same_command;
use super::paths::{Paths, known};
use super::sieve::Sieve;
use crate::catalog::spec::Grammar;
use crate::path;
use crate::trace::{Action, Command, Effect, Flows};
use crate::value::Piece;
use crate::words::listed;
use crate::words::stakes::LISTERS;
use crate::world::{Entry, World};

/// It is shown each action of a call in turn, and remembers the latest listings.
pub struct Listings<'c, 'a> {
    world: &'c World,
    /// With its sieve, once that is needed.
    find: Option<(&'c Action<'a>, OnceCell<Option<Rc<Sieve>>>)>,
    /// Whether no other command has run since, but `xargs` and what it starts.
    follows_find: bool,
    lister: Option<&'c Command<'a>>,
    /// A `git ls-files --others`.
    untracked: Option<&'c Action<'a>>,
    /// An `ls` with no operands.
    plain: Option<&'c Action<'a>>,
    search: Option<NameSearch<'c, 'a>>,
    last_run: Option<&'c Action<'a>>,
}

/// A search that prints the names of files, as `grep -l` does.
struct NameSearch<'c, 'a> {
    run: &'c Action<'a>,
    read: Rc<HashSet<String>>,
    /// The deepest path that holds all of those.
    top: Option<String>,
}

impl NameSearch<'_, '_> {
    fn note(&mut self, read: String, is_tree: bool) {
        let folder = path::parent(&read).filter(|_| !is_tree).unwrap_or(&read);
        let so_far = self.top.as_deref().unwrap_or(folder);
        let common = path::ancestors(so_far).find(|it| path::below(it, &read).is_some());
        self.top = common.map(str::to_owned);
        Rc::make_mut(&mut self.read).insert(read);
    }

    /// Which of the files match is left open, as it is for find's tests of age and size.
    fn paths(&self) -> Option<Paths> {
        let top = self.top.clone()?;
        let sieve = Some(Sieve::among(self.read.clone(), &top).into());
        let command = self.run.command.as_deref()?;
        let skips_hidden = command.grammar() == Some(Grammar::Ripgrep)
            && !["--hidden", "-u"].iter().any(|flag| command.has_flag(flag));
        let glob = if skips_hidden { "[!.]*" } else { "*" };
        Some(Paths { top, glob: Some(glob.to_owned()), is_deep: true, sieve })
    }
}

fn is_find(command: &Command<'_>) -> bool {
    matches!(command.grammar(), Some(Grammar::Find | Grammar::Fd))
}

fn is_xargs(command: &Command<'_>) -> bool {
    command.grammar() == Some(Grammar::Xargs)
}

fn is_or_is_run_by(command: &Command<'_>, is_runner: fn(&Command<'_>) -> bool) -> bool {
    command.with_wrappers().take(2).any(is_runner)
}

fn lists_matches(command: &Command<'_>) -> bool {
    matches!(command.grammar(), Some(Grammar::Grep | Grammar::Ripgrep))
        && ["-l", "--files-without-match"].iter().any(|flag| command.has_flag(flag))
}

impl<'c, 'a> Listings<'c, 'a> {
    pub fn new(world: &'c World) -> Self {
        let (find, follows_find, lister, untracked, plain, search, last_run) = Default::default();
        Self { world, find, follows_find, lister, untracked, plain, search, last_run }
    }

    pub fn note(&mut self, action: &'c Action<'a>) {
        if let (Effect::Read(target), Some(search)) = (&action.effect, &mut self.search)
            && is_same_command(search.run, action)
        {
            known(target.real()).into_iter().for_each(|read| search.note(read, target.recursive));
        }
        let Effect::Run(command) = &action.effect else { return };
        self.last_run = Some(action);
        self.follows_find &= is_or_is_run_by(command, is_xargs);
        match command.program.marked() {
            _ if is_find(command) => {
                (self.find, self.follows_find) = (Some((action, OnceCell::new())), true);
            }
            _ if lists_matches(command) => {
                self.search = Some(NameSearch { run: action, read: Rc::default(), top: None });
            }
            "git" if command.has_flag("--others") => self.untracked = Some(action),
            "ls" => self.plain = command.operands.is_empty().then_some(action),
            program if listed(LISTERS, program) => self.lister = Some(command),
            _ => {}
        }
    }

    fn is_from_find(&self, action: &Action<'_>) -> bool {
        self.follows_find || action.command.as_ref().is_some_and(|it| is_or_is_run_by(it, is_find))
    }

    fn sieve(&self, action: &Action<'_>, paths: &Paths) -> Option<Rc<Sieve>> {
        let (find, sieve) = self.find.as_ref()?;
        // xargs may have operands of its own.
        let is_found = paths.glob.is_some()
            || is_or_is_run_by(action.command.as_deref()?, is_find)
            || (!paths.is_deep && self.world.entry(&paths.top) == Entry::Folder);
        (is_found && self.is_from_find(action)).then_some(())?;
        let made = || Sieve::of(find.command.as_deref()?, &find.place.cwd.known()?, self.world);
        sieve.get_or_init(|| made().map(Rc::new)).clone()
    }

    /// What a delete of these paths may really take.
    pub fn narrowed(&self, action: &Action<'_>, paths: Paths) -> Option<Paths> {
        if paths.glob.as_deref() != Some("*") || self.find.is_some() {
            // `-path './src/*'` comes here as the folder alone.
            let sieve = self.sieve(action, &paths);
            let is_deep = paths.is_deep || self.is_from_find(action);
            return Some(Paths { sieve, is_deep, ..paths });
        }
        if let Some(lister) = self.lister {
            let glob = if lister.has_flag("-Force") { "*" } else { "[!.]*" };
            return Some(Paths { glob: Some(glob.to_owned()), ..paths });
        }
        self.in_code(action, paths.top)
    }

    /// Code that loops over a folder's names. What a condition leaves of them is no more known than
    /// a computed path.
    fn in_code(&self, action: &Action<'_>, top: String) -> Option<Paths> {
        let is_in_plain_loop = action.order.branches == self.last_run?.order.branches + 1;
        let (glob, sieve) = (Some("*".to_owned()), Some(Sieve::top_of(&top).into()));
        is_in_plain_loop.then_some(Paths {
            top,
            glob,
            is_deep: action.effect.target()?.recursive,
            sieve,
        })
    }

    /// What a delete of a computed path may take.
    pub fn computed(&self, action: &Action<'_>, flows: &Flows) -> Option<Paths> {
        let path = action.effect.target()?.real();
        if !path.is_wild() {
            let (folder, _) = path.rsplit_once('/').filter(|(_, name)| name.is_wholly_unknown())?;
            return self.in_code(action, known(folder)?);
        }
        if let Some(search) = &self.search
            && let Some((source, taker)) = search.run.node.zip(action.node)
            && flows.downstream(source).contains(&taker)
        {
            return search.paths();
        }
        let is_from_ls = |piece| matches!(piece, Piece::Unknown(it) if &*action.place.unknowns.label(it) == "$(ls)");
        let plain = self.plain.filter(|_| path.pieces().any(is_from_ls));
        let top = self.world.resolve(&known(&plain.or(self.untracked)?.place.cwd)?);
        let sieve = plain.map(|_| Sieve::top_of(&top).into());
        let glob = if plain.is_some() { "[!.]*" } else { "*" };
        Some(Paths { top, glob: Some(glob.to_owned()), is_deep: false, sieve })
    }
}
