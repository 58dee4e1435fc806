//! The builtins that set variables.

use super::builtin::Invocation;
use super::parse::is_name;
use super::state::{Outcome, State, States};
use crate::action::analyzer::Analyzer;
use crate::action::flow::Stream;
use crate::action::limit::Limited;
use crate::action::program::printf;
use crate::action::unknown::{self, Hole};

/// Input with more lines than this is read as unknown.
const MAX_LINES: usize = 12;

impl<'a> Analyzer<'a> {
    pub(super) fn declare(
        &mut self,
        call: &Invocation<'a, '_>,
        mut state: State,
    ) -> Limited<Outcome> {
        let (program, options) = (call.command.program.as_str(), &call.options);
        let exports = (program == "export" && !options.has("n")) || options.has("x");
        let is_local = !["export", "readonly"].contains(&program)
            && !options.has("g")
            && !self.control.running.is_empty();
        for word in options.operands {
            self.spend(state.weight() / 8)?;
            let (name, value) = word
                .split_once('=')
                .map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
            let (name, appends) = name.strip_suffix('+').map_or((name, false), |name| (name, true));
            if !is_name(name) {
                self.forget_variable(name, call, &mut state)?;
                continue;
            }
            if is_local {
                let hidden = (name.into(), state.variables.get(name).cloned());
                state.extras_mut().hidden.push(hidden);
            }
            let mut expander = self.expander(&mut state, call.context);
            let values = match value {
                Some(target) if options.has("n") && program != "export" => {
                    state.extras_mut().references.push((name.into(), target.into()));
                    continue;
                }
                Some(value) if options.has("i") => vec![expander.arithmetic(value)?],
                Some(value) if options.has("luA") => vec![unknown::derived(value)],
                Some(value) => value
                    .strip_prefix(unknown::ELEMENT)
                    .unwrap_or(value)
                    .split(unknown::ELEMENT)
                    .map(str::to_owned)
                    .collect(),
                None if is_local => Vec::new(),
                None => expander.values(name),
            };
            let is_array = value.is_some_and(|value| value.starts_with(unknown::ELEMENT));
            let values = if is_array { values[1..].to_vec() } else { values };
            expander.store(name, values, appends, is_array, exports)?;
        }
        Ok(Outcome::ok(state))
    }

    /// A name that is computed or has a subscript, which bash evaluates.
    fn forget_variable(
        &mut self,
        name: &str,
        call: &Invocation<'a, '_>,
        state: &mut State,
    ) -> Limited<()> {
        self.expander(state, call.context).arithmetic(name)?;
        if let Some((array, _)) = name.split_once('[') {
            state.variables.set(array, [Hole::Any.labelled(&format!("${array}"))], false);
        }
        Ok(())
    }

    pub(super) fn unset(
        &mut self,
        call: &Invocation<'a, '_>,
        mut state: State,
    ) -> Limited<Outcome> {
        for name in call.options.operands {
            if call.options.has("f")
                || (!call.options.has("v") && state.variables.get(name).is_none())
            {
                state.extras_mut().functions.retain(|function| function.name != *name);
            }
            match is_name(name) {
                true if call.options.has("f") => {}
                true => state.variables.set(name, [], false),
                false => self.forget_variable(name, call, &mut state)?,
            }
        }
        Ok(Outcome::ok(state))
    }

    pub(super) fn let_expressions(
        &mut self,
        call: &Invocation<'a, '_>,
        mut state: State,
    ) -> Limited<Outcome> {
        for expression in &call.command.argv[1..] {
            self.expander(&mut state, call.context).arithmetic(expression)?;
        }
        Ok(Outcome::either(state))
    }

    pub(super) fn printf_to_variable(
        &mut self,
        call: &Invocation<'a, '_>,
        mut state: State,
    ) -> Limited<Outcome> {
        match (call.options.flags, call.options.operands) {
            (_, [name, ..]) if !is_name(name) => self.forget_variable(name, call, &mut state)?,
            (_, [name, words @ ..]) => {
                let text = printf(words, self.work_left);
                self.expander(&mut state, call.context).store(
                    name,
                    vec![text],
                    false,
                    false,
                    false,
                )?;
            }
            _ => {}
        }
        Ok(Outcome::either(state))
    }

    /// `read` may get any line of its input, so each line is a path of its own.
    pub(super) fn read_input(
        &mut self,
        call: &Invocation<'a, '_>,
        state: State,
    ) -> Limited<Outcome> {
        let command = call.command;
        let operands = command.arguments().iter().map(|operand| command.text(operand));
        let mut names: Vec<_> = operands.chain(command.values_of("-a")).collect();
        if names.is_empty() {
            names.push(if command.program == "read" { "REPLY" } else { "MAPFILE" });
        }
        let mut input = call
            .context
            .stdin
            .as_deref()
            .cloned()
            .unwrap_or_else(|| Stream::of(Hole::Any.labelled("$REPLY")));
        self.spend(input.text.len())?;
        let is_plain = command.program == "read"
            && names.len() == 1
            && !["-a", "-n", "-N", "-u"].iter().any(|flag| command.has_flag(flag));
        let is_split_by_nul =
            command.flags_named("-d").map(|flag| flag.value.as_deref() == Some("")).last();
        let end = if is_split_by_nul.is_some() { '\0' } else { '\n' };
        if !is_plain
            || is_split_by_nul == Some(false)
            || input.text.contains('\\')
            || input.text.matches(end).count() > MAX_LINES
        {
            input.forget();
        }
        let mut states = States::default();
        let trims = state.variables.get("IFS").is_none();
        for line in input.text.strip_suffix(end).unwrap_or(&input.text).split(end) {
            let (mut state, line) =
                (state.clone(), if trims { line.trim_matches([' ', '\t']) } else { line });
            for name in &names {
                match is_name(name) {
                    true => state.variables.set(name, [line.to_owned()], false),
                    false => self.forget_variable(name, call, &mut state)?,
                }
            }
            states.merge(state.into());
        }
        let mut outcome = Outcome::either(states);
        // At the end of its input it empties the variables, which matters where that is tested for.
        if call.context.is_tested && !unknown::is_wild(&input.text) {
            let mut ended = state;
            names.iter().for_each(|name| ended.variables.set(name, [String::new()], false));
            outcome.failed = ended.into();
        }
        Ok(outcome)
    }
}
