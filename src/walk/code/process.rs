//! The library functions that run a command or more code.

use foldhash::HashMap;
use rkyv::string::ArchivedString;

use super::Evaluator;
use super::arguments::Arguments;
use super::choice::COMMAND_LINES;
use super::heap::RecordKind;
use super::source::Code;
use super::value::Value;
use crate::catalog::kind::{OpaqueKind, Sink, SqlKind};
use crate::catalog::spec::{ArchivedVerb, Language};
use crate::syntax::code::Dialect;
use crate::syntax::sql;
use crate::trace::{Action, Certainty, Context, Effect, Environment, Limited, Stream, Tracing};
use crate::value::{Text, TextBuf};
use crate::walk::bridge;

/// The text is read once in each dialect.
const SQL_WORK_PER_BYTE: usize = 8;

/// What a command is: its shell code if it has any, its words, and its input.
type Launch = (Option<TextBuf>, Vec<TextBuf>, Option<TextBuf>);

/// The commands that have run since exactness ended. Loops come to the same ones over and over.
#[derive(Default)]
pub struct Commands {
    outputs: HashMap<Launch, (Environment, Stream)>,
    /// How many actions have been looked at for a change to the disk.
    checked: usize,
    /// How many were not judged again.
    pub repeats: usize,
}

impl Commands {
    /// What a command gave when it last ran, if nothing has changed since.
    fn output(
        &mut self,
        launch: &Launch,
        environment: &Environment,
        actions: &[Action<'_>],
    ) -> Option<Stream> {
        let changes =
            |action: &Action<'_>| matches!(action.effect, Effect::Write(_) | Effect::Delete(_));
        if actions[std::mem::replace(&mut self.checked, actions.len())..].iter().any(changes) {
            self.outputs = HashMap::default();
        }
        self.outputs
            .get(launch)
            .filter(|(earlier, _)| earlier == environment)
            .map(|(_, output)| output.clone())
    }
}

impl Evaluator<'_, '_> {
    /// `values` are shell code, or a program and its arguments in any mix of texts and lists.
    pub(super) fn run(
        &mut self,
        values: &[Value],
        arguments: &Arguments,
        captures: bool,
    ) -> Limited<Value> {
        let mut given = values.to_vec();
        let options = Arguments::of(values);
        given.extend(["cmd", "args"].into_iter().filter_map(|name| self.option(&options, name)));
        let (mut words, mut has_list) = (Vec::new(), false);
        for value in given {
            match (self.class_of(&value), &value) {
                ("List", _) => {
                    has_list = true;
                    words.extend(self.iterate(&value)?);
                }
                ("Map", _) | (_, Value::Function(_) | Value::Nothing) => {}
                _ => words.push(value),
            }
        }
        let folder = self.option(arguments, "cwd").or_else(|| self.option(arguments, "chdir"));
        let folders = [self.heap.get(self.folder).clone(), folder.unwrap_or(Value::Nothing)];
        let lines = self.combinations(&[&folders, &words[..]].concat(), COMMAND_LINES)?;
        self.with_each(&lines, |this, line| {
            let [Value::Text(start), folder, words @ ..] = &line[..] else {
                return Ok(Value::unknown());
            };
            let folder = if *folder == Value::Nothing { ".".into() } else { this.operand(folder)? };
            let environment = this.child_environment(start.absolute(&folder), arguments)?;
            let words = words.iter().map(|word| this.operand(word)).collect::<Limited<Vec<_>>>()?;
            let Some(first) = words.first() else { return Ok(Value::unknown()) };
            let has_shell = this.is_set(arguments, "shell");
            let code = match has_list {
                _ if has_shell && this.dialect != Dialect::Python => {
                    Some(TextBuf::join(&words, " "))
                }
                true => has_shell.then(|| first.clone()),
                false => {
                    (words.len() == 1 || first.contains(char::is_whitespace)).then(|| first.clone())
                }
            };
            let output = this.start(code, words, &environment, arguments)?;
            this.take_output(output, captures, arguments)
        })
    }

    fn start(
        &mut self,
        code: Option<TextBuf>,
        words: Vec<TextBuf>,
        environment: &Environment,
        arguments: &Arguments,
    ) -> Limited<Stream> {
        let program =
            words.iter().flat_map(|word| word.split_whitespace()).next().unwrap_or_default();
        let is_foreign = program.is_wild() && self.is_from_outside(program);
        let mut context = self.context_here();
        // Scripts compute their commands all the time, so that alone is no cause for doubt.
        if program.is_wild() && !is_foreign {
            context.certainty = Certainty::Guessed;
        }
        let input = self.option(arguments, "input").map(|input| self.text(&input)).transpose()?;
        let launch = (!self.is_exact()).then(|| (code.clone(), words.clone(), input.clone()));
        if let Some(output) = launch
            .as_ref()
            .and_then(|it| self.commands.output(it, environment, self.trace.actions()))
        {
            self.commands.repeats += 1;
            return Ok(output);
        }
        let context = Context { stdin: input.map(|text| Stream::of(text).into()), ..context };
        let earlier = self.trace.actions().len();
        let ((), output) = self.trace.capture(|trace| match code {
            Some(code) => bridge::shell(trace, &code, environment, &context),
            None => bridge::start(trace, words, environment, &context),
        })?;
        let waits = self.trace.actions()[earlier..].iter().any(waits_for_commands);
        self.network.runs_foreign_commands |= !self.code.is_on_disk() && (is_foreign || waits);
        self.commands
            .outputs
            .extend(launch.map(|launch| (launch, (environment.clone(), output.clone()))));
        Ok(output)
    }

    fn take_output(
        &mut self,
        output: Stream,
        captures: bool,
        arguments: &Arguments,
    ) -> Limited<Value> {
        let sources = [output.makers, self.trace.unknowns().nodes(&output.text)].concat();
        let is_inherited = self
            .option(arguments, "stdio")
            .is_some_and(|it| it.known_text().is_some_and(|it| it == "inherit"));
        if !is_inherited
            && (captures
                || self.is_set(arguments, "capture_output")
                || self.is_set(arguments, "stdout"))
        {
            self.take_in(sources);
        } else {
            self.trace.print(&Stream { text: TextBuf::new(), makers: sources })?;
        }
        // What is known of the output says nothing of the status, which it may stand for.
        let is_text = !output.text.trim().is_empty();
        Ok(if is_text {
            output.text.trim_end_matches(char::is_whitespace).into()
        } else {
            Value::plain()
        })
    }

    /// What a child gets: the variables that the code has set, and those in an `env` option.
    fn child_environment(
        &mut self,
        folder: TextBuf,
        arguments: &Arguments,
    ) -> Limited<Environment> {
        let mut environment = self.environment.in_folder(folder);
        let mut variables = self.entries(&Value::Record(self.variables))?;
        if let Some(given) = self.option(arguments, "env") {
            variables.extend(self.entries(&given)?);
        }
        for (name, value) in variables {
            if let Some(name) = name.known() {
                let value = self.text(&value.or_unknown())?;
                environment.variables.set(&name, [value], true);
            }
        }
        Ok(environment)
    }

    /// `values` are a program, and all of its words with its own name first.
    pub(super) fn exec(&mut self, values: &[Value], arguments: &Arguments) -> Limited<Value> {
        let [program, given @ ..] = values else { return Ok(Value::unknown()) };
        let mut words = Arguments::default();
        for value in given {
            match self.heap.of_kind(value, RecordKind::List) {
                Some(list) => words.positional.extend(self.heap.items(list)),
                None => words.positional.push(value.clone()),
            }
        }
        self.control.exits += 1;
        let argv = self.heap.list([program].into_iter().chain(words.from(1)).cloned());
        self.run(&[argv], arguments, false)
    }

    /// A call to a database or a cloud, as the command that rules already speak of.
    pub(super) fn as_command(
        &mut self,
        words: &[ArchivedString],
        values: &[Value],
    ) -> Limited<Value> {
        let mut texts = Vec::new();
        for value in values {
            texts.push(match self.class_of(value) {
                "Map" => self.json(value, 1)?,
                _ => self.operand(value)?,
            });
        }
        let filled = |word: &ArchivedString| {
            let (at, sign) = if word.contains("$1") { (0, "$1") } else { (1, "$2") };
            Text::from_marked(word)
                .replace(sign, texts.get(at).map_or(Text::EMPTY, |text| text))
                .into()
        };
        let argv = self.heap.list(words.iter().map(filled));
        self.run(&[argv], &Arguments::default(), true)
    }

    pub(super) fn send_sql(&mut self, statement: &Value) -> Limited<()> {
        let changes = |kind: &SqlKind| !matches!(kind, SqlKind::Read | SqlKind::Other);
        for text in statement.options().iter().filter_map(Value::as_text) {
            self.trace.spend(text.len() * SQL_WORK_PER_BYTE)?;
            if sql::kinds(text.marked()).iter().any(changes) {
                let words = [Text::from_marked("usql"), Text::from_marked("-c"), text];
                let argv = self.heap.list(words.map(|word| word.to_owned().into()));
                self.run(&[argv], &Arguments::default(), true)?;
            }
        }
        Ok(())
    }

    pub(super) fn evaluate_text(&mut self, values: &[Value]) -> Limited<Value> {
        // JavaScript's `Function` takes its parameters first.
        let last = values
            .last()
            .filter(|last| self.dialect == Dialect::Javascript && last.as_text().is_some());
        let code = match last.or(values.first()) {
            None | Some(Value::Function(_)) => return Ok(Value::unknown()),
            Some(code) => self.operand(code)?,
        };
        let has_variables = !self.trace.unknowns().variables(&code).is_empty();
        if code.is_wild() && (self.is_from_outside(&code) || has_variables) {
            let (node, origin) = self.source();
            self.trace.flows_mut().absorb(node, &code);
            self.trace.flows_mut().deliver(&code, Sink::Code);
            self.trace.opaque(OpaqueKind::Code, &code, &origin)?;
            self.network.runs_foreign_commands |= !self.code.is_on_disk();
        }
        let code = Code::new(&code, self.code.source_at(self.at), self.code.path.clone());
        self.nested(|this| this.read_code(code.into(), this.scope))
    }
}

/// Whether this starts a shell and gives it nothing to run.
fn waits_for_commands(action: &Action<'_>) -> bool {
    let Effect::Run(command) = &action.effect else { return false };
    let mut effects = command.specs.iter().flat_map(|spec| spec.effects.iter());
    command.operands.is_empty()
        && action.content.is_none()
        && !command.has_flag("--version")
        && effects.any(|effect| {
            matches!(effect.verb, ArchivedVerb::Script(Language::Shell | Language::Powershell))
        })
}
