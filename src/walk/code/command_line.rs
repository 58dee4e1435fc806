//! The words that the program was started with, and what its option parser makes of them.
//!
//! They tell which of a tool's subcommands runs, so that the others stay out.

use super::Evaluator;
use super::arguments::Arguments;
use super::value::{RecordId, Value};
use crate::syntax::code::Dialect;
use crate::trace::Limited;
use crate::value::{Text, TextBuf};

pub struct CommandLine {
    script: Option<TextBuf>,
    words: Vec<TextBuf>,
    /// The subcommand that the code has begun to describe, if its name is known.
    subcommand: Option<TextBuf>,
    /// What parsing gives, by the options described so far.
    options: RecordId,
    /// The list that the code sees, which it may change.
    list: Option<Value>,
}

impl CommandLine {
    pub fn new(mut words: Vec<TextBuf>, is_script: bool, options: RecordId) -> Self {
        let script = is_script.then(|| words.remove(0));
        Self { script, words, subcommand: None, options, list: None }
    }

    fn may_have(&self, name: &Text) -> bool {
        let dashed = name.replace('_', "-");
        self.words.iter().any(|word| word.is_wild() || word.replace('_', "-") == dashed)
    }

    /// `usage` is its name, and perhaps its arguments.
    pub fn begin_subcommand(&mut self, usage: Option<&Text>) {
        self.subcommand = usage.map(|usage| usage.before(' ').to_owned());
    }

    pub fn chooses_subcommand(&self) -> bool {
        self.subcommand.as_deref().is_none_or(|name| self.may_have(name))
    }

    /// Whether a decorated function may be the subcommand that is run.
    pub fn chooses_decorated(&mut self, name: Option<&str>) -> bool {
        let name = self.subcommand.take().or_else(|| name.map(TextBuf::from));
        name.is_some_and(|name| self.may_have(&name))
    }

    /// What follows each use of one of `flags`, which may be cut short or bundled.
    fn values_of(&self, flags: &[&Text]) -> Vec<Value> {
        let mut values = Vec::new();
        for (at, word) in self.words.iter().enumerate() {
            let (name, attached) =
                word.split_once('=').map_or((&**word, None), |(name, value)| (name, Some(value)));
            let is_long = name.starts_with("--");
            let matches = |flag: &&Text| match flag.strip_prefix("--") {
                Some(_) => is_long && name.len() > 2 && flag.starts_with(name.marked()),
                None => !is_long && name.starts_with('-') && name.contains(flag[1..].marked()),
            };
            if flags.iter().any(matches) {
                let is_alone = is_long || flags.contains(&name);
                let value =
                    attached.or(self.words.get(at + 1).filter(|_| is_alone).map(|next| &**next));
                values.push(value.map_or_else(Value::unknown, Value::from));
            }
        }
        values
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn argument_list(&mut self) -> Value {
        let line = &self.command_line;
        if let Some(list) = &line.list {
            return list.clone();
        }
        let script = self.modules.main_path().or(line.script.as_deref()).map(Value::from);
        let leading = match self.dialect {
            Dialect::Javascript => [Value::plain()].into_iter().chain(script).collect(),
            Dialect::Ruby | Dialect::Perl => Vec::new(),
            Dialect::Python | Dialect::Php => vec![script.unwrap_or_else(Value::plain)],
        };
        let list =
            self.heap.list(leading.into_iter().chain(line.words.iter().cloned().map(Value::from)));
        self.command_line.list.insert(list).clone()
    }

    /// With words of its own to parse, the result says nothing of the command line.
    pub(super) fn parsed_options(&self, given: &[Value]) -> Value {
        let is_known = self.command_line.words.iter().all(|word| word.is_known());
        if is_known && matches!(given, [] | [Value::Nothing]) {
            Value::Record(self.command_line.options)
        } else {
            Value::unknown()
        }
    }

    /// One option or operand, described as for Python's `argparse`.
    pub(super) fn add_option(&mut self, described: &Arguments) -> Limited<()> {
        let line = &self.command_line;
        self.trace.spend(line.words.len() * 16)?;
        let setting = |name| described.keyword(name).and_then(Value::known_text);
        let names: Vec<_> = described.positional.iter().filter_map(Value::known_text).collect();
        let longest = names.iter().find(|name| name.starts_with("--")).or(names.first()).copied();
        let Some(field) = setting("dest").or(longest) else { return Ok(()) };
        let is_flag = longest.is_some_and(|name| name.starts_with('-'));
        let operands =
            line.words.iter().filter(|word| !word.starts_with('-')).cloned().map(Value::from);
        let given: Vec<_> = if is_flag { line.values_of(&names) } else { operands.collect() };
        let default = described.keyword("default").cloned();
        let takes_many =
            described.keyword("nargs").is_some_and(|it| it.known_text().is_none_or(|it| it != "?"));
        let value = match setting("action").map(Text::marked) {
            Some(action @ ("store_true" | "store_false")) if default.is_none() => {
                Value::Boolean(given.is_empty() != (action == "store_true"))
            }
            _ if described.keyword("action").is_some() || (takes_many && is_flag) => {
                Value::unknown()
            }
            _ if given.is_empty() => {
                default.unwrap_or(if takes_many { Value::unknown() } else { Value::Nothing })
            }
            _ if takes_many => self.heap.list(given.into_iter().map(|word| word.or(Value::Absent))),
            _ => Value::either(given.into_iter().chain(default.filter(|_| !is_flag))),
        };
        let value = match described.keyword("type") {
            Some(convert) if value.options().iter().all(|it| it.as_text().is_some()) => {
                self.call(convert, &Arguments::of([value]))?
            }
            Some(Value::Name(_) | Value::Function(_)) if matches!(value, Value::Record(_)) => {
                Value::unknown()
            }
            _ => value,
        };
        let (options, field) =
            (self.command_line.options, field.trim_start_matches('-').replace('-', "_"));
        let earlier = self.heap.field(options, field.marked()).present();
        self.heap.set_field(options, field.marked(), earlier.into_iter().fold(value, Value::or));
        Ok(())
    }
}
