//! Walks PowerShell down every branch, and gives the same actions as bash would.
//!
//! A value is a list of texts. Each statement gives back what it outputs, and what reaches the top
//! goes to the screen.

mod cmdlet;
mod command;
mod expression;
mod filter;
mod paths;
mod statement;
mod states;

use std::rc::Rc;

use base64::Engine;
use foldhash::{HashMap, HashSet};

use self::states::State;
use super::bridge::{self, Socket};
use super::library::Library;
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::Language;
use crate::program::Process;
use crate::syntax::powershell::ast::Block;
use crate::syntax::powershell::{self, cmd};
use crate::trace::{Certainty, Context, Limited, Origin, Stream, Trace, Tracing, WORD_WORK};
use crate::value::{Text, TextBuf};

const WORK_PER_BYTE: usize = 16;

type Values = Vec<TextBuf>;

struct Session<'a, 't> {
    trace: &'t mut Trace<'a>,
    library: Library,
    context: Context<'a>,
    /// The script's own path, if it has one.
    script: TextBuf,
    state: State,
    /// The other states that the current statement may leave behind.
    forks: Vec<State>,
    functions: HashMap<String, Rc<Block>>,
    /// Every function that has been defined, and the addresses of those that have been called.
    defined: Vec<Rc<Block>>,
    called: HashSet<*const Block>,
    aliases: HashMap<TextBuf, TextBuf>,
    /// The last socket that the code has opened.
    socket: Option<Socket>,
}

pub fn run<'a>(trace: &mut Trace<'a>, code: &Text, process: Process<'a>) -> Limited<()> {
    // This stands for standard input, of which there was none.
    let script =
        parse(trace, if code == "-" { Text::EMPTY } else { code }, process.context.source.line())?;
    run_script(trace, &script, process)
}

pub fn run_encoded<'a>(trace: &mut Trace<'a>, encoded: &Text, process: Process<'a>) -> Limited<()> {
    let letters: String = encoded.marked().split_whitespace().collect();
    let bytes = base64::engine::general_purpose::STANDARD.decode(letters).ok();
    let code = bytes.as_ref().and_then(|bytes| {
        encoding_rs::UTF_16LE.decode_without_bom_handling_and_without_replacement(bytes)
    });
    // Text in another encoding comes out as characters far from ASCII.
    match code.filter(|code| code.contains(|c: char| c.is_ascii())) {
        Some(code) => run(trace, &Text::new(&code), process),
        None => trace.opaque(
            OpaqueKind::Code,
            encoded,
            &trace.origin(&process.environment, &process.context),
        ),
    }
}

pub fn run_cmd<'a>(trace: &mut Trace<'a>, arguments: &Text, process: Process<'a>) -> Limited<()> {
    trace.spend(arguments.len() * WORK_PER_BYTE)?;
    let body =
        cmd::parse(arguments.marked(), &|name| Library::of(Language::Powershell).other_name(name));
    run_script(trace, &Block { body, ..Block::default() }, process)
}

fn parse(trace: &mut Trace<'_>, code: &Text, first_line: u32) -> Limited<Block> {
    trace.spend(code.len() * WORK_PER_BYTE)?;
    Ok(powershell::script(code.marked(), first_line))
}

fn run_script<'a>(trace: &mut Trace<'a>, script: &Block, process: Process<'a>) -> Limited<()> {
    let Process { environment, arguments, context } = process;
    let (input, is_on_disk) =
        (context.stdin.as_ref().map(|stdin| vec![stdin.text.clone()]), context.source.is_file());
    let (forks, functions, defined, called, aliases, socket) = Default::default();
    let mut session = Session {
        trace,
        library: Library::of(Language::Powershell),
        context,
        script: arguments.first().cloned().unwrap_or_else(|| "pwsh".into()),
        state: State { environment, folders: Vec::new() },
        forks,
        functions,
        defined,
        called,
        aliases,
        socket,
    };
    let output = session.call(script, arguments.get(1..).unwrap_or_default(), input)?;
    session.show(&output)?;
    // Code out of sight may call the rest of what the call defines.
    session.context.certainty = Certainty::Uncalled;
    let mut place = 0;
    while let Some(function) = session.defined.get(place).filter(|_| !is_on_disk).cloned() {
        if session.called.insert(Rc::as_ptr(&function)) {
            let output = session.call(&function, &[], None)?;
            session.show(&output)?;
        }
        place += 1;
    }
    Ok(())
}

impl<'a> Tracing<'a> for Session<'a, '_> {
    fn trace(&mut self) -> &mut Trace<'a> {
        self.trace
    }
}

impl<'a> Session<'a, '_> {
    fn origin(&self) -> Origin<'a> {
        self.trace.origin(&self.state.environment, &self.context)
    }

    fn cwd(&self) -> &Text {
        &self.state.environment.cwd
    }

    fn spend_on(&mut self, values: &[TextBuf]) -> Limited<()> {
        self.trace.spend(values.iter().map(|value| value.len() + WORD_WORK / 2).sum())
    }

    fn made_from(&mut self, values: &[TextBuf]) -> Values {
        vec![self.trace.join("<computed>", values.iter().map(|value| &**value))]
    }

    fn show(&mut self, values: &[TextBuf]) -> Limited<()> {
        let text = TextBuf::join(values, "\n");
        bridge::show_variables(self.trace, &text, &self.state.environment, &self.context)?;
        self.trace.print(&Stream::of(text))
    }

    /// Runs a script, a function or a block.
    fn call(
        &mut self,
        block: &Block,
        arguments: &[TextBuf],
        input: Option<Values>,
    ) -> Limited<Values> {
        self.trace.spend(block.parameters.len() * (arguments.len() + 1) * 8)?;
        let (mut words, mut positional, mut named) =
            (arguments.iter().peekable(), Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            let flag = word.strip_prefix('-').map(Text::to_lowercase);
            let starts_so = |(name, _): &&(String, _)| {
                flag.as_ref().is_some_and(|flag| name.starts_with(flag.marked()))
            };
            match block.parameters.iter().find(starts_so) {
                Some((name, _)) => named.push((name, words.next_if(|word| !word.starts_with('-')))),
                None => positional.push(word.clone()),
            }
        }
        let (before, mut positional) =
            (self.state.environment.variables.clone(), positional.into_iter());
        for (name, default) in &block.parameters {
            let given =
                named.iter().find(|(known, _)| *known == name).map(|(_, value)| value.cloned());
            let values = match (given.unwrap_or_else(|| positional.next()), default) {
                (Some(value), _) => vec![value],
                (None, Some(default)) => self.evaluate(default)?,
                (None, None) => self.made_from(&[]),
            };
            self.set(name, values)?;
        }
        self.set("args", positional.collect())?;
        if let Some(input) = input {
            self.set("input", input.clone())?;
            self.set("_", input)?;
        }
        let output = self.block(&block.body)?;
        for name in block.parameters.iter().map(|(name, _)| name.as_str()).chain(["args"]) {
            let name = format!("${name}");
            for state in self.forks.iter_mut().chain([&mut self.state]) {
                state.environment.variables.restore(&name, before.get(&name).cloned());
            }
        }
        Ok(output)
    }
}
