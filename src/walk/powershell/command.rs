//! Pipelines, and finding what a command's name stands for.

use std::rc::Rc;

use super::expression::FALSE;
use super::{Session, Values};
use crate::catalog::spec::Style;
use crate::catalog::spec::library::Role;
use crate::program;
use crate::syntax::powershell::ast::{Argument, Expression, Stage};
use crate::trace::{Change, Command, Context, Frame, Limited, Stream, Tracing, program_name};
use crate::value::{Kind, Text, TextBuf, text};
use crate::walk::Walkers;
use crate::words::listed;

/// A flag this long that a cmdlet knows can't be a bundle for the program of the same name.
const MIN_CMDLET_FLAG: usize = 4;

impl<'a> Session<'a, '_> {
    pub(super) fn pipeline(&mut self, stages: &[Stage]) -> Limited<Values> {
        let mut piped = None;
        for stage in stages {
            if stage.line > 0 {
                self.context.source = self.context.source.at_line(stage.line);
            }
            let mut output = self.stage(stage, piped)?;
            self.spend_on(&output)?;
            for redirect in &stage.redirects {
                let taken =
                    if redirect.takes_output { std::mem::take(&mut output) } else { Vec::new() };
                let path = TextBuf::concat(self.evaluate(&redirect.target)?);
                if !path.is_empty() && !path.eq_ignore_ascii_case("nul") {
                    let (path, text) =
                        (self.as_path(&path), Stream::of(text![TextBuf::join(&taken, "\n"), "\n"]));
                    let change = if redirect.appends { Change::Append } else { Change::Replace };
                    self.trace.save(&path, text, change, &self.origin())?;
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
        let name = TextBuf::concat(self.evaluate(&stage.head)?);
        let cmdlet = self.library.other_name(name.marked()).unwrap_or(name.marked());
        if let (Some(role @ (Role::Each | Role::Filter)), Some(items)) = (self.role(cmdlet), &input)
        {
            return self.for_items(role, arguments, items);
        }
        let is_cmdlet =
            self.trace.catalogs().find(cmdlet).is_some_and(|spec| spec.style == Style::Powershell);
        let words = self.words(arguments, is_cmdlet && cmdlet.contains('-'))?;
        self.invoke([vec![name], words].concat(), input)
    }

    pub(super) fn role(&self, name: &str) -> Option<Role> {
        self.library
            .function(program_name(Text::from_marked(name)).marked())
            .map(|known| known.role)
    }

    /// `ForEach-Object`, `Where-Object` and their kin.
    fn for_items(
        &mut self,
        role: Role,
        arguments: &[Argument],
        items: &[TextBuf],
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
        if role == Role::Each && has_block {
            return Ok(output);
        }
        let names = super::filter::names(arguments).filter(|_| role == Role::Filter);
        self.picked(items, names.as_deref())
    }

    /// For a cmdlet, a flag is repeated before each item of its list.
    fn words(&mut self, arguments: &[Argument], is_cmdlet: bool) -> Limited<Values> {
        let (mut words, mut flag) = (Values::new(), None::<&String>);
        for argument in arguments {
            match argument {
                Argument::Flag(name, None) => words.push(flag.insert(name).as_str().into()),
                Argument::Flag(name, Some(value)) => {
                    let values = self.evaluate(value)?;
                    self.trace.spend(name.len() * values.len())?;
                    words.extend(values.iter().map(|value| text![name, ":", value]));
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
                        self.trace.spend(flag.map_or(0, String::len))?;
                        words.extend(
                            flag.filter(|_| is_cmdlet && at > 0).map(|flag| flag.as_str().into()),
                        );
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
        if argv[0].has(Kind::Settings) && !argv[0].is_wild() {
            return Ok(self.made_from(&[]));
        }
        if let Some(name) = self.aliases.get(&argv[0].to_lowercase()) {
            argv[0] = name.clone();
        }
        let name = argv[0].marked().to_lowercase();
        if let Some(function) = self.functions.get(&name).cloned() {
            // A call of itself is followed once, since its arguments may be new.
            let frame = Frame::Function(name.clone());
            if self.trace.frames().iter().filter(|open| **open == frame).count()
                > usize::from(!self.trace.is_short_of_work())
            {
                return Ok(self.made_from(&argv));
            }
            self.called.insert(Rc::as_ptr(&function));
            let output = self.within(frame, |this| this.call(&function, &argv[1..], input.clone()));
            // The definition may be in a branch that wasn't taken.
            if self.trace.catalogs().find(&name).is_none()
                && self.library.other_name(&name).is_none()
            {
                return output;
            }
            self.show(&output?)?;
        }
        argv[0] = self.as_path(&argv[0]);
        if name.ends_with(".ps1") {
            argv.splice(..0, ["pwsh".into(), "-File".into()]);
        }
        let mut argv = self.without_alias(argv, input.is_some())?;
        let role = self.role(self.library.other_name(argv[0].marked()).unwrap_or(argv[0].marked()));
        // It searches the files of a listing, and any other input as text.
        let is_search = listed("Select-String sls", argv[0].marked())
            && input.iter().flatten().any(|item| self.is_listed(item));
        if let Some(paths) = &input
            && (is_search || matches!(role, Some(Role::Delete | Role::Read | Role::Copy)))
        {
            argv.extend(paths.iter().flat_map(|path| ["-Path".into(), path.clone()]));
            input = None;
        }
        let takes_text =
            matches!(role, Some(Role::Evaluate | Role::Print | Role::Keep | Role::Run));
        for word in argv.iter_mut().skip(1).filter(|_| !takes_text) {
            *word = match word.split_once(':').filter(|(flag, _)| flag.starts_with('-')) {
                Some((flag, value)) => text![flag, ":", self.as_path(value)],
                None => self.as_path(word),
            };
        }
        let outer = self.context.globbed_folders.take();
        let mut command = program::command(self.trace, argv, &self.context)?;
        if !takes_text
            && role != Some(Role::List)
            && command.argv.iter().any(|word| word.contains(['*', '?']))
        {
            let argv = self.globbed(&command)?;
            command = program::command(self.trace, argv, &self.context)?;
        }
        let output = match role {
            Some(role) => self.cmdlet(role, &command, input),
            None => self.program(&command, input),
        };
        self.context.globbed_folders = outer;
        output
    }

    /// Outside Windows, `rm` and `curl` are programs and not aliases. The flags tell which is meant.
    fn without_alias(&mut self, argv: Values, has_input: bool) -> Limited<Values> {
        let Some(meaning) = self
            .library
            .other_name(argv[0].marked())
            .filter(|meaning| meaning.starts_with(char::is_alphabetic))
        else {
            return Ok(argv);
        };
        let expanded: Values =
            meaning.split(' ').map(TextBuf::from).chain(argv[1..].iter().cloned()).collect();
        let cmdlet = program::command(self.trace, expanded.clone(), &self.context)?;
        let flags = || cmdlet.flags.iter().filter(|flag| flag.at >= meaning.split(' ').count());
        let takes_paths = has_input && self.role(meaning).is_some();
        let is_program = self.trace.catalogs().find(argv[0].marked()).is_some()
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
        let stdin = input.map(|lines| Stream::of(text![TextBuf::join(&lines, "\n"), "\n"]).into());
        let (environment, context) =
            (&self.state.environment, Context { stdin, ..self.context.clone() });
        let (after, Stream { mut text, makers }) = self.trace.capture(|trace| {
            program::run(trace, &Walkers::default(), command, environment, &context)
        })?;
        self.state.environment = after;
        // A value has no makers of its own, so they go into its text. A plain file needs none.
        let nodes = self.trace.unknowns().nodes(&text);
        let is_file =
            !nodes.is_empty() && nodes.iter().all(|node| self.trace.flows().file(*node).is_some());
        if !text.is_known() && !is_file && !makers.is_empty() {
            text = text![
                text.trim_end_matches(char::is_whitespace),
                self.trace.unknowns().made_from("", makers, Vec::new())
            ];
        }
        Ok(text.lines().map(Text::to_owned).collect())
    }
}
