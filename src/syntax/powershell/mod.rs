//! PowerShell and cmd.exe. Statements and pipelines are parsed here, in one pass.

pub mod ast;
pub mod cmd;
mod expression;
mod text;

use self::ast::{Argument, Block, Expression, Redirect, Stage, Statement};
use crate::syntax::cursor::{Cursor, is_name_part};

const MAX_NESTING: usize = 64;

/// The code is not valid, or is nested too deep.
struct Mistake;

type Parsed<T> = Result<T, Mistake>;

struct Parser<'c> {
    at: Cursor<'c>,
    depth: usize,
    /// The text from some earlier place on, and the line of that place.
    counted: (&'c str, u32),
}

/// What can't be parsed becomes an invalid statement, and parsing goes on after it.
pub fn script(code: &str, first_line: u32) -> Block {
    // PowerShell takes typographic quotes and dashes for plain ones.
    let plain = |c| match c {
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201e}' => '"',
        '\u{2013}'..='\u{2015}' => '-',
        '\r' => '\n',
        other => other,
    };
    let code: String =
        code.trim_start_matches('\u{feff}').replace("\r\n", "\n").chars().map(plain).collect();
    let mut parser = Parser { at: Cursor::new(&code), depth: 0, counted: (&code, first_line) };
    let mut script = Block::default();
    while parser.skip_separators() {
        let start = parser.at.rest;
        if parser.add_statement(&mut script).is_err() {
            parser.at.take_while(|c| !matches!(c, '\n' | ';'));
            script
                .body
                .push(Statement::Invalid(start[..start.len() - parser.at.rest.len()].to_owned()));
        }
    }
    script
}

fn ends_statement(c: char) -> bool {
    matches!(c, '\n' | ';' | ')' | '}')
}

impl<'c> Parser<'c> {
    /// Skips blanks and comments, and says whether anything is left.
    fn skip(&mut self, crosses_lines: bool) -> bool {
        loop {
            self.at.take_while(|c| c.is_whitespace() && (crosses_lines || c != '\n'));
            if self.at.eat("<#") {
                self.at.take_until("#>");
            } else if self.at.eat("#") {
                self.at.take_while(|c| c != '\n');
            } else if !self.at.eat("`\n") {
                return !self.at.rest.is_empty();
            }
        }
    }

    fn skip_separators(&mut self) -> bool {
        while self.skip(true) && self.at.eat(";") {}
        !self.at.rest.is_empty()
    }

    fn is_at_end(&mut self) -> bool {
        !self.skip(false) || self.at.rest.starts_with(ends_statement)
    }

    fn expect(&mut self, sign: &str) -> Parsed<()> {
        self.skip(true);
        if self.at.eat(sign) { Ok(()) } else { Err(Mistake) }
    }

    fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(Mistake);
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn line(&mut self) -> u32 {
        let (earlier, line) = self.counted;
        if let Some(passed) = earlier.len().checked_sub(self.at.rest.len()) {
            self.counted = (self.at.rest, line + earlier[..passed].matches('\n').count() as u32);
        }
        self.counted.1
    }

    /// Takes the next word if it is one of `keywords`, even from a later line.
    fn keyword(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        let start = self.at.rest;
        self.skip(true);
        let word = self.at.take_while(|c| is_name_part(c) || "-./\\".contains(c));
        let found = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        if found.is_none() {
            self.at.rest = start;
        }
        found.copied()
    }

    fn add_statement(&mut self, block: &mut Block) -> Parsed<()> {
        if self.at.rest.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("[CmdletBinding"))
        {
            return self.type_name().map(drop);
        }
        if self.keyword(&["param"]).is_some() {
            block.parameters = self.parameters()?;
            return Ok(());
        }
        block.body.push(self.statement()?);
        Ok(())
    }

    /// Statements up to `end`, which is taken too.
    fn until(&mut self, end: &str) -> Parsed<Block> {
        let mut block = Block::default();
        while self.skip_separators() && !self.at.rest.starts_with(end) {
            self.add_statement(&mut block)?;
        }
        self.expect(end).map(|()| block)
    }

    fn block(&mut self) -> Parsed<Block> {
        self.expect("{")?;
        self.until("}")
    }

    fn condition(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        Ok(Statement::Quiet(self.until(")")?.body))
    }

    fn parameters(&mut self) -> Parsed<Vec<(String, Option<Expression>)>> {
        let mut parameters = Vec::new();
        self.expect("(")?;
        while self.skip(true) && !self.at.rest.starts_with(')') {
            if self.at.rest.starts_with('[') {
                self.type_name()?;
            } else if !self.at.eat(",") {
                self.expect("$")?;
                let name = self.variable_name();
                self.skip(true);
                let default = self.at.eat("=").then(|| self.expression(false)).transpose()?;
                parameters.push((name, default));
            }
        }
        self.expect(")").map(|()| parameters)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        const KEYWORDS: [&str; 21] = [
            "if", "while", "for", "foreach", "switch", "do", "try", "catch", "trap", "finally",
            "begin", "process", "end", "until", "function", "filter", "return", "throw", "exit",
            "break", "continue",
        ];
        let maybe = |body| Statement::Choice(vec![body, Vec::new()]);
        self.deeper(|this| {
            Ok(match this.keyword(&KEYWORDS) {
                None => this.chain()?,
                Some("if") => this.if_statement()?,
                Some("while" | "for" | "until") => {
                    let condition = this.condition()?;
                    // The `while` that ends a `do` has no block.
                    let has_body = this.skip(true) && this.at.rest.starts_with('{');
                    let body = if has_body { this.block()?.body } else { Vec::new() };
                    Statement::List(vec![condition, Statement::Loop(body)])
                }
                Some("foreach") => {
                    this.expect("(").and_then(|()| this.expect("$"))?;
                    let name = this.variable_name();
                    this.keyword(&["in"]).ok_or(Mistake)?;
                    let items = Statement::List(this.until(")")?.body).into();
                    Statement::ForEach { name, items, body: this.block()?.body }
                }
                Some("do") => Statement::Loop(this.block()?.body),
                Some("switch") => this.switch()?,
                Some("catch" | "trap") => {
                    this.at.take_while(|c| c != '{' && !matches!(c, ';' | '$' | '('));
                    maybe(this.block()?.body)
                }
                Some("function" | "filter") => this.function()?,
                Some("return" | "throw" | "exit" | "break" | "continue") => {
                    if this.is_at_end() {
                        Statement::List(Vec::new())
                    } else {
                        this.statement()?
                    }
                }
                Some(_) => Statement::List(this.block()?.body),
            })
        })
    }

    fn if_statement(&mut self) -> Parsed<Statement> {
        let (mut all, mut arms) = (vec![self.condition()?], vec![self.block()?.body]);
        while self.keyword(&["elseif"]).is_some() {
            all.push(self.condition()?);
            arms.push(self.block()?.body);
        }
        arms.push(if self.keyword(&["else"]).is_some() { self.block()?.body } else { Vec::new() });
        all.push(Statement::Choice(arms));
        Ok(Statement::List(all))
    }

    fn switch(&mut self) -> Parsed<Statement> {
        self.at.take_while(|c| c.is_alphabetic() || c == ' ' || c == '-');
        let (mut all, mut arms) = (vec![self.condition()?], vec![Vec::new()]);
        self.expect("{")?;
        while self.skip_separators() && !self.at.rest.starts_with('}') {
            let pattern = Statement::Pipeline(vec![Stage::value(self.word()?)]);
            all.push(Statement::Quiet(vec![pattern]));
            arms.push(self.block()?.body);
        }
        all.push(Statement::Choice(arms));
        self.expect("}").map(|()| Statement::List(all))
    }

    fn function(&mut self) -> Parsed<Statement> {
        self.skip(true);
        let name = self.at.take_while(|c| !c.is_whitespace() && c != '(' && c != '{');
        let has_parameters = self.skip(true) && self.at.rest.starts_with('(');
        let parameters = if has_parameters { self.parameters()? } else { Vec::new() };
        let mut block = self.block()?;
        block.parameters.extend(parameters);
        let name = name.rsplit(':').next().unwrap_or(name);
        Ok(Statement::Function(name.to_lowercase(), block.into()))
    }

    /// Pipelines with `&&` or `||` between them.
    fn chain(&mut self) -> Parsed<Statement> {
        let (first, mut later) = (self.pipeline()?, Vec::new());
        while self.at.eat("&&") || self.at.eat("||") {
            later.push(Statement::Choice(vec![vec![self.pipeline()?], Vec::new()]));
        }
        if !self.at.eat("&") && !self.is_at_end() {
            return Err(Mistake);
        }
        later.insert(0, first);
        Ok(Statement::List(later))
    }

    fn pipeline(&mut self) -> Parsed<Statement> {
        let mut stages = vec![self.stage()?];
        let assigns =
            ["=", "+=", "-=", "*=", "/=", "%=", "??="].iter().find(|sign| self.at.eat(sign));
        if let Some(sign) = assigns {
            self.skip(true);
            let (target, value) = (stages.remove(0).head, self.statement()?.into());
            return Ok(Statement::Assign { target, appends: *sign != "=", value });
        }
        loop {
            // A pipe may start the next line.
            let start = self.at.rest;
            if !self.skip(true) || self.at.rest.starts_with("||") || !self.at.eat("|") {
                self.at.rest = start;
                return Ok(Statement::Pipeline(stages));
            }
            stages.push(self.stage()?);
        }
    }

    fn stage(&mut self) -> Parsed<Stage> {
        self.skip(true);
        let line = self.line();
        let is_dotted = self
            .at
            .rest
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with([' ', '\t', '(', '{', '$', '"', '\'']));
        let is_called = self.at.eat("&") || (is_dotted && self.at.eat("."));
        self.skip(false);
        let mut stage = if !is_called && self.starts_expression() {
            Stage::value(self.expression(true)?)
        } else {
            Stage { arguments: Some(Vec::new()), ..Stage::value(self.word()?) }
        };
        stage.line = line;
        while !self.is_at_end() && !self.at.rest.starts_with(['|', '&']) {
            match (self.redirect(&mut stage.redirects)?, &mut stage.arguments) {
                (true, _) => {}
                (false, Some(_)) if self.at.eat("--% ") => {}
                (false, Some(arguments)) => arguments.push(self.argument()?),
                (false, None) => break,
            }
        }
        Ok(stage)
    }

    fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<bool> {
        let stream = self.at.peek().filter(|c| c.is_ascii_digit() || *c == '*');
        let Some(after) = self.at.rest[usize::from(stream.is_some())..].strip_prefix('>') else {
            return Ok(false);
        };
        self.at.rest = after;
        if !self.at.eat("&1") && !self.at.eat("&2") {
            let appends = self.at.eat(">");
            self.skip(false);
            let takes_output = matches!(stream, None | Some('1' | '*'));
            redirects.push(Redirect { target: self.word()?, appends, takes_output });
        }
        Ok(true)
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let mut ahead = self.at;
        if ahead.eat("-") && !ahead.take_while(char::is_alphanumeric).is_empty() {
            let name = self.at.rest[..self.at.rest.len() - ahead.rest.len()].to_owned();
            if ahead.eat(":") {
                self.at.rest = ahead.rest;
                self.skip(false);
                return Ok(Argument::Flag(name, Some(self.words()?)));
            }
            if ahead.peek().is_none_or(|c| c.is_whitespace() || ";|(){}".contains(c)) {
                self.at.rest = ahead.rest;
                return Ok(Argument::Flag(name, None));
            }
        }
        self.words().map(Argument::Value)
    }

    /// Words with commas between them.
    fn words(&mut self) -> Parsed<Expression> {
        self.list_of(Self::word)
    }
}
