//! Pipelines, and finding what a command's name stands for.

use std::rc::Rc;

use super::ast::{Argument, Expression, Stage};
use super::expression::FALSE;
use super::{Session, Values, made_from, paths};
use crate::action::analyzer::Context;
use crate::action::command::{Command, program_name};
use crate::action::flow::Stream;
use crate::action::limit::Limited;
use crate::action::program::spec::Style;
use crate::action::program::spec::library::Role;
use crate::action::unknown::{self, Hole};

/// A flag this long that a cmdlet knows can't be a bundle for the program of the same name.
const MIN_CMDLET_FLAG: usize = 4;

impl<'a> Session<'a, '_> {
    pub(super) fn pipeline(&mut self, stages: &[Stage]) -> Limited<Values> {
        let mut piped = None;
        for stage in stages {
            let mut output = self.stage(stage, piped)?;
            self.spend_on(&output)?;
            for redirect in &stage.redirects {
                let taken =
                    if redirect.takes_output { std::mem::take(&mut output) } else { Vec::new() };
                let path = self.evaluate(&redirect.target)?.concat();
                if !path.is_empty() && !path.eq_ignore_ascii_case("nul") {
                    let (path, text) = (self.as_path(&path), Stream::of(taken.join("\n") + "\n"));
                    self.analyzer.save(&path, text, redirect.appends, &self.origin())?;
                }
            }
            piped = Some(output);
        }
        Ok(piped.unwrap_or_default())
    }

    fn stage(&mut self, stage: &Stage, input: Option<Values>) -> Limited<Values> {
        let Some(arguments) = &stage.arguments else { return self.evaluate(&stage.head) };
        if let Expression::Block(block) = &stage.head {
            let words = self.words(arguments, false)?;
            return self.call(block, &words, input);
        }
        let name = self.evaluate(&stage.head)?.concat();
        let cmdlet = self.library.other_name(&name).unwrap_or(&name);
        if let (Some(role @ (Role::Each | Role::Filter)), Some(items)) = (self.role(cmdlet), &input)
        {
            return self.for_items(role, arguments, items);
        }
        let is_cmdlet =
            self.analyzer.catalogs.find(cmdlet).is_some_and(|spec| spec.style == Style::Powershell);
        let words = self.words(arguments, is_cmdlet && cmdlet.contains('-'))?;
        self.invoke([vec![name], words].concat(), input)
    }

    pub(super) fn role(&self, name: &str) -> Option<Role> {
        self.library.function(&program_name(name)).map(|known| known.role)
    }

    /// `ForEach-Object`, `Where-Object` and their kin.
    fn for_items(
        &mut self,
        role: Role,
        arguments: &[Argument],
        items: &[String],
    ) -> Limited<Values> {
        let (mut output, mut has_block) = (Vec::new(), false);
        for argument in arguments {
            match argument {
                Argument::Value(Expression::Block(block)) => {
                    output.extend(self.for_each("_", items, &block.body)?);
                    has_block = true;
                }
                Argument::Value(value) | Argument::Flag(_, Some(value)) => {
                    drop(self.evaluate(value)?)
                }
                Argument::Flag(_, None) => {}
            }
        }
        Ok(if role == Role::Each && has_block {
            output
        } else {
            items.iter().map(|item| paths::some_of(item)).collect()
        })
    }

    /// For a cmdlet, a flag is repeated before each item of its list.
    fn words(&mut self, arguments: &[Argument], is_cmdlet: bool) -> Limited<Values> {
        let (mut words, mut flag) = (Vec::new(), None::<&String>);
        for argument in arguments {
            match argument {
                Argument::Flag(name, None) => words.push(flag.insert(name).clone()),
                Argument::Flag(name, Some(value)) => {
                    let values = self.evaluate(value)?;
                    self.analyzer.spend(name.len() * values.len())?;
                    words.extend(values.iter().map(|value| format!("{name}:{value}")));
                    flag = None;
                }
                Argument::Value(value) => {
                    let (values, flag) = (self.evaluate(value)?, flag.take());
                    if flag.is_some_and(|flag| self.library.other_name(flag) == Some(""))
                        && is_cmdlet
                    {
                        words.pop();
                        continue;
                    }
                    for (at, value) in values.into_iter().enumerate() {
                        self.analyzer.spend(flag.map_or(0, String::len))?;
                        words.extend(flag.filter(|_| is_cmdlet && at > 0).cloned());
                        words.push(value);
                    }
                }
            }
        }
        words.retain(|word| {
            !word
                .strip_suffix(FALSE)
                .is_some_and(|flag| flag.starts_with('-') && flag.ends_with(':'))
        });
        Ok(words)
    }

    /// `argv` is not empty.
    pub(super) fn invoke(
        &mut self,
        mut argv: Values,
        mut input: Option<Values>,
    ) -> Limited<Values> {
        if Hole::Settings.is_in(&argv[0]) && !unknown::is_wild(&argv[0]) {
            return Ok(made_from(&[]));
        }
        if let Some(name) = self.aliases.get(&argv[0].to_lowercase()) {
            argv[0] = name.clone();
        }
        let name = argv[0].to_lowercase();
        if let Some(function) = self.functions.get(&name).cloned() {
            if self.analyzer.control.is_running(&name) {
                return Ok(made_from(&argv));
            }
            self.analyzer.control.running.push((name.clone(), self.analyzer.control.forks));
            let output = self.call(&function, &argv[1..], input.clone());
            self.analyzer.control.running.pop();
            // The definition may be in a branch that wasn't taken.
            if self.analyzer.catalogs.find(&name).is_none()
                && self.library.other_name(&name).is_none()
            {
                return output;
            }
            self.show(output?)?;
        }
        argv[0] = self.as_path(&argv[0]);
        if name.ends_with(".ps1") {
            argv.splice(..0, ["pwsh".to_owned(), "-File".to_owned()]);
        }
        let mut argv = self.without_alias(argv, input.is_some())?;
        let role = self.role(self.library.other_name(&argv[0]).unwrap_or(&argv[0]));
        if let (Some(Role::Delete | Role::Read | Role::Copy), Some(paths)) = (role, &input) {
            argv.extend(paths.iter().flat_map(|path| ["-Path".to_owned(), path.clone()]));
            input = None;
        }
        let takes_text =
            matches!(role, Some(Role::Evaluate | Role::Print | Role::Keep | Role::Run));
        for word in argv.iter_mut().skip(1).filter(|_| !takes_text) {
            *word = match word.split_once(':').filter(|(flag, _)| flag.starts_with('-')) {
                Some((flag, value)) => format!("{flag}:{}", self.as_path(value)),
                None => self.as_path(word),
            };
        }
        let swept = std::mem::take(&mut self.analyzer.control.swept);
        let mut command = self.analyzer.command(argv, &self.context)?;
        if !takes_text
            && role != Some(Role::List)
            && command.argv.iter().any(|word| word.contains(['*', '?']))
        {
            let argv = self.globbed(&command)?;
            command = self.analyzer.command(argv, &self.context)?;
        }
        let output = match role {
            Some(role) => self.cmdlet(role, &command, input),
            None => self.program(&command, input),
        };
        self.analyzer.control.swept = swept;
        output
    }

    /// Outside Windows, `rm` and `curl` are programs and not aliases. The flags tell which is meant.
    fn without_alias(&mut self, argv: Values, has_input: bool) -> Limited<Values> {
        let Some(meaning) = self
            .library
            .other_name(&argv[0])
            .filter(|meaning| meaning.starts_with(char::is_alphabetic))
        else {
            return Ok(argv);
        };
        let expanded: Values =
            meaning.split(' ').map(str::to_owned).chain(argv[1..].iter().cloned()).collect();
        let cmdlet = self.analyzer.command(expanded.clone(), &self.context)?;
        let flags = || cmdlet.flags.iter().filter(|flag| flag.at >= meaning.split(' ').count());
        let takes_paths = has_input && self.role(meaning).is_some();
        let is_program = self.analyzer.catalogs.find(&argv[0]).is_some()
            && !takes_paths
            && flags().any(|flag| flag.known.is_none() || flag.name.len() == 2)
            && !flags().any(|flag| flag.known.is_some() && flag.name.len() >= MIN_CMDLET_FLAG);
        Ok(if is_program { argv } else { expanded })
    }

    /// Runs a command by its description under `policies/programs/`.
    pub(super) fn program(
        &mut self,
        command: &Rc<Command<'a>>,
        input: Option<Values>,
    ) -> Limited<Values> {
        let stdin = input.map(|lines| Stream::of(lines.join("\n") + "\n").into());
        let (state, context) = (self.state.clone(), Context { stdin, ..self.context.clone() });
        let (outcome, Stream { mut text, makers }) =
            self.analyzer.capture(|this| this.program(command, state, &context))?;
        self.state = outcome.ok.0.into_iter().next().unwrap_or_else(|| self.state.clone());
        // A value has no makers of its own, so they go into its text. A plain file needs none.
        let flows = &self.analyzer.actions.flows;
        let is_file = unknown::nodes(&text).next().is_some()
            && unknown::nodes(&text).all(|node| flows.file(node).is_some());
        if !unknown::is_known(&text) && !is_file {
            text.truncate(text.trim_end().len());
            text.extend(makers.into_iter().map(|node| Hole::Any.output_of(node, "")));
        }
        Ok(text.lines().map(str::to_owned).collect())
    }
}
