//! Finds Python's modules and packages.

use super::{BYTES_PER_FILE, MAIN};
use crate::syntax::code::Dialect;
use crate::trace::Limited;
use crate::value::{Text, TextBuf, text};
use crate::walk::bridge;
use crate::walk::code::Evaluator;
use crate::walk::code::member::qualified;
use crate::walk::code::value::{RecordId, Value};
use crate::world::Entry;

impl Evaluator<'_, '_> {
    pub(in crate::walk::code) fn run_main_module(&mut self, name: &Text) -> Limited<()> {
        let (package, last) = name.rsplit_once('.').unwrap_or((Text::EMPTY, name));
        let folders = match self.python_import(package)? {
            _ if package.is_empty() => self.python_roots()?,
            Value::Record(id) => self
                .modules
                .packages
                .get(&id)
                .map(|(folder, _)| folder.clone())
                .into_iter()
                .collect(),
            _ => Vec::new(),
        };
        for stem in folders.iter().map(|folder| text![folder, "/", last]) {
            let files = [text![stem, "/__main__.py"], text![stem, ".py"]];
            if let Some(file) = files.iter().find(|file| self.entry(file) == Entry::File) {
                if *file == files[0] {
                    self.package(stem, None)?;
                }
                return self.load(file, MAIN.into()).map(drop);
            }
        }
        Ok(())
    }

    /// Where Python looks for a module. An installed project is also found in its folder, or in `src`.
    fn python_roots(&mut self) -> Limited<Vec<TextBuf>> {
        let cwd = self.environment.cwd.clone();
        let script = self.modules.main_path().and_then(Text::parent).map(Text::to_owned);
        let added = self.leaves(&[self.modules.search_path()])?;
        let listed = bridge::variable(self.trace, "PYTHONPATH", &self.environment);
        let listed = crate::path::listed(listed.marked()).into_iter().map(Text::from_marked);
        let others = added.iter().filter_map(Value::as_text).chain(listed);
        let others = others.filter(|folder| folder.is_known()).map(|folder| cwd.absolute(folder));
        let mut roots: Vec<_> =
            script.into_iter().chain(others).chain([(*cwd).clone(), text![*cwd, "/src"]]).collect();
        roots.dedup();
        Ok(roots)
    }

    pub(super) fn python_import(&mut self, name: &Text) -> Limited<Value> {
        let dotted = name.trim_start_matches('.');
        let (first, rest) = dotted.split_once('.').unwrap_or((dotted, Text::EMPTY));
        let (mut module, rest) = if name.is_empty() {
            return Ok(Value::unknown());
        } else if name.starts_with('.') {
            let up = "/..".repeat(name.len() - dotted.len() - 1);
            (self.package(text![self.here(), up].normalized(), None)?, dotted)
        } else {
            let mut found = None;
            for root in self.python_roots()? {
                found = self.python_module(&root, first, Some(first))?;
                if found.is_some() {
                    break;
                }
            }
            let Some(found) = found else { return Ok(self.library_name(name.marked())) };
            (found, rest)
        };
        for part in rest.split('.').filter(|part| !part.is_empty()) {
            module = self.with_each(module.options(), |this, module| match module {
                Value::Record(id) => this.missing_export(*id, part.marked()),
                _ => this.attribute(module, part.marked()),
            })?;
        }
        Ok(module.or_unknown())
    }

    fn python_module(
        &mut self,
        folder: &Text,
        stem: &Text,
        name: Option<&Text>,
    ) -> Limited<Option<Value>> {
        self.trace.spend(BYTES_PER_FILE)?;
        let (package, file) = (text![folder, "/", stem], text![folder, "/", stem, ".py"]);
        Ok(match self.entry(&file) {
            // A script that imports a library of its own name.
            Entry::File if self.code.path.as_ref() != Some(&file) => {
                Some(self.load(&file, stem.into())?)
            }
            _ if self.entry(&package) == Entry::Folder => Some(self.package(package, name)?),
            _ => None,
        })
    }

    fn package(&mut self, folder: TextBuf, name: Option<&Text>) -> Limited<Value> {
        let file = text![folder, "/__init__.py"];
        let is_new = !self.heap.has_field(self.modules.loaded, file.marked());
        let scope = self.scope_for(&file);
        self.modules.packages.insert(scope, (folder.clone(), name.map(Text::to_owned)));
        if is_new && self.entry(&file) == Entry::File {
            self.read_module(&file, folder.file_name().into(), scope)?;
        }
        Ok(Value::Record(scope))
    }

    /// What a module doesn't declare may be a module of its package, or the library's of its name.
    pub(in crate::walk::code) fn missing_export(
        &mut self,
        module: RecordId,
        name: &str,
    ) -> Limited<Value> {
        let Some((folder, package)) = self.modules.packages.get(&module).cloned() else {
            let is_own_module =
                self.dialect == Dialect::Javascript && self.library.function(name).is_some();
            return Ok(if is_own_module { self.library_name(name) } else { Value::Absent });
        };
        let full = package.map(|package| TextBuf::from(qualified(package.marked(), name)));
        let found = self.python_module(&folder, &Text::new(name), full.as_deref())?;
        Ok(found.or_else(|| Some(self.library_name(full?.marked()))).unwrap_or(Value::Absent))
    }
}
