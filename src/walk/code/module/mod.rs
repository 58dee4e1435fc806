//! Imports. A module of the project's own is read and walked, and any other is a name in the library.

mod python;

use foldhash::HashMap;

use super::Evaluator;
use super::heap::{Heap, RecordKind};
use super::member::qualified;
use super::source::Code;
use super::value::{RecordId, Value};
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::Language;
use crate::program::script;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::Node;
use crate::trace::{Cap, Gap, Limited, MAX_DEPTH};
use crate::value::{Text, TextBuf, text};
use crate::world::Entry;

const IMPORTED_BYTES: Cap = Cap { limit: 1 << 20, counts: "bytes of imported files" };
const IMPORT_DEPTH: Cap = Cap { limit: MAX_DEPTH / 2, counts: "imports inside one another" };
/// What finding and opening a file costs, in bytes of code.
const BYTES_PER_FILE: usize = 1 << 10;
/// What an import in JavaScript may leave off a file's name.
const ENDINGS: [&str; 9] =
    ["", ".js", ".ts", ".mjs", ".cjs", ".tsx", ".jsx", "/index.js", "/index.ts"];
const CODE_ENDINGS: [&str; 8] = [".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".tsx", ".jsx"];
/// Names that a bundler or `tsconfig.json` maps to files.
const ALIAS_STARTS: [&str; 3] = ["@/", "~/", "#"];
const MAIN: &str = "__main__";

pub struct Modules {
    /// Each path's module. It is in the heap, since on another path the import hasn't happened.
    loaded: RecordId,
    /// The folders that the code has added to Python's search path.
    search_path: Value,
    /// The folder of each Python package, and its name if a library might have the same.
    packages: HashMap<RecordId, (TextBuf, Option<TextBuf>)>,
    main: Option<(Value, Option<TextBuf>)>,
    pub is_main_on_disk: bool,
    bytes: usize,
    depth: usize,
}

impl Modules {
    pub fn new(heap: &mut Heap) -> Self {
        let (loaded, search_path) = (heap.new_record(RecordKind::Map, None), heap.list([]));
        Self {
            loaded,
            search_path,
            packages: HashMap::default(),
            main: None,
            is_main_on_disk: false,
            bytes: 0,
            depth: 0,
        }
    }

    /// JavaScript's `module`, of the file that was run.
    pub fn main(&self) -> Value {
        self.main.as_ref().map_or_else(Value::unknown, |(module, _)| module.clone())
    }

    pub fn main_path(&self) -> Option<&Text> {
        self.main.as_ref()?.1.as_deref()
    }

    pub fn search_path(&self) -> Value {
        self.search_path.clone()
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn run_main(&mut self) -> Limited<Value> {
        let module = self.set_up(self.scope, MAIN.into());
        self.modules.main = Some((module, self.code.path.clone()));
        self.modules.is_main_on_disk = self.code.is_on_disk();
        self.read_code(self.code.clone(), self.scope)
    }

    pub(super) fn is_in_main(&self) -> bool {
        self.code.path.as_deref() == self.modules.main_path()
    }

    /// Declares what every module has, and gives JavaScript's `module`.
    fn set_up(&mut self, scope: RecordId, name: Value) -> Value {
        if self.dialect == Dialect::Python {
            self.heap.set_field(scope, "__name__", name);
        }
        if self.dialect != Dialect::Javascript {
            return Value::unknown();
        }
        let (module, exports) = (
            self.heap.new_record(RecordKind::Module, None),
            self.heap.new_record(RecordKind::Map, None),
        );
        for holder in [scope, module] {
            self.heap.set_field(holder, "exports", Value::Record(exports));
        }
        self.heap.set_field(scope, "module", Value::Record(module));
        Value::Record(module)
    }

    pub(super) fn import_by_value(&mut self, values: &[Value]) -> Limited<Value> {
        let Some(name) = values.first() else { return Ok(Value::unknown()) };
        let name = self.operand(name)?;
        self.import(&name)
    }

    pub(super) fn import(&mut self, name: &Text) -> Limited<Value> {
        match self.dialect {
            _ if !name.is_known() => {
                self.trace.note(Gap::Unread {
                    what: name.to_owned(),
                    why: "the module's name is computed",
                });
                self.made_from(&[name.into()])
            }
            Dialect::Python => self.python_import(name),
            _ => self.javascript_import(name),
        }
    }

    fn entry(&self, path: &Text) -> Entry {
        self.trace.files().target(path, &self.origin().place)
    }

    /// The folder of the current file, or else the working folder.
    fn here(&self) -> TextBuf {
        self.code.path.as_deref().and_then(Text::parent).unwrap_or(&self.environment.cwd).to_owned()
    }

    fn javascript_import(&mut self, name: &Text) -> Limited<Value> {
        let name = name.trim_start_matches(super::path::FILE_SCHEME);
        if ALIAS_STARTS.iter().any(|start| name.starts_with(*start)) {
            self.trace.note(Gap::Unread { what: name.to_owned(), why: "its path is an alias" });
        }
        if !name.starts_with('.') && !crate::path::is_absolute(name.marked()) {
            return Ok(self.library_name(name.trim_start_matches("node:").marked()));
        }
        let path = self.here().absolute(name);
        if name.ends_with(".json") {
            return self.read(&path);
        }
        // TypeScript imports a file by the name of what it compiles to.
        let compiled = path.strip_suffix("js").map(|stem| text![stem, "ts"]);
        let mut files = ENDINGS.iter().map(|ending| text![path, *ending]).chain(compiled);
        let is_code = |file: &TextBuf| CODE_ENDINGS.iter().any(|ending| file.ends_with(*ending));
        let Some(file) = files.find(|file| is_code(file) && self.entry(file) == Entry::File) else {
            return Ok(Value::unknown());
        };
        let scope = self.load(&file, Value::Nothing)?;
        let module = self.attribute(&scope, "module")?.or_unknown();
        // A file that has put nothing in `module.exports` exports what it declares.
        let exports = self.attribute(&module, "exports")?.or_unknown();
        let is_unused = self
            .heap
            .of_kind(&exports, RecordKind::Map)
            .is_some_and(|map| self.heap.fields(map).is_empty());
        Ok(if is_unused || self.heap.of_kind(&module, RecordKind::Module).is_none() {
            scope
        } else {
            exports
        })
    }

    fn scope_for(&mut self, file: &Text) -> RecordId {
        let known = self.heap.field(self.modules.loaded, file.marked());
        let known = known.options().iter().find_map(|it| self.heap.of_kind(it, RecordKind::Module));
        known.unwrap_or_else(|| {
            let scope = self.heap.new_record(RecordKind::Module, None);
            self.heap.set_field(self.modules.loaded, file.marked(), Value::Record(scope));
            scope
        })
    }

    fn load(&mut self, file: &Text, name: Value) -> Limited<Value> {
        let is_main = name == MAIN.into();
        let is_new = !self.heap.has_field(self.modules.loaded, file.marked());
        let scope = self.scope_for(file);
        if is_main {
            self.modules.main = Some((Value::unknown(), Some(file.to_owned())));
            self.modules.is_main_on_disk = self.trace.files().planned(file).is_none();
        }
        if is_new || is_main {
            self.read_module(file, name, scope)?;
        }
        Ok(Value::Record(scope))
    }

    fn read_module(&mut self, file: &Text, name: Value, scope: RecordId) -> Limited<()> {
        let origin = self.origin();
        let passed = [(IMPORTED_BYTES, self.modules.bytes), (IMPORT_DEPTH, self.modules.depth)];
        if let Some((cap, _)) = passed.into_iter().find(|(cap, count)| *count >= cap.limit) {
            self.trace.note(Gap::Capped(cap));
            self.trace.note(Gap::Unread { what: file.to_owned(), why: "too much is imported" });
            return self.trace.opaque(OpaqueKind::Code, file, &origin);
        }
        self.set_up(scope, name);
        let language =
            if self.dialect == Dialect::Python { Language::Python } else { Language::Javascript };
        let versions = script::scripts(self.trace, file, Some(language), &origin, None)?;
        self.modules.depth += 1;
        let result = self.with_each(&versions, |this, script| {
            let code =
                Code::new(&script.code.text, script.code.source.clone(), Some(file.to_owned()));
            this.modules.bytes += code.length() + BYTES_PER_FILE;
            this.read_code(code.into(), scope)
        });
        self.modules.depth -= 1;
        result.map(drop)
    }

    pub(super) fn import_all(&mut self, module: &Node) -> Limited<Value> {
        let module = self.evaluate(module)?;
        self.heap.record_mut(self.scope).bases.push(module);
        Ok(Value::Nothing)
    }

    /// A name from a module whose every name a scope has taken.
    pub(super) fn imported_name(&mut self, scope: RecordId, name: &str) -> Limited<Option<Value>> {
        for module in self.heap.record(scope).bases.clone().iter().rev().flat_map(Value::options) {
            self.trace.spend(64)?;
            let found = match module {
                Value::Record(id) => {
                    self.own_member(*id, name)?.and_then(|member| member.present())
                }
                Value::Name(library) => {
                    let full = qualified(library, name);
                    let is_listed =
                        self.library.function(&full).or(self.library.property(&full)).is_some();
                    is_listed.then(|| self.attribute(module, name)).transpose()?
                }
                _ => None,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
