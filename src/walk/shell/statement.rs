//! One shell process, and the walk over its statements.

use std::rc::Rc;

use super::control::Jumps;
use super::state::{Functions, State};
use super::states::{Outcome, States};
use super::{call, test, widen};
use crate::catalog::kind::OpaqueKind;
use crate::program::Process;
use crate::syntax::shell::ast::{Redirect, Statement, Word};
use crate::syntax::shell::{self as syntax, TooComplex};
use crate::trace::{Context, Frame, Limit, Limited, MAX_DEPTH, Origin, Stream, Trace, Tracing};
use crate::value::Text;

const WORK_PER_BYTE: usize = 8;

/// Whose meaning counts where bash and zsh give the same text two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Bash,
    Zsh,
    /// The user's own shell, which may be either.
    Either,
}

pub(super) struct Shell<'a, 't> {
    pub trace: &'t mut Trace<'a>,
    pub dialect: Dialect,
    pub jumps: Jumps,
    /// This point is never reached. It is judged all the same.
    pub is_dead: bool,
    /// The status is being tested, so `set -e` doesn't apply.
    pub is_tested: bool,
    /// Inside a function or a sourced file, which `return` leaves.
    pub can_return: bool,
    /// What `exec <` has made the standard input.
    pub kept_input: Option<Rc<Stream>>,
    /// What the latest command asked, if that was whether a file is there.
    pub probe: Option<test::Probe>,
}

impl<'a> Tracing<'a> for Shell<'a, '_> {
    fn trace(&mut self) -> &mut Trace<'a> {
        self.trace
    }
}

impl From<TooComplex> for Limit {
    fn from(cause: TooComplex) -> Self {
        match cause {
            TooComplex::Deep => Self::Depth,
            TooComplex::Ambiguous => Self::Work,
        }
    }
}

/// Runs code in a shell of its own, which may have inherited `functions`.
pub fn run<'a>(
    trace: &mut Trace<'a>,
    code: &Text,
    dialect: Dialect,
    functions: Functions,
    process: Process<'a>,
) -> Limited<()> {
    let Process { environment, arguments, context } = process;
    let (jumps, is_dead, is_tested, can_return, kept_input, probe) = Default::default();
    let mut shell =
        Shell { trace, dialect, jumps, is_dead, is_tested, can_return, kept_input, probe };
    let script = shell.parse(code, &context)?;
    shell.subshell(&script, State::new(environment, arguments, functions), &context)
}

impl<'a> Shell<'a, '_> {
    pub fn parse(&mut self, code: &Text, context: &Context<'a>) -> Limited<Statement> {
        self.trace.spend(code.len() * WORK_PER_BYTE)?;
        // Bash drops NUL bytes from what it reads.
        let cleaned = code.contains('\0').then(|| code.replace('\0', ""));
        Ok(syntax::script(
            cleaned.as_deref().unwrap_or(code),
            self.levels_left(),
            context.source.line(),
        )?)
    }

    /// Whether to follow zsh even where that costs ordinary commands their exactness.
    pub fn is_likely_zsh(&self) -> bool {
        let has_zsh =
            || self.trace.world().var("SHELL").is_some_and(|shell| shell.ends_with("zsh"));
        self.dialect == Dialect::Zsh || (self.dialect == Dialect::Either && has_zsh())
    }

    pub fn levels_left(&self) -> usize {
        MAX_DEPTH - self.trace.depth()
    }

    pub fn origin(&self, state: &State, context: &Context<'a>) -> Origin<'a> {
        self.trace.origin(&state.environment, context)
    }

    /// Runs code in the current shell.
    pub fn evaluate(
        &mut self,
        code: &Text,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        self.nested(|this| {
            let script = this.parse(code, context)?;
            this.run(&script, state.into(), context)
        })
    }

    pub fn subshell(
        &mut self,
        body: &Statement,
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<()> {
        if !state.extras.traps.is_empty() {
            state.extras_mut().traps.clear();
        }
        let inherited = state.extras.functions.clone();
        let outer = std::mem::take(&mut self.jumps);
        let outcome = self.run(body, state.into(), context);
        let Jumps { exited, returned, .. } = std::mem::replace(&mut self.jumps, outer);
        let mut last = outcome?.all();
        last.merge(exited);
        last.merge(returned);
        self.each(last, |this, state| this.finish(state, &inherited, context)).map(drop)
    }

    pub fn run(
        &mut self,
        statement: &Statement,
        mut states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        widen::limit(&mut states, widen::PATHS, self.trace);
        // Merging compares each state with the others.
        let weight: usize = states.0.iter().map(|state| state.weight() + 32).sum();
        self.trace.spend(weight * states.0.len().div_ceil(4))?;
        if let Some(interrupted) = &mut self.jumps.interrupted {
            interrupted.merge(states.clone());
            widen::limit(interrupted, widen::PATHS, self.trace);
        }
        match statement {
            Statement::Simple { .. } => {
                self.each(states, |this, state| this.with_redirects(statement, &[], state, context))
            }
            Statement::Redirected(body, redirects) => self
                .each(states, |this, state| this.with_redirects(body, redirects, state, context)),
            Statement::List(commands) => self.list(commands, states, context),
            Statement::AndOr(first, rest) => self.and_or(first, rest, states, context),
            Statement::Pipeline(commands) => {
                self.each(states, |this, state| this.pipeline(commands, state, context))
            }
            Statement::Not(command) => {
                let Outcome { ok, failed } =
                    self.tested(|this| this.run(command, states, context))?;
                Ok(Outcome { ok: failed, failed: ok })
            }
            Statement::Background(command) => self.each(states, |this, state| {
                this.within(Frame::Fork, |this| {
                    this.branch(|this| this.subshell(command, state.clone(), context))
                })?;
                Ok(Outcome::ok(state))
            }),
            Statement::Subshell(body) => self.each(states, |this, state| {
                this.nested(|this| this.subshell(body, state.clone(), context))?;
                Ok(Outcome::either(state))
            }),
            Statement::Group(body) => self.nested(|this| this.run(body, states, context)),
            Statement::Always { body, cleanup } => {
                self.nested(|this| this.always(body, cleanup, states, context))
            }
            Statement::If { arms, otherwise } => {
                self.nested(|this| this.if_clause(arms, otherwise.as_deref(), states, context))
            }
            Statement::While { condition, body } => {
                self.nested(|this| this.while_loop(condition, body, states, context))
            }
            Statement::For { names, words, body } => self.each(states, |this, state| {
                this.nested(|this| this.for_loop(names, words.as_deref(), body, state, context))
            }),
            Statement::Case { subject, arms } => self.each(states, |this, state| {
                this.nested(|this| this.case_clause(subject, arms, state, context))
            }),
            Statement::Function(function) => self
                .each(states, |_, state| Ok(Outcome::ok(call::defined(function, state, context)))),
            Statement::Test(words) => {
                self.each(states, |this, state| this.test(words, state, context))
            }
            Statement::Invalid(text) => self.each(states, |this, state| {
                this.trace.opaque(OpaqueKind::Syntax, text, &this.origin(&state, context))?;
                Ok(Outcome::either(state))
            }),
        }
    }

    fn each(
        &mut self,
        states: States,
        mut walk: impl FnMut(&mut Self, State) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        self.branch_if(states.0.len() > 1, |this| {
            let mut outcome = Outcome::default();
            for state in states.0 {
                outcome.merge(walk(this, state)?);
                widen::limit_both(&mut outcome, this.trace);
            }
            Ok(outcome)
        })
    }

    fn with_redirects(
        &mut self,
        body: &Statement,
        redirects: &[Redirect],
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        if let Statement::Simple { assignments, words, line } = body {
            let stdin = context.stdin.clone().or_else(|| self.kept_input.clone());
            let context =
                Context { stdin, source: context.source.at_line(*line), ..context.clone() };
            return self.simple(assignments, words, redirects, state, &context);
        }
        let plan = self.plan_redirects(redirects, &mut state, context)?;
        let origin = self.origin(&state, context);
        self.redirected(plan, &origin, context, |this, context| {
            this.run(body, state.into(), context)
        })
    }

    fn test(
        &mut self,
        words: &[Word],
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut expander = self.expander(&mut state, context);
        let words = words.iter().map(|word| expander.string(word)).collect::<Limited<Vec<_>>>()?;
        self.probe = test::probe(&words, &state);
        // One word may be `(( ))`, whose value is not worked out.
        let is_decidable = context.source.is_file() && words.len() > 1;
        Ok(if is_decidable { test::outcome(&words, state) } else { Outcome::either(state) })
    }

    fn pipeline(
        &mut self,
        commands: &[Statement],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let is_running =
            |name: &Text| self.trace.frames().contains(&Frame::Function(name.marked().to_owned()));
        let recursions = commands
            .iter()
            .filter_map(Statement::name)
            .filter(|name| self.can_return && is_running(name));
        let multiplies = recursions.count() > 1;
        let walk = |this: &mut Self| {
            let mut outcome = Outcome::either(state.clone());
            let Some((last, earlier)) = commands.split_last() else { return Ok(outcome) };
            let (mut context, start) = (context.clone(), this.trace.actions().len());
            let mut end = start;
            for command in earlier {
                let ((), output) =
                    this.capture(|this| this.subshell(command, state.clone(), &context))?;
                context.stdin = Some(Rc::new(output));
                end = this.trace.overlap(start, end);
            }
            // zsh runs the last command in the shell itself.
            if this.is_likely_zsh() {
                outcome.merge(this.tested(|this| this.run(last, state.into(), &context))?);
            } else {
                this.subshell(last, state, &context)?;
            }
            this.trace.overlap(start, end);
            Ok(outcome)
        };
        if multiplies { self.within(Frame::Fork, walk) } else { walk(self) }
    }
}
