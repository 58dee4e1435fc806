//! The state that is shared while one call is taken apart.

use std::borrow::Cow;
use std::rc::Rc;

use super::command::Command;
use super::files::{Files, Reach};
use super::flow::{Node, Stream};
use super::kind::{OpaqueKind, Sink};
use super::limit::{Limit, Limited, MAX_COMMAND_BYTES, MAX_WORK, Nesting, STEP_WORK};
use super::program::Catalogs;
use super::search::Watched;
use super::shell::Control;
use super::shell::state::State;
use super::{Action, Actions, Content, Effect, Place, Replaced, unknown};
use crate::call::{Call, Request};
use crate::path;
use crate::world::World;

pub fn analyze<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    catalogs: Catalogs<'a>,
    watched: Watched<'a>,
    world: &'a World,
) -> Limited<Actions<'a>> {
    let mut analyzer = Analyzer {
        world,
        catalogs,
        watched,
        branch: call.branch.as_deref(),
        actions: Actions::default(),
        files: Files::default(),
        control: Control::default(),
        captures: Vec::new(),
        depth: 0,
        work_left: MAX_WORK,
    };
    let state = State::new(&unknown::sanitize(&call.cwd));
    let context = Context::default();
    let origin = analyzer.origin(&state, &context);
    analyzer.add(Effect::Tool(&call.tool), &origin)?;
    for request in requests {
        analyzer.request(request, call, &state, &origin)?;
    }
    // A rule about the tool sees all that its input would add to files.
    let is_shell =
        requests.iter().any(|request| matches!(request, Request::Bash(_) | Request::PowerShell(_)));
    if let ([tool, rest @ ..], false) = (&mut analyzer.actions.list[..], is_shell) {
        tool.content =
            tool.content.take().or_else(|| rest.iter().find_map(|action| action.content.clone()));
    }
    analyzer.actions.flows.settle();
    analyzer.note_uploads()?;
    Ok(analyzer.actions)
}

pub struct Analyzer<'a> {
    pub world: &'a World,
    pub catalogs: Catalogs<'a>,
    pub watched: Watched<'a>,
    /// The current branch, if the call gives it.
    pub branch: Option<&'a str>,
    pub actions: Actions<'a>,
    pub files: Files,
    pub control: Control,
    /// Output that is being collected, innermost last. With none, output goes to the screen.
    captures: Vec<Capture>,
    pub depth: usize,
    pub work_left: usize,
}

struct Capture {
    stream: Stream,
    /// How many open branches there were when it began.
    branching: usize,
    is_certain: bool,
}

/// What a command inherits from the code around it.
#[derive(Clone, Default)]
pub struct Context<'a> {
    pub wrapper: Option<Rc<Command<'a>>>,
    pub stdin: Option<Rc<Stream>>,
    pub is_remote: bool,
    pub is_scripted: bool,
    /// Its status is being tested, so `set -e` doesn't apply.
    pub is_tested: bool,
}

/// What actions from one source have in common.
#[derive(Clone)]
pub struct Origin<'a> {
    pub command: Option<Rc<Command<'a>>>,
    pub place: Place,
    pub content: Option<Content<'a>>,
    pub replaces: Option<Replaced<'a>>,
    pub node: Option<Node>,
}

impl<'a> Origin<'a> {
    /// For another action from the same source.
    pub fn of(action: &Action<'a>) -> Self {
        let (command, place) = (action.command.clone(), action.place.clone());
        Self { command, place, content: None, replaces: None, node: action.node }
    }

    pub fn with_content(&self, text: impl Into<Cow<'a, str>>) -> Self {
        Self { content: Some(Rc::new(text.into())), ..self.clone() }
    }
}

impl Nesting for Analyzer<'_> {
    fn depth(&mut self) -> &mut usize {
        &mut self.depth
    }
}

impl<'a> Analyzer<'a> {
    fn request(
        &mut self,
        request: &Request<'a>,
        call: &'a Call,
        state: &State,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        match request {
            Request::Bash(code) | Request::PowerShell(code) if code.len() > MAX_COMMAND_BYTES => {
                Err(Limit::Length)
            }
            // Bash drops NUL bytes from what it reads.
            Request::Bash(code) => self.shell(
                &unknown::sanitize(code).replace('\0', ""),
                state.clone(),
                &Context::default(),
            ),
            Request::PowerShell(code) => {
                self.powershell(&unknown::sanitize(code), state, &Context::default())
            }
            Request::Read(path) => self.show(path, Reach::Itself, origin),
            Request::Search { path, glob, lines } => {
                self.search_tool(path, glob.unwrap_or_default(), *lines, origin)
            }
            Request::Write { path, content, replaced } => {
                let joined = |pieces: &[&'a str]| {
                    if let [only] = pieces { Cow::from(*only) } else { pieces.join("\n").into() }
                };
                let replaces = replaced
                    .as_ref()
                    .map_or(Replaced::File, |pieces| Replaced::Text(joined(pieces).into()));
                let origin =
                    Origin { replaces: Some(replaces), ..origin.with_content(joined(content)) };
                self.write(&self.tool_path(path), Reach::Itself, &origin)
            }
            Request::Delete(path) => self.delete(&self.tool_path(path), Reach::Itself, origin),
            Request::Move { from, .. } => self.delete(&self.tool_path(from), Reach::Whole, origin),
            Request::Fetch(url) => {
                let origin = self.toward(Sink::Screen, origin);
                self.fetch(&unknown::sanitize(url), &origin)
            }
            Request::Foreign { operation } => self.mcp(operation, &call.input, origin),
        }
    }

    /// A path from a tool's input, where only `~` is special.
    pub fn tool_path(&self, path: &str) -> String {
        path::expand_home(&path::portable(&unknown::sanitize(path.trim())), self.world.home())
            .into_owned()
    }

    pub fn toward(&mut self, sink: Sink, origin: &Origin<'a>) -> Origin<'a> {
        let node = self.actions.flows.add(None);
        self.actions.flows.deliver([node], sink);
        Origin { node: Some(node), ..origin.clone() }
    }

    /// A tool reads a file for the agent.
    pub fn show(&mut self, path: &str, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        let origin = self.toward(Sink::Screen, origin);
        self.read(&self.tool_path(path), reach, &origin)
    }

    pub fn origin(&self, state: &State, context: &Context<'a>) -> Origin<'a> {
        let is_here = |root: &str| self.world.project_root(&state.cwd) == root;
        let switched = state
            .branch
            .as_deref()
            .filter(|(root, _)| is_here(root))
            .map(|(_, branch)| branch.as_str());
        let place = Place {
            cwd: state.cwd.clone(),
            variables: state.variables.clone(),
            branches: switched.or(self.branch).map(|branch| [branch.to_owned()].into()),
            is_remote: context.is_remote,
            is_scripted: context.is_scripted,
        };
        Origin {
            command: context.wrapper.clone(),
            place,
            content: None,
            replaces: None,
            node: None,
        }
    }

    pub fn add(&mut self, effect: Effect<'a>, origin: &Origin<'a>) -> Limited<()> {
        self.spend(STEP_WORK)?;
        let Origin { command, place, content, replaces, node } = origin.clone();
        self.actions.list.push(Action { effect, command, place, content, replaces, node });
        Ok(())
    }

    pub fn opaque(&mut self, kind: OpaqueKind, text: &str, origin: &Origin<'a>) -> Limited<()> {
        const MAX_SHOWN: usize = 2000;
        self.add(
            Effect::Opaque(kind, text[..text.floor_char_boundary(MAX_SHOWN)].to_owned()),
            origin,
        )
    }

    pub fn spend(&mut self, work: usize) -> Limited<()> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Limit::Work)?;
        Ok(())
    }

    pub fn is_capturing(&self) -> bool {
        !self.captures.is_empty()
    }

    /// Collects what `walk` prints.
    pub fn capture<T>(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<(T, Stream)> {
        self.captures.push(Capture {
            stream: Stream::default(),
            branching: self.control.branching,
            is_certain: true,
        });
        let result = walk(self);
        let mut stream = Stream::default();
        if let Some(capture) = self.captures.pop() {
            stream = capture.stream;
            if !capture.is_certain {
                stream.forget();
            }
        }
        Ok((result?, stream))
    }

    /// Standard output. Under a branch it may or may not be printed, so the whole becomes unknown.
    pub fn print(&mut self, output: &Stream) -> Limited<()> {
        self.spend(output.text.len() + output.makers.len() * 16)?;
        match self.captures.last_mut() {
            Some(capture) => {
                capture.is_certain &= capture.branching == self.control.branching;
                capture.stream.append(output);
            }
            None => self.actions.flows.deliver(output.sources(), Sink::Screen),
        }
        Ok(())
    }
}
