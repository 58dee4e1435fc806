//! Walks shell code as bash would run it, down every branch at once.
//!
//! The call's own conditions are never decided. Each command is taken to succeed and to fail, and the walk
//! carries the set of [`State`]s that could result.

pub mod ast;
mod builtin;
mod call;
mod control;
mod expand;
mod folder;
mod loops;
pub mod parse;
mod redirect;
pub mod scope;
pub mod state;
mod test;
mod variable;

use std::rc::Rc;

use self::ast::{Node, Word};
pub use self::control::Control;
use self::state::{Outcome, State, States};
use super::analyzer::{Analyzer, Context};
use super::flow::Stream;
use super::kind::OpaqueKind;
use super::limit::{Limited, Nesting};

impl<'a> Analyzer<'a> {
    /// Runs code in a shell of its own.
    pub fn shell(&mut self, code: &str, state: State, context: &Context<'a>) -> Limited<()> {
        let script = self.parse(code)?;
        self.subshell(&script, state, &Context { is_tested: false, ..context.clone() })
    }

    fn parse(&mut self, code: &str) -> Limited<Node> {
        const WORK_PER_BYTE: usize = 8;
        self.spend(code.len() * WORK_PER_BYTE)?;
        parse::script(code, self.depth)
    }

    /// Runs code in the current shell.
    pub fn evaluate(
        &mut self,
        code: &str,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        self.nested(|this| {
            let script = this.parse(code)?;
            this.run(&script, state.into(), context)
        })
    }

    pub fn subshell(
        &mut self,
        body: &Node,
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<()> {
        if !state.extras.traps.is_empty() {
            state.extras_mut().traps.clear();
        }
        let inherited = state.extras.clone();
        let jumps = std::mem::take(&mut self.control.jumps);
        let outcome = self.run(body, state.into(), context);
        let exited = std::mem::replace(&mut self.control.jumps, jumps).exited;
        let mut last = outcome?.all();
        last.merge(exited);
        self.each(last, |this, state| this.finish(state, &inherited.functions, context)).map(drop)
    }

    pub fn run(&mut self, node: &Node, states: States, context: &Context<'a>) -> Limited<Outcome> {
        // Merging compares each state with the others.
        self.spend(
            states.0.iter().map(|state| state.weight() + 32).sum::<usize>()
                * states.0.len().div_ceil(4),
        )?;
        match node {
            Node::Simple { assignments, words } => self
                .each(states, |this, state| this.simple(assignments, words, &[], state, context)),
            Node::Redirected(body, redirects) => {
                self.each(states, |this, mut state| match &**body {
                    Node::Simple { assignments, words } => {
                        this.simple(assignments, words, redirects, state, context)
                    }
                    _ => {
                        let plan = this.plan_redirects(redirects, &mut state, context)?;
                        let origin = this.origin(&state, context);
                        this.redirected(plan, &origin, context, |this, context| {
                            this.run(body, state.into(), context)
                        })
                    }
                })
            }
            Node::List(commands) => self.list(commands, states, context),
            Node::AndOr(first, rest) => self.and_or(first, rest, states, context),
            Node::Pipeline(commands) => {
                self.each(states, |this, state| this.pipeline(commands, state, context))
            }
            Node::Not(command) => {
                let Outcome { ok, failed } = self.run(command, states, &context.tested())?;
                Ok(Outcome { ok: failed, failed: ok })
            }
            Node::Background(command) => self.each(states, |this, state| {
                this.forked(|this| {
                    this.branch(|this| this.subshell(command, state.clone(), context))
                })?;
                Ok(Outcome::ok(state))
            }),
            Node::Subshell(body) => self.each(states, |this, state| {
                this.nested(|this| this.subshell(body, state.clone(), context))?;
                Ok(Outcome::either(state))
            }),
            Node::Group(body) => self.nested(|this| this.run(body, states, context)),
            Node::If { arms, otherwise } => {
                self.nested(|this| this.if_clause(arms, otherwise.as_deref(), states, context))
            }
            Node::While { condition, body } => {
                self.nested(|this| this.while_loop(condition, body, states, context))
            }
            Node::For { name, words, body } => self.each(states, |this, state| {
                this.nested(|this| this.for_loop(name, words.as_deref(), body, state, context))
            }),
            Node::Case { subject, arms } => self.each(states, |this, state| {
                this.nested(|this| this.case_clause(subject, arms, state, context))
            }),
            Node::Function(function) => {
                self.each(states, |this, state| this.define(function, state, context))
            }
            Node::Test(words) => self.each(states, |this, mut state| {
                let words =
                    words.iter().map(|word| this.expander(&mut state, context).string(word));
                let words = words.collect::<Limited<Vec<_>>>()?;
                // One word may be `(( ))`, whose value is not worked out.
                let is_decidable = context.is_scripted && words.len() > 1;
                Ok(if is_decidable { test::outcome(&words, state) } else { Outcome::either(state) })
            }),
            Node::Invalid(text) => self.each(states, |this, state| {
                this.opaque(OpaqueKind::Syntax, text, &this.origin(&state, context))?;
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
            }
            Ok(outcome)
        })
    }

    fn pipeline(
        &mut self,
        commands: &[Node],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let calls_itself = |command: &&Node| match command {
            Node::Simple { words, .. } => {
                words.first().and_then(Word::bare).is_some_and(|name| self.control.is_running(name))
            }
            _ => false,
        };
        let multiplies = commands.iter().filter(calls_itself).count() > 1;
        let walk = |this: &mut Self| {
            let Some((last, earlier)) = commands.split_last() else { return Ok(()) };
            let mut context = context.clone();
            for command in earlier {
                let ((), output): ((), Stream) =
                    this.capture(|this| this.subshell(command, state.clone(), &context))?;
                context.stdin = Some(Rc::new(output));
            }
            this.subshell(last, state.clone(), &context)
        };
        if multiplies { self.forked(walk) } else { walk(self) }?;
        Ok(Outcome::either(state))
    }
}

impl Context<'_> {
    fn tested(&self) -> Self {
        Self { is_tested: true, ..self.clone() }
    }
}
