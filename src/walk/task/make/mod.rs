//! GNU make: reads the makefiles, then follows the goals.

mod expand;
mod function;
mod goal;
mod read;
mod variable;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use self::variable::{Origin, Variables};
use super::blank;
use super::planner::{Planned, Planner, TaskContext};
use crate::path;
use crate::syntax::make::Assignment;
use crate::words::tasks::MAKEFILES;

#[derive(Clone, Default)]
struct Place {
    file: Rc<str>,
    line: usize,
}

#[derive(Clone)]
struct MakeRule {
    /// With `%`, if it is a pattern rule or a static one.
    patterns: Vec<String>,
    prerequisites: Vec<String>,
    order_only: Vec<String>,
    is_double_colon: bool,
    recipe: Vec<(Place, String)>,
}

struct Make<'p, 'a> {
    planner: &'p mut Planner<'a>,
    variables: Variables,
    rules: Vec<MakeRule>,
    /// The places in `rules` of those that name each target, and of the pattern rules.
    explicit: HashMap<String, Vec<usize>>,
    implicit: Vec<usize>,
    /// Assignments that hold for a target or a pattern.
    scoped: Vec<(String, Assignment)>,
    phony: HashSet<String>,
    /// Each target that has been followed, and whether it would be made.
    remade: HashMap<String, bool>,
    place: Place,
    /// Something wasn't read, so a variable that seems unset may have a value.
    is_partial: bool,
    is_dry_run: bool,
    trusts_times: bool,
}

pub fn plan(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    // A make that another one started gets its flags and variables this way.
    let inherited = (request.assigned)("MAKEFLAGS").and_then(|flags| shlex::split(&flags));
    let inherited = inherited.unwrap_or_default();
    let is_dry_run = ["-n", "-q", "-t"].iter().any(|flag| request.has(flag))
        || inherited.first().is_some_and(|letters| letters == "n");
    let (rules, explicit, implicit, scoped, phony, remade) = Default::default();
    let mut make = Make {
        planner,
        variables: Variables::default(),
        rules,
        explicit,
        implicit,
        scoped,
        phony,
        remade,
        place: Place { file: request.folder.into(), line: 1 },
        is_partial: false,
        is_dry_run,
        trusts_times: request.is_untouched && !["-B", "-W"].iter().any(|flag| request.has(flag)),
    };
    let is_assignment = |word: &&String| word.contains('=');
    let given: Vec<_> = inherited.iter().chain(request.words).filter(is_assignment).collect();
    // As in `-j 4`, where the value is optional.
    let is_count =
        |word: &str| word.parse::<f32>().is_ok() && (request.has("-j") || request.has("-l"));
    let is_goal = |word: &&String| {
        !is_assignment(word) && !is_count(word) && (blank::is_known(word) || !request.has("-j"))
    };
    let goals: Vec<_> = request.words.iter().filter(is_goal).cloned().collect();
    make.take_command_line(&given, &goals)?;
    make.read_makefiles()?;
    make.note_products();
    make.make_goals(&goals)
}

impl Make<'_, '_> {
    fn take_command_line(&mut self, assignments: &[&String], goals: &[String]) -> Planned {
        let mut flags = vec![if self.is_dry_run { "n" } else { "" }];
        flags.extend(assignments.iter().map(|word| word.as_str()));
        let flags = shlex::try_join(flags).unwrap_or_default();
        self.variables.define("MAKEFLAGS", flags, Origin::CommandLine);
        self.variables.define("MAKECMDGOALS", goals.join(" "), Origin::File);
        self.variables.define("CURDIR", self.planner.request.folder.to_owned(), Origin::File);
        assignments.iter().try_for_each(|word| self.assign_word(word))
    }

    fn read_makefiles(&mut self) -> Planned {
        let request = self.planner.request;
        for text in (request.flag)("--eval") {
            self.read(&text)?;
        }
        let mut files = (request.flag)("--file");
        if files.is_empty() {
            let found = self.planner.first_text([request.folder], MAKEFILES)?;
            return found
                .map_or(Ok(()), |(file, text)| self.read_file(path::file_name(&file), &text));
        }
        for name in files.drain(..) {
            let file = if name == "-" { name.clone() } else { self.path(&name) };
            match self.planner.text(&file)? {
                Some(text) => self.read_file(&name, &text)?,
                None => self.give_up(&format!("{name} isn't there yet")),
            }
        }
        Ok(())
    }

    fn path(&self, name: &str) -> String {
        let request = self.planner.request;
        path::absolute(request.folder, &path::expand_home(name, request.world.home()))
    }

    fn setting(&self) -> TaskContext {
        TaskContext {
            file: self.place.file.to_string(),
            line: self.place.line,
            folder: self.planner.request.folder.to_owned(),
            ..TaskContext::default()
        }
    }

    fn give_up(&mut self, cause: &str) {
        self.is_partial = true;
        self.planner.unread(&format!("{}:{}", self.place.file, self.place.line), cause);
    }
}

/// What `%` stands for, if the word fits the pattern.
fn stem<'w>(pattern: &str, word: &'w str) -> Option<&'w str> {
    match pattern.split_once('%') {
        Some((start, end)) => word.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == word).then_some(""),
    }
}

/// The names of targets in a text. To make, `./a` is `a`.
fn names(text: &str) -> Vec<String> {
    let name = |word: &str| {
        word.strip_prefix("./").filter(|rest| !rest.is_empty()).unwrap_or(word).to_owned()
    };
    text.split_whitespace().map(name).collect()
}
