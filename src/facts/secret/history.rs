//! The secrets in a repository that `git diff`, `show`, `log -p`, `grep` and `remote -v` would print.

use similar::{Algorithm, ChangeTag};

use super::file::{file_stream, is_env_file};
use super::filter::{Fidelity, Stream};
use super::marked::{Exposure, Marked};
use super::route;
use crate::facts::step::Step;
use crate::path;
use crate::trace::{Command, Effect};
use crate::value::Text;
use crate::words::secrets::{FIXTURE_FOLDERS, SECRET_FILES, TELLING_NAMES};
use crate::words::{Globs, listed};
use crate::world::git::{History, ObjectId, Pathspec, Picked, Repository, Side};
use crate::world::search::{Flag, Lines, Search};
use crate::world::{self, World};

/// How far back the patches of a log are looked at.
const MAX_COMMITS: usize = 100;
const CONTEXT_LINES: usize = 3;

/// A git command that prints from the repository's files.
pub struct Showing<'a> {
    step: Step<'a>,
    command: &'a Command<'a>,
    subcommand: &'a str,
}

impl<'a> Showing<'a> {
    pub fn of(step: Step<'a>) -> Option<Self> {
        let Effect::Run(command) = &step.action().effect else { return None };
        (command.program == "git").then_some(())?;
        let subcommand = command.text(command.operands.first()?).marked();
        let has_any = |flags: &str| flags.split(' ').any(|flag| command.has_flag(flag));
        let shows = match subcommand {
            "grep" | "remote" | "config" => true,
            "diff" | "show" => {
                has_any("-p")
                    || !has_any("--stat --shortstat --numstat --name-only --name-status -s --quiet")
            }
            "log" | "whatchanged" | "stash" => has_any("-p"),
            _ => false,
        };
        shows.then_some(Self { step, command, subcommand })
    }

    /// The files of which it would print a secret.
    pub fn holders(&self, world: &World) -> Option<Vec<String>> {
        let (place, command) = (&self.step.action().place, self.command);
        let cwd = world.resolve(&place.cwd.known().filter(|_| !place.is_remote)?);
        let repository = world.repository(&cwd).filter(|_| !command.has_flag("--no-index"))?;
        if ["remote", "config"].contains(&self.subcommand) {
            return self.in_settings(&repository, world);
        }
        let words = command.arguments().iter().map(|it| command.text(it).known());
        let words: Vec<_> = words.collect::<Option<_>>()?;
        let has_pattern =
            self.subcommand == "grep" && !command.has_flag("-e") && !command.has_flag("-f");
        let skipped = usize::from(has_pattern || self.subcommand == "stash");
        let words: Vec<_> = words.iter().skip(skipped).map(|word| &**word).collect();

        let before_dashes = command.dashes.map_or(words.len(), |at| at.saturating_sub(1 + skipped));
        let ranges =
            words.iter().take(before_dashes).map_while(|word| Range::of(word, &repository, world));
        let ranges: Vec<_> = ranges.collect();
        let paths = match &words[ranges.len()..] {
            [] if self.subcommand != "grep" => Pathspec::everything(),
            words => Pathspec::new(words, &cwd, &repository.root)?,
        };
        let (telling, secret) = (Globs::of(TELLING_NAMES), Globs::of(SECRET_FILES));
        let is_wanted = |file: &str| {
            let name = path::file_name(file);
            (telling.has(name) || secret.has(name))
                && !path::components(file).any(|folder| listed(FIXTURE_FOLDERS, folder))
        };
        let picked = Picked { paths: &paths, is_wanted: &is_wanted };
        let lines = |side, file: &str| {
            let bytes = repository.content(side, file, world).unwrap_or_default();
            file_stream(&world::decode(&bytes), is_env_file(file)).lines
        };
        let mut holders = Vec::new();
        if self.subcommand == "grep" {
            let (search, side) = (self.search(has_pattern, &cwd, world), self.searched(&ranges));
            holders = repository.changes([Side::Commit(None), side], &picked, world)?;
            holders.retain(|file| self.shows_secret(matching(lines(side, file), &search), "file:"));
        }
        for sides in self.compared(&ranges, &repository, world)? {
            let mut files = repository.changes(sides, &picked, world)?;
            files.retain(|file| self.shows_secret(patch(sides.map(|side| lines(side, file))), ""));
            holders.extend(files);
        }
        holders.sort();
        holders.dedup();
        Some(holders)
    }

    /// A remote's URL may have a token in it.
    fn in_settings(&self, repository: &Repository, world: &World) -> Option<Vec<String>> {
        let (config, mut lines) = (repository.config(world)?, Vec::new());
        let words: Vec<_> =
            self.command.arguments().iter().map(|it| self.command.text(it)).collect();
        for remote in config.remotes() {
            let key = format!("remote.{remote}.url");
            let prefix = match (self.subcommand, &words[..]) {
                ("config", [.., asked]) if **asked == *key => String::new(),
                ("config", _) if self.command.has_flag("-l") => key.clone() + "=",
                ("remote", []) if self.command.has_flag("-v") => format!("{remote}\t"),
                ("remote", [verb, .., name])
                    if verb.is_any_of(&["get-url", "show"]) && **name == *remote =>
                {
                    String::new()
                }
                _ => continue,
            };
            lines.extend(
                file_stream(&config.all(&key).join("\n"), false).with_prefix(&prefix).lines,
            );
        }
        Some(Vec::from_iter(self.shows_secret(lines, "").then(|| ".git/config".to_owned())))
    }

    fn shows_secret(&self, lines: Vec<Marked>, prefix: &str) -> bool {
        let text = Stream { lines, fidelity: Fidelity::Lines }.with_prefix(prefix);
        text.worst() == Exposure::Secret && route::of_output(self.step, text) == Exposure::Secret
    }

    fn search(&self, has_pattern: bool, cwd: &str, world: &World) -> Lines {
        let mut search = Search::grep("grep");
        for flag in self.command.flags.iter().filter(|flag| flag.level > 0) {
            let value = flag.value.as_deref().unwrap_or_default().marked();
            search.take_grep_flag(&Flag { names: flag.names().collect(), value }, cwd, world);
        }
        let first = self.command.arguments().first().filter(|_| has_pattern);
        search
            .lines
            .patterns
            .extend(first.and_then(|it| self.command.text(it).known()).map(String::from));
        search.lines
    }

    fn searched(&self, ranges: &[Range]) -> Side {
        match ranges {
            [range, ..] => Side::Commit(Some(range.tip)),
            [] if self.command.has_flag("--cached") => Side::Index,
            [] => Side::Disk,
        }
    }

    /// The old and the new side of each patch.
    fn compared(
        &self,
        ranges: &[Range],
        repository: &Repository,
        world: &World,
    ) -> Option<Vec<[Side; 2]>> {
        let history = || repository.history(world);
        let commit = |id| Side::Commit(Some(id));
        let commits = match (self.subcommand, ranges) {
            ("grep", _) => Vec::new(),
            (
                "diff",
                [Range { base: Some(old), tip }] | [Range { tip: old, .. }, Range { tip, .. }],
            ) => {
                return Some(vec![[commit(*old), commit(*tip)]]);
            }
            ("diff", _) => {
                let is_staged = self.command.has_flag("--cached");
                let old = match ranges.first() {
                    Some(range) => commit(range.tip),
                    None if is_staged => Side::Commit(history()?.revision("HEAD")),
                    None => Side::Index,
                };
                return Some(vec![[old, if is_staged { Side::Index } else { Side::Disk }]]);
            }
            ("stash", []) => vec![*history()?.stashes.last()?],
            ("show" | "stash", [_, ..]) => ranges.iter().map(|range| range.tip).collect(),
            ("show", []) => vec![history()?.revision("HEAD")?],
            _ => self.logged(ranges, history()?)?,
        };
        let sides = |id| {
            let parents = history()?.commit(id)?.1.parents;
            // A merge has no patch of its own.
            (parents.len() < 2 || self.subcommand == "stash")
                .then(|| [Side::Commit(parents.first().copied()), commit(id)])
        };
        Some(commits.into_iter().filter_map(sides).collect())
    }

    fn logged(&self, ranges: &[Range], history: &History) -> Option<Vec<ObjectId>> {
        let mut tips: Vec<_> = ranges.iter().map(|range| range.tip).collect();
        tips.extend(history.revision("HEAD").filter(|_| ranges.is_empty()));
        if self.command.has_flag("--all") {
            tips.extend(history.all_refs().into_iter().map(|(_, id)| id));
        }
        let bases: Vec<_> = ranges.iter().filter_map(|range| range.base).collect();
        let command = self.command;
        let short = command.flags.iter().filter_map(|flag| command.argv[flag.at].strip_prefix('-'));
        let count = command.values_of("-n").chain(short).find_map(Text::parse::<usize>);
        // With paths or a filter, it counts only the commits that it shows.
        let is_filtered = command.arguments().len() > ranges.len()
            || ["-S", "-G", "--grep", "--author"].iter().any(|flag| command.has_flag(flag));
        let count = count.filter(|_| !is_filtered).map_or(MAX_COMMITS, |it| it.min(MAX_COMMITS));
        history.newest(&tips, &bases, count)
    }
}

/// A commit, or those between two.
struct Range {
    base: Option<ObjectId>,
    tip: ObjectId,
}

impl Range {
    fn of(word: &str, repository: &Repository, world: &World) -> Option<Self> {
        let find = |name: &str| {
            repository.history(world)?.revision(if name.is_empty() { "HEAD" } else { name })
        };
        Some(match word.split_once("...").or_else(|| word.split_once("..")) {
            Some((base, tip)) if word != ".." => Self { base: Some(find(base)?), tip: find(tip)? },
            _ => Self { base: None, tip: find(word)? },
        })
    }
}

fn matching(mut lines: Vec<Marked>, search: &Lines) -> Vec<Marked> {
    let is_shown = |line: &Marked| search.shows_any(line.text());
    if !(search.has_context && lines.iter().any(is_shown)) {
        lines.retain(is_shown);
    }
    lines
}

/// The lines of a unified diff.
fn patch([old, new]: [Vec<Marked>; 2]) -> Vec<Marked> {
    if old.iter().chain(&new).all(|line| line.worst() < Exposure::Secret) {
        return Vec::new();
    }
    let [old_texts, new_texts] =
        [&old, &new].map(|it| it.iter().map(Marked::text).collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts);
    let steps = similar::group_diff_ops(steps, CONTEXT_LINES).concat();
    let line = |change: similar::Change<_>| {
        let (sign, line) = match change.tag() {
            ChangeTag::Delete => ("-", &old[change.old_index()?]),
            ChangeTag::Insert => ("+", &new[change.new_index()?]),
            ChangeTag::Equal => (" ", &new[change.new_index()?]),
        };
        Some(Marked::joined([Marked::new(sign, Exposure::Plain), line.clone()], ""))
    };
    steps
        .iter()
        .flat_map(|step| step.iter_changes(&old_texts, &new_texts))
        .filter_map(line)
        .collect()
}
