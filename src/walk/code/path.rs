//! The library functions that compute a path, or list some.

use super::Evaluator;
use super::library::Call;
use super::value::Value;
use crate::catalog::spec::library::Role;
use crate::syntax::code::Dialect;
use crate::trace::Limited;
use crate::value::{self, Text, TextBuf, Unknown, text};
use crate::walk::bridge;

pub const FILE_SCHEME: &str = "file://";

impl Evaluator<'_, '_> {
    pub(super) fn compute_path(
        &mut self,
        call: &Call<'_>,
        values: &[Value],
    ) -> Limited<Option<Value>> {
        let folder = self.environment.cwd.clone();
        let script = self.code.path.clone().unwrap_or_else(|| text![*folder, "/", Unknown::NAME]);
        let first = match (call.known.role, values.first()) {
            (
                Role::Expand
                | Role::Parent
                | Role::FileName
                | Role::FileUrl
                | Role::FilePath
                | Role::Url
                | Role::List
                | Role::ListDeep
                | Role::Walk
                | Role::Glob,
                Some(first),
            ) => self.text(first)?,
            _ => TextBuf::new(),
        };
        Ok(Some(match (call.known.role, values) {
            (Role::Resolve, _) => self.resolved(values)?.into(),
            (Role::JoinPath, _) => self.joined(values, "/")?,
            (Role::Script, _) => script.into(),
            (Role::ScriptFolder, _) => bridge::parent_of(self.trace, &script).into(),
            (Role::FileUrl, []) => text![FILE_SCHEME, script].into(),
            (Role::FileUrl, _) => text![FILE_SCHEME, folder.absolute(&first)].into(),
            (Role::FilePath, [_, ..]) => first.trim_start_matches(FILE_SCHEME).into(),
            (Role::Url, [_, base]) if !first.contains("://") => {
                let base = self.text(base)?;
                let site =
                    TextBuf::join(base.marked().splitn(4, '/').take(3).map(Text::from_marked), "/");
                let folder = base.rsplit_once('/').map_or(&*base, |(folder, _)| folder);
                let start = if first.starts_with('/') || folder.len() < site.len() {
                    &site
                } else {
                    folder
                };
                text![start, "/", first.trim_start_matches('/')].into()
            }
            (Role::Url, [_, ..]) => first.into(),
            (Role::Expand, [_, ..]) => {
                let (path, home) = (
                    first.replace("${HOME}", "~").replace("$HOME", "~"),
                    self.environment_variable("HOME"),
                );
                let home = self.text(&home)?;
                folder.locate(&path.with_home(&home)).into()
            }
            (Role::Parent, [_]) => bridge::parent_of(self.trace, &first).into(),
            (Role::Parents, [path]) => {
                let path = folder.absolute(&self.text(path)?);
                if !path.is_known() {
                    return Ok(None);
                }
                self.heap.list(path.ancestors().skip(1).map(Value::from))
            }
            (Role::FileName, [_]) if first.file_name().is_known() => first.file_name().into(),
            (Role::FileName, _) => Value::plain(),
            (Role::List, [_]) => self.matching(&text![first, "/*"])?,
            (role @ (Role::List | Role::ListDeep), [_, pattern]) => {
                let (between, pattern) =
                    (if role == Role::List { "/" } else { "/**/" }, self.text(pattern)?);
                self.matching(&text![first, between, pattern])?
            }
            (Role::Glob, [_, ..]) => self.matching(&first)?,
            (Role::Walk, [_]) => {
                let files = self.trace.unknowns().labelled(value::Kind::Beneath, "*");
                let files = self.heap.list([files.into()]);
                let level = self.heap.list([
                    text![first, "/", Unknown::NAME].into(),
                    Value::plain(),
                    files,
                ]);
                self.heap.list([level.or(Value::Absent)])
            }
            (Role::Home, _) => self.environment_variable("HOME"),
            (Role::Folder, _) => Value::Text(folder),
            (Role::TempFolder, _) => self.trace.world().temp_dir().as_str().into(),
            (Role::Temporary, _) => {
                let start = match (self.dialect, values, self.option(call.arguments, "dir")) {
                    (Dialect::Javascript, [prefix @ Value::Text(_), ..], _) => vec![prefix.clone()],
                    (.., Some(folder)) if folder != Value::Nothing => vec![folder, "/".into()],
                    _ => vec![self.trace.world().temp_dir().as_str().into(), "/".into()],
                };
                self.joined(&[start, vec![Value::plain()]].concat(), "")?
            }
            _ => return Ok(None),
        }))
    }

    /// A stand-in for any match, and the matches on disk of a pattern that picks hidden names.
    fn matching(&mut self, pattern: &Text) -> Limited<Value> {
        let unknowns = self.trace.unknowns();
        let everything = pattern
            .strip_suffix("**/*")
            .map(|folder| text![folder, "*/", unknowns.labelled(value::Kind::Beneath, "")]);
        let some = everything
            .as_deref()
            .unwrap_or(pattern)
            .replace(['*', '?'], &unknowns.labelled(value::Kind::Name, "*"));
        let mut paths = vec![Value::from(some).or(Value::Absent)];
        if pattern.is_known()
            && self.environment.cwd.is_known()
            && pattern.file_name().starts_with('.')
        {
            let found =
                self.trace.glob(&self.environment.cwd, &pattern.replace("**/", ""), false)?;
            paths.extend(found.into_iter().map(Value::from));
        }
        Ok(self.heap.list(paths))
    }
}
