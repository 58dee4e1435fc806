//! The trace of one call, while it is taken apart.

use std::rc::Rc;

use super::action::{Action, Actions, Change, Effect, Order, Origin, Place};
use super::budget::{Budget, Limited, STEP_WORK};
use super::context::Context;
use super::environment::Environment;
use super::files::Files;
use super::flow::{Flows, Stream};
use super::frame::Frame;
use crate::catalog::Catalogs;
use crate::catalog::kind::Sink;
use crate::value::{Text, TextBuf, Unknowns};
use crate::words::listed;
use crate::words::windows::FOLDER_VARIABLES;
use crate::world::World;

/// Whether a rule may object to reading a file, given its folder and its name.
pub type Watched<'w> = Rc<dyn Fn(&str, &str) -> bool + 'w>;

/// What a call is read against.
pub struct Setting<'a> {
    pub world: &'a World,
    pub catalogs: Catalogs<'a>,
    pub watched: Watched<'a>,
    /// The current branch, if the call gives it.
    pub branch: Option<&'a str>,
}

pub struct Trace<'a> {
    setting: Setting<'a>,
    unknowns: Rc<Unknowns>,
    pub(super) found: Actions<'a>,
    files: Files<'a>,
    pub(super) budget: Budget,
    pub(super) frames: Vec<Frame>,
    /// Output that is being collected, innermost last. With none, output goes to the screen.
    pub(super) captures: Vec<Capture>,
    /// How many constructs around this point may or may not reach it.
    pub(super) branching: usize,
}

pub(super) struct Capture {
    pub stream: Stream,
    /// How many open branches there were when it began.
    pub branching: usize,
    pub is_certain: bool,
}

impl<'a> Trace<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let unknowns = Rc::new(Unknowns::default());
        let (list, gaps, assignments, products, frames, captures) = Default::default();
        let found =
            Actions { list, flows: Flows::new(unknowns.clone()), gaps, assignments, products };
        let (files, budget) = (Files::new(setting.world), Budget::new());
        Self { setting, unknowns, found, files, budget, frames, captures, branching: 0 }
    }

    pub fn finish(self) -> Actions<'a> {
        self.found
    }

    pub fn world(&self) -> &'a World {
        self.setting.world
    }

    pub fn catalogs(&self) -> &Catalogs<'a> {
        &self.setting.catalogs
    }

    pub fn watched(&self) -> &Watched<'a> {
        &self.setting.watched
    }

    pub fn unknowns(&self) -> &Rc<Unknowns> {
        &self.unknowns
    }

    pub fn actions(&self) -> &[Action<'a>] {
        &self.found.list
    }

    pub fn flows(&self) -> &Flows<'a> {
        &self.found.flows
    }

    pub fn flows_mut(&mut self) -> &mut Flows<'a> {
        &mut self.found.flows
    }

    pub fn files(&self) -> &Files<'a> {
        &self.files
    }

    pub fn files_mut(&mut self) -> &mut Files<'a> {
        &mut self.files
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub fn is_capturing(&self) -> bool {
        !self.captures.is_empty()
    }

    pub fn spend(&mut self, work: usize) -> Limited<()> {
        self.budget.spend(work)
    }

    pub fn work_left(&self) -> usize {
        self.budget.work_left
    }

    /// Whether it is time to trade exactness for work.
    pub fn is_short_of_work(&self) -> bool {
        self.budget.is_half_spent()
    }

    pub fn depth(&self) -> usize {
        self.budget.depth
    }

    pub fn origin(&self, environment: &Environment, context: &Context<'a>) -> Origin<'a> {
        let is_here = |root: &str| {
            environment.cwd.known().is_some_and(|cwd| self.world().project_root(&cwd) == root)
        };
        let switched = environment.branch.as_deref().filter(|(root, _)| is_here(root));
        let branch = switched.map(|(_, branch)| branch.clone());
        let branch = branch.or_else(|| self.setting.branch.map(TextBuf::from));
        let place = Place {
            cwd: environment.cwd.clone(),
            variables: environment.variables.clone(),
            branches: branch.map(|branch| [branch].into()),
            is_remote: context.is_remote,
            source: context.source.clone(),
            certainty: context.certainty,
            unknowns: self.unknowns.clone(),
        };
        let command = context.wrapper.clone();
        Origin { command, place, content: None, change: Change::Unspecified, node: None }
    }

    /// The origin, with a node whose data ends in `sink`.
    pub fn toward(&mut self, sink: Sink, origin: &Origin<'a>) -> Origin<'a> {
        let node = self.flows_mut().add(None);
        self.flows_mut().deliver(&node, sink);
        origin.at_node(node)
    }

    /// The value that a variable has where the call hasn't set it.
    pub fn inherited(&self, name: &str, environment: &Environment) -> TextBuf {
        let world = self.world();
        let user = || crate::path::file_name(world.home()).to_owned();
        match name {
            "HOME" | "USERPROFILE" => world.home().into(),
            "PWD" => (*environment.cwd).clone(),
            // On macOS it ends in a slash, and scripts count on that.
            "TMPDIR" if world.var(name).is_some_and(|folder| folder.ends_with('/')) => {
                crate::path::join(&world.temp_dir(), "").into()
            }
            "TMPDIR" | "TEMP" | "TMP" => world.temp_dir().into(),
            "USER" | "LOGNAME" | "USERNAME" => world.var("USER").unwrap_or_else(user).into(),
            _ => {
                let is_folder = cfg!(windows) && listed(FOLDER_VARIABLES, name);
                let folder = is_folder.then(|| world.folder_var(name)).flatten();
                folder.map_or_else(|| self.unknowns.variable(name), TextBuf::from)
            }
        }
    }

    pub fn add(&mut self, effect: Effect<'a>, origin: &Origin<'a>) -> Limited<()> {
        self.spend(STEP_WORK)?;
        let Origin { command, place, content, change, node } = origin.clone();
        let order = Order { branches: self.branching, overlaps: (0, 0), guards_until: 0 };
        self.found.list.push(Action { effect, command, place, content, change, node, order });
        Ok(())
    }

    /// The actions from `later` on begin along with those from `start` up to there. It gives the
    /// place after them.
    pub fn overlap(&mut self, start: usize, later: usize) -> usize {
        for action in self.found.list[later..].iter_mut().filter(|_| start < later) {
            action.order.overlaps = match action.order.overlaps {
                (0, 0) => (start, later),
                (own, end) => (if own == later { start } else { own }, end),
            };
        }
        self.found.list.len()
    }

    /// The actions from `later` on happen only if the command just before them succeeds.
    pub fn guard(&mut self, later: usize) {
        let end = self.found.list.len();
        if let Some(action) = self.found.list[..later].last_mut() {
            action.order.guards_until = end;
        }
    }

    /// The actions from `later` on happen only if there is no file at this path, so the first to
    /// write one there destroys nothing.
    pub fn assume_absent(&mut self, path: &Text, later: usize) {
        for action in &mut self.found.list[later..] {
            if let Effect::Write(target) = &mut action.effect
                && *target.written == *path
            {
                (target.exists, action.change) = (Some(false), Change::Unspecified);
                return;
            }
        }
    }

    pub fn note_products(&mut self, files: &[String]) {
        self.found.products.extend(files.iter().cloned());
    }

    /// Keeps a value for redaction, which must know a secret wherever it flows.
    pub fn note_assignment(&mut self, name: &str, value: &Text) {
        self.found.assignments.push((name.into(), value.to_owned()));
    }

    /// Standard output. Under a branch it may or may not be printed, so the whole becomes unknown.
    pub fn print(&mut self, output: &Stream) -> Limited<()> {
        self.spend(output.weight())?;
        match self.captures.last_mut() {
            Some(capture) => {
                capture.is_certain &= capture.branching == self.branching;
                capture.stream.append(output);
            }
            None => self.found.flows.deliver(output, Sink::Screen),
        }
        Ok(())
    }
}
