//! One abstract interpreter for Python, JavaScript, TypeScript, Ruby, Perl and PHP.
//!
//! It walks down every branch, and works out only what makes a path, a command or a URL. What it
//! doesn't understand is an unknown value. What the libraries do is in `policies/languages/`.
//!
//! Invariant: each call site is reached with values that cover all those it could get. Once exact
//! work has gone on for long enough, loops are widened and repeated calls are joined into one.

mod arguments;
mod assign;
mod call;
mod callback;
mod choice;
mod collection;
mod command_line;
mod compute;
mod control;
mod effort;
mod evaluate;
mod file;
mod function;
mod heap;
mod item;
mod library;
mod loops;
mod member;
mod module;
mod network;
mod operator;
mod path;
mod process;
mod source;
mod taint;
mod value;

use std::rc::Rc;

use self::command_line::CommandLine;
use self::control::Control;
use self::effort::{Effort, Precision};
use self::function::Functions;
use self::heap::{Cell, Heap, RecordKind};
use self::module::Modules;
use self::network::Network;
use self::process::Commands;
use self::source::Code;
use self::taint::Taint;
use self::value::{RecordId, Value};
use super::library::Library;
use crate::catalog::spec::Language;
use crate::program::Process;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::Offset;
use crate::trace::{Context, Environment, Frame, Gap, Limited, Trace, Tracing};
use crate::value::{Text, text};

const WORK_PER_BYTE: usize = 16;
/// Room for one tree of the greatest depth, and for the shell that it starts.
const STACK: usize = 2 << 20;
/// With these, JavaScript's last value is printed.
const PRINT_FLAGS: [&str; 3] = ["-p", "-pe", "--print"];
/// With these, PHP starts inside its tags.
const PHP_CODE_FLAGS: [&str; 2] = ["-r", "-R"];

struct Evaluator<'a, 't> {
    trace: &'t mut Trace<'a>,
    dialect: Dialect,
    library: Library,
    /// What the process started with. `folder` and `variables` hold what the code has changed.
    environment: Environment,
    context: Context<'a>,
    heap: Heap,
    folder: Cell,
    variables: RecordId,
    /// Where the walk is: the code, the last call in it, and the innermost scope.
    code: Rc<Code>,
    at: Offset,
    scope: RecordId,
    effort: Effort,
    control: Control,
    functions: Functions,
    modules: Modules,
    command_line: CommandLine,
    network: Network,
    commands: Commands,
    taint: Taint,
}

impl<'a> Tracing<'a> for Evaluator<'a, '_> {
    fn trace(&mut self) -> &mut Trace<'a> {
        self.trace
    }
}

fn dialect_of(language: Language) -> Dialect {
    match language {
        Language::Javascript => Dialect::Javascript,
        Language::Ruby => Dialect::Ruby,
        Language::Perl => Dialect::Perl,
        Language::Php => Dialect::Php,
        _ => Dialect::Python,
    }
}

fn with_stack<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK, 4 * STACK, walk)
}

pub fn run<'a>(
    trace: &mut Trace<'a>,
    code: &Text,
    language: Language,
    process: Process<'a>,
) -> Limited<()> {
    let has_flag = |flags: &[&str]| {
        process
            .context
            .wrapper
            .iter()
            .flat_map(|command| &command.argv)
            .any(|word| word.is_any_of(flags))
    };
    let prints_result = language == Language::Javascript && has_flag(&PRINT_FLAGS);
    let starts_as_page =
        language == Language::Php && !has_flag(&PHP_CODE_FLAGS) && code.contains("<?");
    let text = text![if starts_as_page { "?>" } else { "" }, code];
    let place = trace.origin(&process.environment, &process.context).place;
    let path = process.arguments.first().map(|script| trace.files().real_path(script, &place));
    let path = path
        .filter(|path| matches!(trace.frames().last(), Some(Frame::Script(open)) if open == path));
    let code = Code::new(&text, process.context.source.clone(), path);
    Evaluator::new(trace, language, code, process).run_to_end(|evaluator| {
        let result = evaluator.run_main()?;
        if prints_result { evaluator.show(&[result]) } else { Ok(()) }
    })
}

/// `python -m name`, if the module is the project's own.
pub fn run_module<'a>(trace: &mut Trace<'a>, name: &Text, process: Process<'a>) -> Limited<()> {
    let code = Code::new(Text::EMPTY, process.context.source.clone(), None);
    Evaluator::new(trace, Language::Python, code, process)
        .run_to_end(|evaluator| evaluator.run_main_module(name))
}

impl<'a, 't> Evaluator<'a, 't> {
    fn new(trace: &'t mut Trace<'a>, language: Language, code: Code, process: Process<'a>) -> Self {
        let Process { environment, arguments, context } = process;
        let (dialect, mut heap) = (dialect_of(language), Heap::default());

        let is_script = code.path.is_some() || arguments.first().is_some_and(|first| first == "-");
        let command_line =
            CommandLine::new(arguments, is_script, heap.new_record(RecordKind::Instance, None));
        let modules = Modules::new(&mut heap);
        Self {
            effort: Effort::new(&code, trace),
            trace,
            dialect,
            library: Library::of(language),
            folder: heap.cell(Value::Text(environment.cwd.clone())),
            variables: heap.new_record(RecordKind::Map, None),
            scope: heap.new_record(RecordKind::Module, None),
            heap,
            environment,
            context,
            code: code.into(),
            at: 0,
            control: Control::default(),
            functions: Functions::default(),
            modules,
            command_line,
            network: Network::default(),
            commands: Commands::default(),
            // These can print with no argument at all.
            taint: Taint::new(dialect.has_bare_calls()),
        }
    }

    /// Parses and walks some code.
    fn read_code(&mut self, code: Rc<Code>, scope: RecordId) -> Limited<Value> {
        self.trace.spend(code.length() * WORK_PER_BYTE)?;
        self.effort.allow_for(&code);
        let tree = code.parse(self.dialect);
        self.in_code(code, scope, |this| this.returning(|this| this.evaluate(&tree)))
    }

    fn in_code<T>(
        &mut self,
        code: Rc<Code>,
        scope: RecordId,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = (std::mem::replace(&mut self.code, code), self.at);
        let result = with_stack(|| self.in_scope(scope, walk));
        (self.code, self.at) = outer;
        result
    }

    fn in_scope<T>(&mut self, scope: RecordId, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = walk(self);
        self.scope = outer;
        result
    }

    fn is_exact(&self) -> bool {
        self.effort.precision(self.trace) == Precision::Exact
    }

    fn is_coarse(&self) -> bool {
        self.effort.precision(self.trace) == Precision::Coarse
    }

    /// It grows with each action, even one that is left out as a repeat.
    fn action_count(&self) -> usize {
        self.trace.actions().len() + self.commands.repeats
    }

    fn run_to_end(mut self, start: impl FnOnce(&mut Self) -> Limited<()>) -> Limited<()> {
        let walked = with_stack(|| start(&mut self).and_then(|()| self.call_the_rest()));
        // A file that is too much to follow, as a bundle can be, is no reason to interrupt.
        match (walked, self.modules.main_path()) {
            (Err(_), Some(path)) if self.modules.is_main_on_disk => {
                self.trace.note(Gap::Unread {
                    what: path.to_owned(),
                    why: "the rest of it is too much to follow",
                });
                return Ok(());
            }
            (walked, _) => walked?,
        }
        self.note_reverse_shell()?;
        self.show_what_was_read()
    }
}
