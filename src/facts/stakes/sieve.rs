//! Whether a `find` would act on a file, as far as the file's path tells.

use std::rc::Rc;

use foldhash::HashSet;
use gix_glob::wildmatch::Mode;
use regex_lite::{Regex, RegexBuilder};

use crate::path;
use crate::program::find_arguments;
use crate::syntax::find::{self, Expression};
use crate::trace::{Command, MAX_DEPTH};
use crate::value::TextBuf;
use crate::world::World;
use crate::world::search::{Syntax, translate};

pub struct Sieve {
    /// Each as it is typed, and as it is on disk.
    starts: Vec<(String, String)>,
    test: Test,
    max_depth: usize,
}

enum Test {
    And(Vec<Self>),
    Not(Box<Self>),
    Name(String, Mode),
    Path(String, Mode),
    Regex(Regex),
    Among(Rc<HashSet<String>>),
    IsFolder(bool),
    /// The same for every file with content, and for every folder above one. `None` if it depends.
    Always(Option<bool>),
    Prune,
    /// With whether it can take a folder's files too.
    Act(bool),
}

/// A file, or a folder above it, that find comes to.
struct Visit<'a> {
    path: &'a str,
    is_folder: bool,
    may_act: bool,
    is_pruned: bool,
}

impl Sieve {
    /// For the files directly in a folder.
    pub fn top_of(folder: &str) -> Self {
        Self { starts: vec![(".".into(), folder.into())], test: Test::Act(false), max_depth: 1 }
    }

    /// For what is at or beneath these paths, which are all in `top`.
    pub fn among(paths: Rc<HashSet<String>>, top: &str) -> Self {
        let test = Test::And(vec![Test::Among(paths), Test::Act(true)]);
        Self { starts: vec![(top.into(), top.into())], test, max_depth: usize::MAX }
    }

    /// `None` if its actions may be about other files than those that it finds.
    pub fn of(command: &Command<'_>, cwd: &str, world: &World) -> Option<Self> {
        let words = &*find_arguments(command);
        words.iter().all(|word| word.is_known()).then_some(())?;
        let has = |names: &[&str]| words.iter().any(|word| word.is_any_of(names));
        let (starts, rest) = find::split(words);
        let start = |typed: &TextBuf| {
            let typed = typed.known()?.into_owned();
            Some((typed.clone(), world.resolve(&path::absolute(cwd, &typed))))
        };
        let is_extended = has(&["-E", "posix-extended", "posix-egrep", "egrep"]);
        let mut builder =
            Builder { is_extended, prunes: !has(&["-delete", "-depth", "-d"]), acts: false };
        let test = builder.test(&find::parse(rest, MAX_DEPTH).ok()?)?;
        let depth = words.windows(2).rfind(|pair| pair[0] == "-maxdepth");
        (!has(&["-L", "-follow"])).then_some(Self {
            starts: starts.iter().map(start).collect::<Option<_>>()?,
            test: if builder.acts { test } else { Test::And(vec![test, Test::Act(true)]) },
            max_depth: depth.and_then(|pair| pair[1].parse()).unwrap_or(usize::MAX),
        })
    }

    pub fn may_take(&self, file: &str) -> bool {
        let mut under = self
            .starts
            .iter()
            .filter_map(|(typed, real)| Some((typed, path::below(real, file)?)))
            .peekable();
        under.peek().is_none() || under.any(|(typed, rest)| self.reaches(typed, rest))
    }

    fn reaches(&self, start: &str, rest: &str) -> bool {
        let (mut path, mut names) = (start.to_owned(), path::components(rest));
        for _ in 0..=self.max_depth {
            let next = names.next();
            let mut visit =
                Visit { path: &path, is_folder: next.is_some(), may_act: false, is_pruned: false };
            self.test.run(&mut visit, true);
            match next {
                Some(name) if !visit.may_act && !visit.is_pruned => path = path::join(&path, name),
                _ => return visit.may_act,
            }
        }
        false
    }
}

impl Test {
    /// `is_sure` says whether find certainly gets as far as this test.
    fn run(&self, visit: &mut Visit<'_>, is_sure: bool) -> Option<bool> {
        let fits =
            |glob: &str, text: &str, mode| gix_glob::wildmatch(glob.into(), text.into(), mode);
        match self {
            Self::And(parts) => {
                let mut all = Some(true);
                for part in parts {
                    match part.run(visit, is_sure && all.is_some()) {
                        Some(false) => return Some(false),
                        holds => all = all.and(holds),
                    }
                }
                all
            }
            Self::Not(inner) => inner.run(visit, is_sure).map(|holds| !holds),
            Self::Name(glob, mode) => {
                Some(fits(glob, path::file_name(visit.path.trim_end_matches('/')), *mode))
            }
            Self::Path(glob, mode) => Some(fits(glob, visit.path, *mode)),
            Self::Regex(regex) => Some(regex.is_match(visit.path)),
            Self::Among(paths) => Some(paths.contains(visit.path)),
            Self::IsFolder(wanted) => Some(visit.is_folder == *wanted),
            Self::Always(holds) => *holds,
            Self::Prune => {
                visit.is_pruned |= is_sure;
                Some(true)
            }
            Self::Act(takes_folders) => {
                visit.may_act |= *takes_folders || !visit.is_folder;
                None
            }
        }
    }
}

struct Builder {
    is_extended: bool,
    prunes: bool,
    acts: bool,
}

impl Builder {
    fn all(&mut self, parts: &[Expression<'_>]) -> Option<Vec<Test>> {
        parts.iter().map(|part| self.test(part)).collect()
    }

    fn test(&mut self, expression: &Expression<'_>) -> Option<Test> {
        let not = |test| Test::Not(Box::new(test));
        Some(match expression {
            Expression::And(parts) => Test::And(self.all(parts)?),
            Expression::Or(parts) => {
                not(Test::And(self.all(parts)?.into_iter().map(not).collect()))
            }
            Expression::List(parts) if parts.len() == 1 => self.test(&parts[0])?,
            Expression::Not(inner) => not(self.test(inner)?),
            Expression::Test { words, .. } => self.primary(words).unwrap_or(Test::Always(None)),
            Expression::Prune if self.prunes => Test::Prune,
            Expression::Prune => Test::Always(Some(true)),
            Expression::Delete => self.act(false),
            Expression::Exec { template, .. } => {
                let is_plain = |word: &TextBuf| word == "{}" || word.starts_with('-');
                template.iter().skip(1).all(is_plain).then(|| self.act(true))?
            }
            Expression::Print(_) | Expression::Describe | Expression::WriteTo(_) => self.act(true),
            Expression::List(_) => return None,
        })
    }

    fn act(&mut self, takes_folders: bool) -> Test {
        self.acts = true;
        Test::Act(takes_folders)
    }

    /// `words` start with a test's name.
    fn primary(&self, words: &[TextBuf]) -> Option<Test> {
        let name = words.first()?.marked();
        let value = words.get(1).and_then(|word| word.known()).unwrap_or_default().into_owned();
        let mode = if name.starts_with("-i") { Mode::IGNORE_CASE } else { Mode::empty() };
        Some(match (name, value.as_str()) {
            ("-name" | "-iname", _) => Test::Name(value, mode),
            ("-path" | "-ipath" | "-wholename" | "-iwholename", _) => Test::Path(value, mode),
            ("-regex" | "-iregex", _) => {
                // GNU's own syntax differs from POSIX's basic one in these.
                (self.is_extended || !value.contains(['+', '?', '{'])).then_some(())?;
                let regex = translate(
                    &value,
                    if self.is_extended { Syntax::Extended } else { Syntax::Basic },
                );
                let mut builder = RegexBuilder::new(&format!("^(?s:{})$", regex.source));
                let built = builder.case_insensitive(name == "-iregex").build().ok();
                Test::Regex(built.filter(|_| regex.is_exact)?)
            }
            ("-type", "f" | "d") => Test::IsFolder(value == "d"),
            ("-empty", _) | ("-size", "0") | ("-type" | "-xtype", "l") => Test::Always(Some(false)),
            // These are options, or the value of the test before.
            ("-a" | "-and" | "-maxdepth" | "-depth" | "-xdev" | "-regextype", _) => {
                Test::Always(Some(true))
            }
            _ => Test::Always((!name.starts_with('-')).then_some(true)),
        })
    }
}
