//! One run of a program.

use std::rc::Rc;

use foldhash::HashSet;

use super::interpreter::Interpreter;
use super::{arguments, code, effect, embedded, find, git, output, readings, select, xargs};
use crate::catalog::kind::{OpaqueKind, Sink};
use crate::catalog::spec::{Grammar, Output};
use crate::trace::{
    Command, Context, Effect, Environment, Limited, Origin, Stream, Trace, Tracing,
};
use crate::value::{Kind, Node, Text, TextBuf};

/// A program, while its effects are worked out.
pub(super) struct Run<'a, 't> {
    pub trace: &'t mut Trace<'a>,
    pub interpreter: &'t dyn Interpreter<'a>,
    pub command: Rc<Command<'a>>,
    pub node: Node,
    pub origin: Origin<'a>,
    /// What it was started with.
    pub outer: &'t Environment,
    /// What a command that it wraps would start with.
    pub environment: Environment,
    pub context: Context<'a>,
    pub found: Found,
}

/// What the effects so far say about a run.
#[derive(Default)]
pub(super) struct Found {
    /// Values that it only logs in with.
    pub logins: Vec<TextBuf>,
    pub files_read: Vec<TextBuf>,
    pub output: Option<Output>,
    /// Another command takes over its input and output.
    pub delegates: bool,
    /// Its operand names a task, and so no program.
    pub runs_task: bool,
    pub fetches: bool,
    pub writes: bool,
    pub switches_to: Option<TextBuf>,
}

impl<'a> Tracing<'a> for Run<'a, '_> {
    fn trace(&mut self) -> &mut Trace<'a> {
        self.trace
    }
}

/// Starts a program, as `execvp` would.
pub fn start<'a>(
    trace: &mut Trace<'a>,
    interpreter: &dyn Interpreter<'a>,
    argv: Vec<TextBuf>,
    environment: &Environment,
    context: &Context<'a>,
) -> Limited<()> {
    if argv.is_empty() {
        return Ok(());
    }
    let command = arguments::command(trace, argv, context)?;
    trace.nested(|trace| run(trace, interpreter, &command, environment, context)).map(drop)
}

/// Adds a command's actions, and gives the environment that follows if it succeeds.
pub fn run<'a>(
    trace: &mut Trace<'a>,
    interpreter: &dyn Interpreter<'a>,
    command: &Rc<Command<'a>>,
    environment: &Environment,
    context: &Context<'a>,
) -> Limited<Environment> {
    let is_settings =
        |word: &TextBuf| word.has(Kind::Settings) && word.is_wholly_unknown() && !word.is_wild();
    if command.argv.iter().all(is_settings) {
        return Ok(environment.clone());
    }
    // `${CC:-cc}` names the program that the environment has, or else the default.
    if let Some((name, default)) = trace.unknowns().defaulted_variable(&command.argv[0]) {
        let value = trace
            .world()
            .var(&name)
            .filter(|value| !value.is_empty())
            .map_or(default, TextBuf::from);
        let argv =
            value.split_whitespace().map(Text::to_owned).chain(command.argv[1..].iter().cloned());
        start(trace, interpreter, argv.collect(), environment, context)?;
        return Ok(environment.clone());
    }
    let others = readings::others(trace, command, &environment.variables, context)?;
    let mut first = Run::new(trace, interpreter, command, environment, context);
    first.take_effect()?;
    if others.is_cut_short {
        first.opaque(OpaqueKind::Code)?;
    }
    let after = first.environment_after();
    for other in &others.commands {
        trace.branch(|trace| {
            Run::new(trace, interpreter, other, environment, context).take_effect()
        })?;
    }
    Ok(after)
}

/// Adds the `run` action of a command whose effects the caller works out.
pub fn announce<'a>(
    trace: &mut Trace<'a>,
    command: &Rc<Command<'a>>,
    environment: &Environment,
    context: &Context<'a>,
) -> Limited<Origin<'a>> {
    let (node, origin) = origin_of(trace, command, environment, context);
    command.argv.iter().for_each(|word| trace.flows_mut().absorb(node, word));
    trace.add(Effect::Run(command.clone()), &origin)?;
    Ok(origin)
}

fn origin_of<'a>(
    trace: &mut Trace<'a>,
    command: &Rc<Command<'a>>,
    environment: &Environment,
    context: &Context<'a>,
) -> (Node, Origin<'a>) {
    let node = trace.flows_mut().add(Some(command.clone()));
    let origin = trace.origin(environment, context);
    (node, Origin { command: Some(command.clone()), node: Some(node), ..origin })
}

fn is_computed(command: &Command<'_>) -> bool {
    let name = &command.argv[0];
    // A path to a temporary file is no mystery.
    command.program.is_wild() || (!name.is_known() && !name.contains('/'))
}

/// A text from its first unknown part on.
fn unknown_end(text: &Text) -> &Text {
    &text[text.known_start().len()..]
}

impl<'a, 't> Run<'a, 't> {
    fn new(
        trace: &'t mut Trace<'a>,
        interpreter: &'t dyn Interpreter<'a>,
        command: &Rc<Command<'a>>,
        outer: &'t Environment,
        context: &Context<'a>,
    ) -> Self {
        let (node, origin) = origin_of(trace, command, outer, context);
        let context = Context { wrapper: Some(command.clone()), ..context.clone() };
        let (command, environment, found) = (command.clone(), outer.clone(), Found::default());
        Self { trace, interpreter, command, node, origin, outer, environment, context, found }
    }

    fn take_effect(&mut self) -> Limited<()> {
        let command = self.command.clone();
        let stdin = self.context.stdin.as_deref();
        let mut effects =
            select::applicable(&command, &self.environment.variables, stdin.is_some());
        embedded::extract(self.trace, &mut effects, stdin)?;
        effect::prepare(self, &effects)?;
        self.trace.add(Effect::Run(command.clone()), &self.origin)?;
        if is_computed(&command) {
            self.opaque(OpaqueKind::Program)?;
        }
        code::run_file(self)?;
        effects.iter().try_for_each(|chosen| effect::apply(self, chosen))?;
        match command.grammar() {
            Some(Grammar::Find | Grammar::Fd) => find::run(self)?,
            Some(Grammar::Xargs) => xargs::xargs(self)?,
            Some(Grammar::Parallel) => xargs::parallel(self)?,
            Some(Grammar::Git) => git::alias(self)?,
            Some(Grammar::Grep | Grammar::Ripgrep) | None => {}
        }
        self.take_input()?;
        output::give(self)
    }

    fn environment_after(self) -> Environment {
        let mut after = self.outer.clone();
        if let Some((branch, cwd)) = self.found.switches_to.zip(self.environment.cwd.known()) {
            after.branch = Some((self.trace.world().project_root(&cwd), branch).into());
        }
        after
    }

    /// Links the data in its arguments and on its standard input to the command.
    fn take_input(&mut self) -> Limited<()> {
        let (found, flows, node) = (&self.found, self.trace.flows_mut(), self.node);
        let shows_arguments = found.fetches
            || matches!(found.output, Some(Output::Echo | Output::Printf | Output::Arguments));
        let logins: HashSet<_> = found.logins.iter().map(|login| unknown_end(login)).collect();
        for word in self.command.argv.iter().filter(|word| !word.is_known()) {
            if !logins.contains(unknown_end(word))
                && (shows_arguments || word.starts_with("/dev/fd/"))
            {
                flows.relay(node, word);
                flows.note_variables(node, word);
                continue;
            }
            flows.absorb(node, word);
            if !found.delegates {
                flows.deliver(word, Sink::Login);
            }
        }
        let Some(stdin) = self.context.stdin.as_deref() else { return Ok(()) };
        let is_ignored = matches!(found.output, Some(Output::Echo | Output::Printf));
        if found.logins.iter().any(|login| login == "-") {
            flows.absorb(node, stdin);
            flows.deliver(stdin, Sink::Login);
        } else if found.fetches || !(found.delegates || is_ignored) {
            flows.relay(node, stdin);
            flows.note_variables(node, &stdin.text);
        } else {
            flows.absorb(node, stdin);
        }
        self.trace.spend(stdin.makers.len() * 16 + stdin.text.len() / 16)
    }

    /// Starts a command that this one wraps.
    pub fn start(
        &mut self,
        argv: Vec<TextBuf>,
        environment: &Environment,
        context: &Context<'a>,
    ) -> Limited<()> {
        start(self.trace, self.interpreter, argv, environment, context)
    }

    pub fn opaque(&mut self, kind: OpaqueKind) -> Limited<()> {
        self.trace.opaque(kind, &Text::new(&self.command.shown()), &self.origin)
    }

    pub fn contact(&mut self, url: &Text) -> Limited<()> {
        self.found.fetches = true;
        self.trace.fetch(url, &self.origin)
    }

    pub fn real_path(&self, path: &Text) -> TextBuf {
        self.trace.files().real_path(path, &self.origin.place)
    }

    /// Output that can't be known.
    pub fn unknown_output(&self, kind: Kind, node: Node) -> Stream {
        let label = format!("$({})", self.command.show(&self.command.program));
        Stream::of(self.trace.unknowns().output_of(kind, node, &label))
    }
}
