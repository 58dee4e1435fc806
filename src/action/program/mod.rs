//! What a program does, by the descriptions under `policies/programs/`.

mod catalog;
mod code;
mod effect;
mod embedded;
mod find;
mod git;
mod grep;
mod output;
mod patch;
mod select;
pub mod spec;
mod task;
mod transfer;
mod wrap;
mod xargs;

use std::rc::Rc;

pub use self::catalog::Catalogs;
pub use self::output::printf;
use self::spec::{Grammar, Output};
use super::Effect;
use super::analyzer::{Analyzer, Context, Origin};
use super::command::{Command, program_name};
use super::flow::{Node, Stream};
use super::kind::{OpaqueKind, Sink};
use super::limit::{Limited, STEP_WORK, WORD_WORK};
use super::shell::state::{Outcome, State};
use super::unknown::{self, Hole};

/// Words as shell code that gives them back unchanged.
pub fn quoted(words: &[String]) -> String {
    words
        .iter()
        .map(|word| format!("'{}'", word.replace('\'', r"'\''")))
        .collect::<Vec<_>>()
        .join(" ")
}

fn is_computed(command: &Command<'_>) -> bool {
    let name = &command.argv[0];
    // A path to a temporary file is no mystery. zsh looks `=name` up in PATH.
    unknown::is_wild(&command.program)
        || (!unknown::is_known(name) && !name.contains('/'))
        || (name.starts_with('=') && name.contains(char::is_alphabetic))
}

/// One run of a program, while its effects are worked out.
struct Run<'a> {
    command: Rc<Command<'a>>,
    node: Node,
    origin: Origin<'a>,
    /// The working folder before any `chdir`.
    outer_cwd: Rc<str>,
    /// What a command that it wraps would start with.
    state: State,
    context: Context<'a>,
    /// Values that it only logs in with.
    logins: Vec<String>,
    files_read: Vec<String>,
    output: Option<Output>,
    /// Whether another command takes over its input and output.
    delegates: bool,
    /// Whether its operand names a script, so that it doesn't name a program.
    found_task: bool,
    fetches: bool,
    writes: bool,
    switches_to: Option<String>,
}

impl<'a> Analyzer<'a> {
    /// `argv` is not empty.
    pub fn command(
        &mut self,
        argv: Vec<String>,
        context: &Context<'a>,
    ) -> Limited<Rc<Command<'a>>> {
        self.spend(STEP_WORK + argv.iter().map(|word| word.len() * 2 + WORD_WORK).sum::<usize>())?;
        let program = program_name(&argv[0]);
        let spec = self.catalogs.find(&program);
        let command = Command::new(program, argv, spec, context.wrapper.clone(), self.world.home());
        self.spend(command.flags.len() * WORD_WORK * 2)?;
        Ok(Rc::new(command))
    }

    fn origin_of(
        &mut self,
        command: &Rc<Command<'a>>,
        state: &State,
        context: &Context<'a>,
    ) -> (Node, Origin<'a>) {
        let node = self.actions.flows.add(Some(command.clone()));
        (
            node,
            Origin {
                command: Some(command.clone()),
                node: Some(node),
                ..self.origin(state, context)
            },
        )
    }

    /// Adds the `run` action of a command whose effects the caller works out.
    pub fn announce(
        &mut self,
        command: &Rc<Command<'a>>,
        state: &State,
        context: &Context<'a>,
    ) -> Limited<Origin<'a>> {
        let (node, origin) = self.origin_of(command, state, context);
        self.actions.flows.absorb(
            node,
            command.argv.iter().flat_map(|word| unknown::nodes(word)),
            None,
        );
        self.add(Effect::Run(command.clone()), &origin)?;
        Ok(origin)
    }

    pub fn program(
        &mut self,
        command: &Rc<Command<'a>>,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let is_settings = |word: &String| {
            Hole::Settings.is_in(word)
                && unknown::is_wholly_unknown(word)
                && !unknown::is_wild(word)
        };
        if command.argv.iter().all(is_settings) {
            return Ok(Outcome::either(state));
        }
        let (node, origin) = self.origin_of(command, &state, context);
        let mut run = Run {
            command: command.clone(),
            node,
            origin,
            outer_cwd: state.cwd.clone(),
            state: state.clone(),
            context: Context { wrapper: Some(command.clone()), ..context.clone() },
            logins: Vec::new(),
            files_read: Vec::new(),
            output: None,
            delegates: false,
            found_task: false,
            fetches: false,
            writes: false,
            switches_to: None,
        };
        let mut effects = select::applicable(command, &state);
        self.extract(&mut effects, context)?;
        self.prepare(&mut run, &effects)?;
        self.add(Effect::Run(command.clone()), &run.origin)?;
        if is_computed(command) {
            self.opaque(OpaqueKind::Program, &command.shown(), &run.origin)?;
        }
        self.run_file(&mut run)?;
        effects.iter().try_for_each(|chosen| self.apply(&mut run, chosen))?;
        match command.grammar() {
            Some(Grammar::Find) => self.find(&mut run)?,
            Some(Grammar::Xargs) => self.xargs(&mut run)?,
            Some(Grammar::Parallel) => self.parallel(&mut run)?,
            Some(Grammar::Git) => self.git_alias(&mut run)?,
            Some(Grammar::Grep | Grammar::Ripgrep) | None => {}
        }
        self.take_input(&run)?;
        self.give_output(&run)?;
        let mut outcome = Outcome::either(state);
        if let Some(branch) = run.switches_to {
            outcome.ok.0[0].branch = Some((self.world.project_root(&run.state.cwd), branch).into());
        }
        Ok(outcome)
    }

    /// Links the data in its arguments and on its standard input to the command.
    fn take_input(&mut self, run: &Run<'a>) -> Limited<()> {
        let shows_arguments = run.fetches
            || matches!(run.output, Some(Output::Echo | Output::Printf | Output::Arguments));
        let flows = &mut self.actions.flows;
        for word in run.command.argv.iter().filter(|word| !unknown::is_known(word)) {
            let is_login = run
                .logins
                .iter()
                .take(64)
                .any(|login| !unknown::is_known(login) && word.ends_with(login));
            if !is_login && (shows_arguments || word.starts_with("/dev/fd/")) {
                flows.relay(run.node, unknown::nodes(word));
                flows.note_variables(run.node, word);
            } else {
                flows.absorb(
                    run.node,
                    unknown::nodes(word),
                    (!run.delegates).then_some(Sink::Login),
                );
            }
        }
        let Some(stdin) = run.context.stdin.as_deref() else { return Ok(()) };
        let is_ignored = matches!(run.output, Some(Output::Echo | Output::Printf));
        if run.logins.iter().any(|login| login == "-") {
            flows.absorb(run.node, stdin.sources(), Some(Sink::Login));
        } else if run.fetches || !(run.delegates || is_ignored) {
            flows.relay(run.node, stdin.sources());
            flows.note_variables(run.node, &stdin.text);
        } else {
            flows.absorb(run.node, stdin.sources(), None);
        }
        self.spend(stdin.makers.len() * 16)
    }
}

impl Run<'_> {
    /// Output that can't be known.
    fn unknown_output(&self, kind: Hole, node: Node) -> Stream {
        Stream::of(kind.output_of(node, &format!("$({})", self.command.program)))
    }
}
