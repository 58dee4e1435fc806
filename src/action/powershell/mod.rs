//! Walks PowerShell down every branch, and gives the same actions as bash would.
//!
//! A value is a list of texts. Each statement gives back what it outputs, and what reaches the top
//! goes to the screen.

mod ast;
mod cmd;
mod cmdlet;
mod command;
mod expression;
mod parse;
mod paths;

use std::rc::Rc;

use base64::Engine;
use foldhash::HashMap;

use self::ast::{Block, Expression, Statement};
use super::analyzer::{Analyzer, Context, Origin};
use super::flow::Stream;
use super::kind::OpaqueKind;
use super::language::library::Library;
use super::limit::{Limited, Nesting, WORD_WORK};
use super::program::spec::Language;
use super::shell::state::{State, States};
use super::unknown;

const WORK_PER_BYTE: usize = 16;
/// A loop over more items than this takes the rest as one unknown item.
const MAX_ITERATIONS: usize = 256;
/// The same, for a loop in a loop.
const MAX_INNER_ITERATIONS: usize = 8;

type Values = Vec<String>;

struct Session<'a, 'b> {
    analyzer: &'b mut Analyzer<'a>,
    library: Library,
    context: Context<'a>,
    /// PowerShell's own variables are kept in it with their `$`, apart from the environment's.
    state: State,
    /// The other states that the current statement may leave behind.
    forks: Vec<State>,
    functions: HashMap<String, Rc<Block>>,
    /// Every function defined, in order.
    defined: Vec<Rc<Block>>,
    aliases: HashMap<String, String>,
    /// The host and port of a socket that the code has opened.
    socket: Option<(String, String)>,
    is_in_loop: bool,
}

impl<'a> Analyzer<'a> {
    pub fn powershell(&mut self, code: &str, state: &State, context: &Context<'a>) -> Limited<()> {
        // This stands for standard input, of which there was none.
        let script = self.parse_powershell(if code == "-" { "" } else { code })?;
        self.session(&script, state, context)
    }

    pub fn encoded_powershell(
        &mut self,
        encoded: &str,
        state: &State,
        context: &Context<'a>,
    ) -> Limited<()> {
        let letters: String = encoded.split_whitespace().collect();
        let bytes = base64::engine::general_purpose::STANDARD.decode(letters).ok();
        let code = bytes.as_ref().and_then(|bytes| {
            encoding_rs::UTF_16LE.decode_without_bom_handling_and_without_replacement(bytes)
        });
        // Text in another encoding comes out as characters far from ASCII.
        match code.filter(|code| code.contains(|c: char| c.is_ascii())) {
            Some(code) => self.powershell(&unknown::sanitize(&code), state, context),
            None => self.opaque(OpaqueKind::Code, encoded, &self.origin(state, context)),
        }
    }

    pub fn cmd(&mut self, arguments: &str, state: &State, context: &Context<'a>) -> Limited<()> {
        self.spend(arguments.len() * WORK_PER_BYTE)?;
        let body = cmd::parse(arguments, Library::of(Language::Powershell));
        self.session(&Block { body, ..Block::default() }, state, context)
    }

    fn parse_powershell(&mut self, code: &str) -> Limited<Block> {
        self.spend(code.len() * WORK_PER_BYTE)?;
        parse::script(code, self.depth)
    }

    fn session(&mut self, script: &Block, state: &State, context: &Context<'a>) -> Limited<()> {
        let mut session = Session {
            analyzer: self,
            library: Library::of(Language::Powershell),
            context: context.clone(),
            state: state.clone(),
            forks: Vec::new(),
            functions: HashMap::default(),
            defined: Vec::new(),
            aliases: HashMap::default(),
            socket: None,
            is_in_loop: false,
        };
        let input = context.stdin.as_ref().map(|stdin| vec![stdin.text.clone()]);
        let output = session.call(script, &state.arguments[1..], input)?;
        session.show(output)?;
        // Code out of sight may call the rest. What they would get is unknown, so doubt doesn't count.
        session.context.is_scripted = true;
        while let Some(function) = session.defined.pop().filter(|_| !context.is_scripted) {
            if !function.was_called.get() {
                let output = session.call(&function, &[], None)?;
                session.show(output)?;
            }
        }
        Ok(())
    }
}

fn made_from(values: &[String]) -> Values {
    vec![unknown::blend(values.iter().map(String::as_str))]
}

impl Nesting for Session<'_, '_> {
    fn depth(&mut self) -> &mut usize {
        &mut self.analyzer.depth
    }
}

impl<'a> Session<'a, '_> {
    fn origin(&self) -> Origin<'a> {
        self.analyzer.origin(&self.state, &self.context)
    }

    fn spend_on(&mut self, values: &[String]) -> Limited<()> {
        self.analyzer.spend(values.iter().map(|value| value.len() + WORD_WORK / 2).sum())
    }

    fn show(&mut self, values: Values) -> Limited<()> {
        let text = values.join("\n");
        self.analyzer.show_variables(&text, &self.state, &self.context)?;
        self.analyzer.print(&Stream::of(text))
    }

    /// Runs statements from the current state.
    fn block(&mut self, body: &[Statement]) -> Limited<Values> {
        let (forks, mut output) = (std::mem::take(&mut self.forks), Vec::new());
        let States(mut states) =
            self.nested(|this| this.list(body, this.state.clone().into(), &mut output))?;
        self.state = states.pop().unwrap_or_else(|| self.state.clone());
        self.forks = forks;
        self.forks.extend(states);
        Ok(output)
    }

    fn list(&mut self, body: &[Statement], states: States, output: &mut Values) -> Limited<States> {
        body.iter().try_fold(states, |states, statement| self.statement(statement, states, output))
    }

    fn statement(
        &mut self,
        statement: &Statement,
        states: States,
        output: &mut Values,
    ) -> Limited<States> {
        self.analyzer.spend(states.0.iter().map(|state| state.weight() + WORD_WORK).sum())?;
        let mut after = States::default();
        match statement {
            Statement::List(body) => return self.list(body, states, output),
            Statement::Quiet(body) => return self.list(body, states, &mut Vec::new()),
            Statement::Choice(arms) => {
                for arm in arms {
                    self.analyzer.control.branching += 1;
                    let result = self.nested(|this| this.list(arm, states.clone(), output));
                    self.analyzer.control.branching -= 1;
                    after.merge(result?);
                }
            }
            _ => {
                let mut last = None;
                for state in states.0 {
                    self.state = state;
                    let values = self.simple(statement)?;
                    if last.as_ref() != Some(&values) {
                        output.extend(last.insert(values).iter().cloned());
                    }
                    after.merge(self.state.clone().into());
                    after.merge(States(std::mem::take(&mut self.forks)));
                }
            }
        }
        after.limit_for_script();
        Ok(after)
    }

    fn simple(&mut self, statement: &Statement) -> Limited<Values> {
        match statement {
            Statement::Pipeline(stages) => return self.pipeline(stages),
            Statement::Assign { target, appends, value } => self.assign(target, *appends, value)?,
            Statement::ForEach { name, items, body } => {
                let items = self.block(std::slice::from_ref(items))?;
                return self.for_each(name, &items, body);
            }
            Statement::Function(name, block) => {
                self.functions.insert(name.clone(), block.clone());
                self.defined.push(block.clone());
            }
            Statement::Invalid(text) => {
                self.analyzer.opaque(OpaqueKind::Syntax, text, &self.origin())?
            }
            Statement::List(_) | Statement::Quiet(_) | Statement::Choice(_) => {}
        }
        Ok(Vec::new())
    }

    fn assign(&mut self, target: &Expression, appends: bool, value: &Statement) -> Limited<()> {
        let mut values = self.block(std::slice::from_ref(value))?;
        match target {
            Expression::Variable(name) => {
                if appends {
                    values = expression::added(self.variable(name), values);
                }
                self.set(name, values)
            }
            Expression::Steps(whole, steps) => match (&**whole, &steps[..]) {
                (Expression::Variable(name), [ast::Step::Cast(_), ..]) => self.set(name, values),
                (Expression::Variable(name), _) => {
                    self.evaluate(target)?;
                    self.set(name, made_from(&[self.variable(name), values].concat()))
                }
                _ => self.evaluate(target).map(drop),
            },
            Expression::List(targets) => targets.iter().enumerate().try_for_each(|(at, target)| {
                let Expression::Variable(name) = target else { return Ok(()) };
                self.set(
                    name,
                    values.get(at).map_or_else(|| made_from(&values), |value| vec![value.clone()]),
                )
            }),
            _ => self.evaluate(target).map(drop),
        }
    }

    fn for_each(&mut self, name: &str, items: &[String], body: &[Statement]) -> Limited<Values> {
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        let most = if was_in_loop { MAX_INNER_ITERATIONS } else { MAX_ITERATIONS };
        let (first, rest) = items.split_at(items.len().min(most));
        // With no items the body is judged all the same.
        let stand_in = (first.is_empty() || !rest.is_empty()).then(|| made_from(rest));
        let mut output = Vec::new();
        for item in first.iter().chain(stand_in.iter().flatten()) {
            self.set(name, vec![paths::some_of(item)])?;
            output.extend(self.block(body)?);
        }
        self.is_in_loop = was_in_loop;
        Ok(output)
    }

    /// Runs a script, a function or a block.
    fn call(
        &mut self,
        block: &Block,
        arguments: &[String],
        input: Option<Values>,
    ) -> Limited<Values> {
        block.was_called.set(true);
        self.analyzer.spend(block.parameters.len() * (arguments.len() + 1) * 8)?;
        let (mut words, mut positional, mut named) =
            (arguments.iter().peekable(), Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            let flag = word.strip_prefix('-').map(str::to_lowercase);
            let starts_so =
                |(name, _): &&(String, _)| flag.as_ref().is_some_and(|flag| name.starts_with(flag));
            match block.parameters.iter().find(starts_so) {
                Some((name, _)) => named.push((name, words.next_if(|word| !word.starts_with('-')))),
                None => positional.push(word.clone()),
            }
        }
        let (before, mut positional) = (self.state.variables.clone(), positional.into_iter());
        for (name, default) in &block.parameters {
            let given =
                named.iter().find(|(known, _)| *known == name).map(|(_, value)| value.cloned());
            let values = match (given.unwrap_or_else(|| positional.next()), default) {
                (Some(value), _) => vec![value],
                (None, Some(default)) => self.evaluate(default)?,
                (None, None) => made_from(&[]),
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
                state.variables.restore(&name, before.get(&name).cloned());
            }
        }
        Ok(output)
    }
}
