//! Operators, and the library functions that only compute a value.

use super::Reader;
use super::arguments::Arguments;
use super::value::{MAX_SIZE, Value};
use crate::action::files::locate;
use crate::action::language::cursor::{Cursor, is_name_part};
use crate::action::limit::Limited;
use crate::action::program::spec::Language;
use crate::action::program::spec::library::Role;
use crate::action::unknown::{self, Hole};
use crate::path;

pub fn plain_name() -> Value {
    Hole::Name.labelled("<name>").into()
}

pub fn concatenated(values: &[Value]) -> Value {
    joined(values, "")
}

fn joined(values: &[Value], separator: &str) -> Value {
    if values.iter().map(|value| value.size() + separator.len()).sum::<usize>() > MAX_SIZE {
        return Value::made_from(values);
    }
    values.iter().map(Value::text).collect::<Vec<_>>().join(separator).into()
}

/// The parts joined as a path, starting again at an absolute one.
fn resolved(parts: &[Value]) -> Value {
    let start = parts.iter().rposition(|part| path::is_absolute(&part.text()));
    if parts.is_empty() { ".".into() } else { joined(&parts[start.unwrap_or(0)..], "/") }
}

pub fn operated(sign: &str, left: &Value, right: &Value) -> Value {
    let both = [left.clone(), right.clone()];
    match (sign, left, right) {
        ("+", Value::List(_), _) => Value::list([left.items(), right.items()].concat()),
        ("/" | "+", Value::Object("Path", _), _) | ("/", _, Value::Object("Path", _)) => {
            Value::Object("Path", resolved(&both).text())
        }
        // Only a path can be divided by a name.
        ("/", _, Value::Text(name))
            if name.starts_with(|c: char| c.is_alphabetic() || c == '.') =>
        {
            Value::Object("Path", resolved(&both).text())
        }
        ("+" | ".", ..) => concatenated(&both),
        ("%", Value::Text(template), _) => {
            filled(template, '%', right.items(), &Arguments::default())
        }
        _ => Value::made_from(&both),
    }
}

/// A template with `%s` or `{name}` fields.
fn filled(template: &str, opener: char, values: &[Value], arguments: &Arguments) -> Value {
    let (mut at, mut parts, mut next) = (Cursor::new(template, 0), Vec::new(), values.iter());
    while !at.rest.is_empty() {
        parts.push(at.take_while(|c| c != opener).into());
        if at.take().is_none() {
            break;
        }
        let value = if at.peek() == Some(opener) {
            at.take().map(|sign| sign.to_string().into())
        } else if opener == '%' {
            at.take_while(|c| !c.is_alphabetic());
            at.take();
            next.next().cloned()
        } else {
            let name = at.take_until("}").split(|c| !is_name_part(c)).next().unwrap_or_default();
            match name.parse::<usize>() {
                Ok(place) => values.get(place),
                Err(_) if name.is_empty() => next.next(),
                Err(_) => arguments
                    .named
                    .iter()
                    .take(16)
                    .find(|(key, _)| **key == *name)
                    .map(|(_, value)| value),
            }
            .cloned()
        };
        parts.push(value.unwrap_or_else(Value::unknown));
    }
    concatenated(&parts)
}

/// A template with `{0}` fields.
pub fn formatted(template: &str, values: &[String]) -> String {
    let values: Vec<_> = values.iter().map(|value| value.as_str().into()).collect();
    filled(template, '{', &values, &Arguments::default()).text().to_string()
}

pub fn parent_of(path: &str) -> String {
    match path::file_name(path) {
        name if unknown::is_wild(name) => unknown::blend([path]),
        "." | ".." => format!("{path}/.."),
        _ => path::parent(path.trim_end_matches('/')).unwrap_or(".").to_owned(),
    }
}

impl Reader<'_, '_> {
    /// Computes with each way to settle the choices in `values`.
    pub(super) fn combined(
        &mut self,
        values: &[Value],
        compute: impl Fn(&[Value]) -> Value,
    ) -> Limited<Value> {
        let (size, mut results) = (values.iter().map(Value::size).sum::<usize>(), Vec::new());
        let count = values.iter().map(|value| value.options().len()).max().unwrap_or(1);
        self.analyzer.spend(values.len() * count * 16)?;
        for values in Value::combinations(values) {
            self.analyzer.spend(size / count / 16)?;
            results.push(compute(&values));
        }
        Ok(Value::either(results))
    }

    pub(super) fn variable(&self, name: &str) -> Value {
        self.analyzer.environment_variable(name, &self.state).into()
    }

    pub(super) fn compute(
        &mut self,
        role: Role,
        values: &[Value],
        arguments: &Arguments,
    ) -> Limited<Value> {
        let world = self.analyzer.world;
        Ok(match (role, values) {
            (Role::Import, [name, ..]) => self.module(&name.text()),
            (Role::Member, [owner, name, ..]) => self.item(owner, name)?,
            (Role::Keep, [Value::Object(_, text), ..]) => text.clone().into(),
            (Role::Keep, [value, ..]) => value.clone(),
            (Role::Name, _) => plain_name(),
            (Role::Interpreter, _) => self
                .context
                .wrapper
                .as_ref()
                .map_or_else(Value::unknown, |command| command.program.as_str().into()),
            (Role::Resolve, _) => resolved(values),
            (Role::JoinPath, _) => joined(values, "/"),
            (Role::Join, [Value::List(items), separator, ..]) => joined(items, &separator.text()),
            (Role::Join, [Value::List(items)]) => joined(items, " "),
            (Role::Split, [Value::Text(text), rest @ ..]) if !unknown::is_wholly_unknown(text) => {
                let words = match rest.first().map(Value::text) {
                    Some(separator) => text.split(&*separator).map(str::to_owned).collect(),
                    None => shlex::split(text)
                        .unwrap_or_else(|| text.split_whitespace().map(str::to_owned).collect()),
                };
                self.analyzer.spend(text.len() * 8)?;
                Value::list(words.into_iter().map(Value::from).collect())
            }
            (Role::Replace, [Value::Text(text), Value::Text(old), new])
                if !old.is_empty()
                    && unknown::is_known(old)
                    && !unknown::is_wholly_unknown(text) =>
            {
                joined(&text.split(&**old).map(Value::from).collect::<Vec<_>>(), &new.text())
            }
            (Role::Format, [template, rest @ ..]) => match self.language {
                Language::Python => filled(&template.text(), '{', &arguments.positional, arguments),
                _ => filled(&template.text(), '%', rest, arguments),
            },
            (Role::Pairs, [Value::Map(fields)]) => {
                let pair = |(key, value): &(std::rc::Rc<str>, Value)| {
                    Value::list(vec![key.clone().into(), value.clone()])
                };
                Value::list(fields.iter().map(pair).collect())
            }
            (Role::Pairs, [Value::List(items)]) => Value::list(
                items.iter().map(|item| Value::list(vec![plain_name(), item.clone()])).collect(),
            ),
            (Role::Script, _) => self.script_path().into(),
            (Role::ScriptFolder, _) => parent_of(&self.script_path()).into(),
            (Role::Expand, [path, ..]) => {
                let path = path.text().replace("${HOME}", "~").replace("$HOME", "~");
                let path = path::expand_home(&path, &self.variable("HOME").text()).into_owned();
                locate(&self.state.cwd, &path).into()
            }
            (Role::Parent, [path]) => parent_of(&path.text()).into(),
            (Role::List, [folder]) => self.matching(&format!("{}/*", folder.text()))?,
            (Role::List, [folder, pattern]) => {
                self.matching(&format!("{}/{}", folder.text(), pattern.text()))?
            }
            (Role::ListDeep, [folder, pattern]) => {
                self.matching(&format!("{}/**/{}", folder.text(), pattern.text()))?
            }
            (Role::Walk, [folder]) => {
                let files = Value::list(vec![Hole::Beneath.labelled("*").into()]);
                let folder = joined(&[folder.clone(), plain_name()], "/");
                Value::list(vec![Value::list(vec![folder, plain_name(), files])])
            }
            (Role::Glob, [pattern, ..]) => self.matching(&pattern.text())?,
            (Role::Home, _) => self.variable("HOME"),
            (Role::Folder, _) => self.state.cwd.clone().into(),
            (Role::TempFolder, _) => world.temp_dir().into(),
            (Role::Temporary, _) => {
                let start = match (self.language, values) {
                    (Language::Javascript, [prefix, ..]) => prefix.text().to_string(),
                    _ => {
                        arguments
                            .option("dir")
                            .map_or_else(|| world.temp_dir(), |folder| folder.text().to_string())
                            + "/"
                    }
                };
                (start + &plain_name().text()).into()
            }
            (Role::Variable, [name, default @ ..]) => {
                let value = self.variable(&name.text());
                let default = default.iter().filter(|_| value.is_wild()).cloned();
                Value::either([value.clone()].into_iter().chain(default))
            }
            (Role::Arguments, _) => self.command_line(),
            _ => Value::made_from(values),
        })
    }

    /// A stand-in for any match, and the matches on disk of a pattern that picks names.
    fn matching(&mut self, pattern: &str) -> Limited<Value> {
        let everything = pattern
            .strip_suffix("**/*")
            .map(|folder| format!("{folder}*/{}", Hole::Beneath.labelled("")));
        let some = everything.as_deref().unwrap_or(pattern);
        let mut paths = vec![some.replace(['*', '?'], &Hole::Name.labelled("*"))];
        if unknown::is_known(pattern) && path::file_name(pattern).starts_with('.') {
            paths.extend(self.analyzer.glob(
                &self.state.cwd,
                &pattern.replace("**/", ""),
                false,
            )?);
        }
        Ok(Value::list(paths.into_iter().map(Value::from).collect()))
    }

    /// The first word on the command line, which names the script if there is one.
    fn script_path(&self) -> String {
        self.analyzer.real_path(&self.state.arguments[0], &self.origin().place)
    }

    fn command_line(&self) -> Value {
        let given = &self.state.arguments[..];
        let is_script = given[0] == "-" || self.analyzer.control.is_running(&self.script_path());
        let leading = usize::from(self.language == Language::Javascript || !is_script);
        let words = given.iter().map(|word| word.as_str().into());
        Value::list(std::iter::repeat_n(plain_name(), leading).chain(words).collect())
    }
}
