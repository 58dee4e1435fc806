//! The library functions that run a command or more code.

use rkyv::string::ArchivedString;

use super::Reader;
use super::arguments::Arguments;
use super::value::Value;
use crate::action::analyzer::Context;
use crate::action::files::full_path;
use crate::action::flow::Stream;
use crate::action::kind::{OpaqueKind, Sink};
use crate::action::limit::{Limited, Nesting};
use crate::action::program::spec::{ArchivedVerb, Language};
use crate::action::unknown::{self, Hole};
use crate::action::{Action, Effect};

impl Reader<'_, '_> {
    /// `values` are shell code, or a program and its arguments in any mix of texts and lists.
    pub(super) fn run(
        &mut self,
        values: &[Value],
        arguments: &Arguments,
        captures: bool,
    ) -> Limited<Value> {
        let options = ["cmd", "args"]
            .into_iter()
            .filter_map(|name| values.iter().find_map(|value| value.field(name)));
        let given: Vec<_> = values
            .iter()
            .chain(options)
            .filter(|value| !matches!(value, Value::Map(_) | Value::Function(_)))
            .collect();
        let words: Vec<_> = given
            .iter()
            .flat_map(|value| value.items())
            .map(|word| word.text().to_string())
            .collect();
        let Some(first) = words.first() else { return Ok(Value::unknown()) };
        let has_list = given.iter().any(|value| matches!(value, Value::List(_)));
        let code = match has_list {
            _ if arguments.is_set("shell") && self.language != Language::Python => {
                Some(words.join(" "))
            }
            true => arguments.is_set("shell").then(|| first.clone()),
            false => {
                (words.len() == 1 || first.contains(char::is_whitespace)).then(|| first.clone())
            }
        };
        let program = first.split_whitespace().next().unwrap_or_default();
        let is_ordered = unknown::is_wild(program) && self.is_from_outside(program);
        let input = arguments.option("input").map(|input| Stream::of(&*input.text()).into());
        let context = Context {
            // Scripts compute their commands all the time, so that alone is no cause for doubt.
            is_scripted: self.context.is_scripted || (unknown::is_wild(program) && !is_ordered),
            stdin: input,
            ..self.context.clone()
        };
        let folders = arguments
            .option("cwd")
            .or(arguments.option("chdir"))
            .filter(|folder| folder.flag().is_none());
        let (start, mut output) = (self.analyzer.actions.list.len(), Stream::default());
        for folder in folders.unwrap_or(&".".into()).options() {
            let mut state = self.state.child(&[]);
            state.cwd = full_path(&state.cwd, &folder.text()).into();
            let ((), printed) = self.analyzer.capture(|this| match &code {
                Some(code) => this.nested(|this| this.shell(code, state, &context)),
                None => this.start(words.clone(), state, &context),
            })?;
            output.append(&printed);
        }
        self.takes_orders |=
            is_ordered || self.analyzer.actions.list[start..].iter().any(waits_for_commands);
        let sources: Vec<_> = output.sources().collect();
        if captures || arguments.is_set("capture_output") || arguments.is_set("stdout") {
            self.taken_in.extend(sources);
        } else {
            self.analyzer.print(&Stream { text: String::new(), makers: sources })?;
        }
        Ok(output.text.trim_end().into())
    }

    /// A call to a database or a cloud, as the command that rules already speak of.
    pub(super) fn as_command(
        &mut self,
        words: &[ArchivedString],
        values: &[Value],
    ) -> Limited<Value> {
        let text = |at: usize| match values.get(at) {
            Some(Value::Map(fields)) if fields.is_empty() => "{}".into(),
            value => value.map(Value::text).unwrap_or_default(),
        };
        let filled = |word: &ArchivedString| match word.contains("$1") {
            true => word.replace("$1", &text(0)),
            false => word.replace("$2", &text(1)),
        };
        let argv = words.iter().map(|word| filled(word).into()).collect();
        self.run(&[Value::List(argv)], &Arguments::default(), true)
    }

    pub(super) fn evaluate(&mut self, code: &str) -> Limited<Value> {
        if unknown::is_wild(code) && (self.is_from_outside(code) || Hole::Variable.is_in(code)) {
            let (node, origin) = self.source();
            self.analyzer.actions.flows.absorb(node, unknown::nodes(code), Some(Sink::Code));
            self.analyzer.opaque(OpaqueKind::Code, code, &origin)?;
            self.takes_orders = true;
        }
        self.nested(|this| this.code(code))
    }

    /// Whether some of a text was downloaded, decoded or printed by a command.
    fn is_from_outside(&self, text: &str) -> bool {
        unknown::nodes(text).any(|node| self.analyzer.actions.flows.file(node).is_none())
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
