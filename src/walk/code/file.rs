//! The library functions that touch files.

use std::borrow::Cow;
use std::rc::Rc;

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::path::FILE_SCHEME;
use super::value::Value;
use crate::catalog::kind::Sink;
use crate::catalog::spec::library::Role;
use crate::syntax::code::Dialect;
use crate::trace::{Change, Limited, Planned, Reach, Stream, is_standard_input};
use crate::value::{Text, TextBuf, text};

impl Evaluator<'_, '_> {
    /// `values` have one option each.
    pub(super) fn use_files(
        &mut self,
        call: &Call<'_>,
        values: &[Value],
    ) -> Limited<Option<Value>> {
        let role = call.known.role;
        match (role, values) {
            (Role::Input, _) => return Ok(Some(self.input())),
            (Role::Open, [_, ..]) if self.dialect == Dialect::Perl => {
                return self.perl_open(values).map(Some);
            }
            (Role::Open, [path, mode @ ..]) => {
                let path = self.path(path)?;
                let file = self.open(&path, mode.first())?;
                // An archive's methods need to know where it is, and its bytes are no text.
                return Ok(Some(if call.known.class.is_some() { path.into() } else { file }));
            }
            (Role::Read, [paths, ..]) => {
                let texts = self
                    .paths(paths)?
                    .iter()
                    .map(|path| self.read(path))
                    .collect::<Limited<Vec<_>>>()?;
                return Ok(Some(Value::either(texts).or_unknown()));
            }
            (Role::Write | Role::Append, [path, content @ ..]) if *path != Value::Nothing => {
                // What an open file lost, it lost when it was opened.
                let is_open = self.class_of(path) == "Writer";
                let path = self.path(path)?;
                let text = content
                    .first()
                    .map(|content| self.text(content))
                    .transpose()?
                    .unwrap_or_default();
                let flag = ["flag", "flags", "mode"]
                    .iter()
                    .find_map(|name| self.option(call.arguments, name));
                let has_flag = flag.is_some_and(|flag| {
                    flag.known_text().is_some_and(|flag| flag.starts_with('a'))
                });
                self.save(&path, text, role == Role::Append || is_open || has_flag)?;
                return Ok(Some(if content.is_empty() { path.into() } else { Value::plain() }));
            }
            (Role::Change, [paths, ..]) => {
                for path in self.paths(paths)? {
                    self.trace.write(&path, Reach::Itself, &self.origin())?;
                }
            }
            (Role::Delete | Role::DeleteTree, [first, ..]) => {
                let is_deep = role == Role::DeleteTree || self.is_set(call.arguments, "recursive");
                let reach = if is_deep { Reach::Beneath } else { Reach::Itself };
                for paths in
                    if self.dialect.has_bare_calls() { values } else { std::slice::from_ref(first) }
                {
                    for path in self.paths(paths)? {
                        self.trace.delete(&path, reach, &self.origin())?;
                    }
                }
            }
            (Role::Copy | Role::Move, [sources, to, ..]) => {
                let to = self.path(to)?;
                self.paths(sources)?.iter().try_for_each(|from| self.transfer(from, &to, role))?;
            }
            (Role::Link, [target, link, ..]) => {
                let (target, link) = (self.path(target)?, self.path(link)?);
                self.trace.write(&link, Reach::Itself, &self.origin())?;
                self.trace
                    .files_mut()
                    .plan(self.environment.cwd.absolute(&link), Planned::Link(target));
            }
            (Role::Chdir, [folder, ..]) => {
                let folder = self.path(folder)?;
                self.trace.spend(self.environment.cwd.len() * 4)?;
                let folder = Value::from(self.environment.cwd.absolute(&folder));
                // One that takes a block, or manages a context, goes back afterwards.
                let goes_back = values.len() > 1 || call.known.class.is_some();
                let before = Value::Text(self.environment.cwd.clone());
                self.heap.set(self.folder, if goes_back { folder.or(before) } else { folder });
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::plain()))
    }

    /// A value that names no file is the empty path, on which nothing is done.
    fn path(&mut self, value: &Value) -> Limited<TextBuf> {
        let is_options = self.heap.of_kind(value, RecordKind::Map).is_some();
        if is_options
            || matches!(
                value,
                Value::Nothing | Value::Absent | Value::Boolean(_) | Value::Function(_)
            )
        {
            return Ok(TextBuf::new());
        }
        Ok(self.operand(value)?.trim_start_matches(FILE_SCHEME).to_owned())
    }

    /// A path, or a list of them.
    fn paths(&mut self, value: &Value) -> Limited<Vec<TextBuf>> {
        let is_list = self.heap.of_kind(value, RecordKind::List).is_some();
        let paths = if is_list { self.element(value)? } else { value.clone() };
        paths.options().iter().map(|path| self.path(path)).collect()
    }

    fn input(&mut self) -> Value {
        let Some(stdin) = self.context.stdin.clone() else { return Value::unknown() };
        if self.taint.reads_input() {
            self.take_in(stdin.makers.iter().copied());
        }
        stdin.text.clone().into()
    }

    pub(super) fn read(&mut self, path: &Text) -> Limited<Value> {
        if path == "0" || is_standard_input(path) {
            return Ok(self.input());
        }
        let (node, origin) = self.source();
        self.take_in([node]);
        self.trace.read(path, Reach::Itself, &origin)?;
        self.taint.files_read.insert(self.environment.cwd.absolute(path));
        let text = self.trace.text_of_file(path, node, &origin.place).text;
        self.trace.spend(text.len()).map(|()| text.into())
    }

    /// To write back a file that the code has read is to edit it, unless the new text is fixed.
    pub(super) fn save(&mut self, path: &Text, text: TextBuf, appends: bool) -> Limited<()> {
        let change = match appends {
            true => Change::Append,
            false if text.is_known() && !text.is_empty() => Change::Replace,
            false if self.taint.files_read.contains(&self.environment.cwd.absolute(path)) => {
                Change::Edit(Rc::new(Cow::Borrowed(Text::EMPTY)))
            }
            false => Change::Replace,
        };
        self.trace.save(path, Stream::of(text), change, &self.origin())
    }

    fn open(&mut self, path: &Text, mode: Option<&Value>) -> Limited<Value> {
        if let Some(command) = path.strip_prefix('|').filter(|_| self.dialect.has_bare_calls()) {
            return self.run(&[command.into()], &Arguments::default(), true);
        }
        let mode = match mode {
            None | Some(Value::Function(_) | Value::Record(_) | Value::Nothing) => "r",
            Some(Value::Name(name)) if name.ends_with("RDONLY") => "r",
            // What follows a colon is an encoding or a compression.
            Some(mode) => mode.known_text().map_or("r+", |mode| mode.before([':', '|']).marked()),
        };
        let writes = mode.contains(['w', 'a', 'x']);
        if writes || mode.contains('+') {
            self.save(path, TextBuf::new(), !mode.contains('w'))?;
        }
        if writes && !(mode.contains('a') && mode.contains('+')) {
            return Ok(Value::Object("Writer", path.to_owned().into()));
        }
        let content = self.read(path)?;
        Ok(Value::Object("Reader", self.text(&content)?.into()))
    }

    /// `open(F, "<path")` or `open(F, "<", "path")`, where a `|` makes it a command.
    fn perl_open(&mut self, values: &[Value]) -> Limited<Value> {
        let texts = values.iter().map(|value| self.operand(value)).collect::<Limited<Vec<_>>>()?;
        let whole = TextBuf::join(&texts, " ");
        let rest = whole.trim_start_matches(['<', '>', '+', '|', '-']);
        let (mode, target) =
            (&whole[..whole.len() - rest.len()], texts.get(1).map_or(rest.trim(), |path| path));
        match mode.marked() {
            _ if rest.starts_with('&') => Ok(Value::unknown()),
            _ if mode.contains('|') || target.ends_with('|') => {
                self.run(&[target.trim_end_matches('|').into()], &Arguments::default(), true)
            }
            ">" => self.open(target, Some(&"w".into())),
            ">>" => self.open(target, Some(&"a".into())),
            _ => self.open(target, mode.contains('+').then(|| "r+".into()).as_ref()),
        }
    }

    fn transfer(&mut self, from: &Text, to: &Text, role: Role) -> Limited<()> {
        let (node, origin) = self.source();
        let files = self.trace.files();
        let is_folder = files.is_folder(from, &origin.place);
        let is_into = (!is_folder || role == Role::Move) && files.is_folder(to, &origin.place);
        let to = if is_into { text![to, "/", from.file_name()] } else { to.to_owned() };
        let (real_from, real_to) =
            (files.real_path(from, &origin.place), files.real_path(&to, &origin.place));
        let reach = if is_folder { Reach::Beneath } else { Reach::Itself };
        if role == Role::Move {
            self.trace.delete(
                from,
                Reach::Whole,
                &origin.with_change(Change::MoveTo(real_to.clone().into())),
            )?;
        } else {
            self.trace.read(from, reach, &origin)?;
        }
        let copy = origin.with_change(Change::CopyOf(real_from.into()));
        self.trace.flows_mut().deliver(&node, Sink::File);
        if is_folder {
            return self.trace.write(&to, reach, &copy);
        }
        let content = self.trace.text_of_file(from, node, &origin.place);
        self.trace.write(&to, reach, &copy.with_content(content.text.clone()))?;
        self.trace.store(real_to, vec![crate::trace::Version::of(content)])
    }
}
