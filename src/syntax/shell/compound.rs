//! Groups, conditionals, loops and functions.

use std::rc::Rc;

use super::ast::{Arm, Function, Part, Statement, Word};
use super::{Error, Parsed, Parser, is_name};

const ARITHMETIC_TESTS: [&str; 7] = ["-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-v"];

impl Parser<'_> {
    pub(super) fn compound(&mut self) -> Parsed<Option<Statement>> {
        let read: fn(&mut Self) -> Parsed<Statement> = match self.peek() {
            Some(b'(') => Self::parenthesised,
            Some(b'{') if self.eat_keyword("{") => Self::group,
            Some(b'[') if self.eat_keyword("[[") => Self::conditional,
            Some(b'i') if self.eat_keyword("if") => Self::if_clause,
            Some(b'w') if self.eat_keyword("while") => {
                |parser| parser.while_loop(|condition| condition)
            }
            Some(b'u') if self.eat_keyword("until") => {
                |parser| parser.while_loop(|condition| Statement::Not(condition.into()))
            }
            Some(b'f' | b's') if self.eat_keyword("for") || self.eat_keyword("select") => {
                Self::for_loop
            }
            Some(b'f') if self.eat_keyword("foreach") => Self::foreach_loop,
            Some(b'r') if let Some(count) = self.repeat_count()? => {
                let body = self.nested(Self::loop_body)?.into();
                return Ok(Some(Statement::While {
                    condition: Statement::Test(vec![count]).into(),
                    body,
                }));
            }
            Some(b'c') if self.eat_keyword("case") => Self::case_clause,
            Some(b'c') if self.eat_keyword("coproc") => Self::coprocess,
            Some(b'f') if self.eat_keyword("function") => Self::keyword_function,
            _ => return Ok(None),
        };
        self.nested(read).map(Some)
    }

    pub(super) fn required_word(&mut self) -> Parsed<Word> {
        let word = self.word()?.ok_or(Error::Syntax)?;
        self.skip_blanks();
        Ok(word)
    }

    pub(super) fn commands(&mut self) -> Parsed<Statement> {
        let commands = self.list()?;
        if commands.is_empty() { Err(Error::Syntax) } else { Ok(Statement::List(commands)) }
    }

    pub(super) fn expect_keyword(&mut self, word: &str) -> Parsed<()> {
        if self.eat_keyword(word) { Ok(()) } else { Err(Error::Syntax) }
    }

    pub(super) fn body(&mut self, closer: &str) -> Parsed<Statement> {
        let commands = self.commands()?;
        self.expect_keyword(closer).map(|()| commands)
    }

    fn group(&mut self) -> Parsed<Statement> {
        let (start, pending) = (self.at, self.here_documents.len());
        // To bash, a brace that follows a word is one more word.
        let body = match self.body("}") {
            Err(Error::Syntax) if self.zsh_closer != Some("}") => {
                self.rewind(start, pending)?;
                self.zsh_body("}")?
            }
            body => body?,
        };
        let group = Statement::Group(body.into());
        Ok(if self.eat_keyword("always") {
            Statement::Always { body: group.into(), cleanup: self.braced_body()?.into() }
        } else {
            group
        })
    }

    fn parenthesised(&mut self) -> Parsed<Statement> {
        if self.empty_brackets()? {
            return self.anonymous_function();
        }
        self.expect("(")?;
        if let Some(expression) = self.arithmetic()? {
            return Ok(Statement::Test(vec![expression]));
        }
        let commands = self.commands()?;
        self.expect(")").map(|()| Statement::Subshell(commands.into()))
    }

    /// The rest of `((…))`, after its first bracket, unless that opens two subshells.
    pub(super) fn arithmetic(&mut self) -> Parsed<Option<Word>> {
        self.attempt(|parser| {
            parser.expect("(")?;
            let expression = parser.bracketed(b'(', b')')?;
            Ok(parser.eat(")").then(|| Word(vec![Part::Arithmetic(expression)])))
        })
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let (mut words, mut open) = (Vec::new(), 0_usize);
        while open > 0 || !self.eat_keyword("]]") {
            match self.word()? {
                Some(word) => words.push(word),
                None => match self.peek().ok_or(Error::Syntax)? {
                    b' ' | b'\t' | b'\n' if open == 0 => self.skip_lines()?,
                    b';' if open == 0 => return Err(Error::Syntax),
                    operator => {
                        open = (open + usize::from(operator == b'('))
                            .saturating_sub(usize::from(operator == b')'));
                        self.at += 1;
                    }
                },
            }
        }
        let is_numeric: Vec<_> = words
            .iter()
            .map(|word| word.bare().is_some_and(|word| word.is_any_of(&ARITHMETIC_TESTS)))
            .collect();
        let is_operand = |at: usize| {
            is_numeric.get(at + 1) == Some(&true)
                || is_numeric.get(at.wrapping_sub(1)) == Some(&true)
        };
        let evaluated =
            |(at, word)| if is_operand(at) { Word(vec![Part::Arithmetic(word)]) } else { word };
        Ok(Statement::Test(words.into_iter().enumerate().map(evaluated).collect()))
    }

    fn if_clause(&mut self) -> Parsed<Statement> {
        let mut arms = Vec::new();
        while arms.is_empty() || self.eat_keyword("elif") {
            let condition = self.commands()?;
            if self.at_keyword("{") {
                return self.braced_if(condition);
            }
            self.expect_keyword("then")?;
            arms.push((condition, self.commands()?));
        }
        let otherwise = if self.eat_keyword("else") { Some(self.commands()?.into()) } else { None };
        self.expect_keyword("fi").map(|()| Statement::If { arms, otherwise })
    }

    fn while_loop(&mut self, sense: fn(Statement) -> Statement) -> Parsed<Statement> {
        let condition = sense(self.commands()?).into();
        if self.at_keyword("{") {
            return Ok(Statement::While { condition, body: self.braced_body()?.into() });
        }
        self.expect_keyword("do")?;
        Ok(Statement::While { condition, body: self.body("done")?.into() })
    }

    fn for_loop(&mut self) -> Parsed<Statement> {
        if self.eat("(") {
            let condition = Statement::Test(vec![self.arithmetic()?.ok_or(Error::Syntax)?]);
            return Ok(Statement::While {
                condition: condition.into(),
                body: self.loop_body()?.into(),
            });
        }
        let names = self.loop_names()?;
        if self.eat("(") {
            let words = Some(self.elements()?);
            return Ok(Statement::For { names, words, body: self.loop_body()?.into() });
        }
        self.skip_lines()?;
        let mut words = self.eat_keyword("in").then(Vec::new);
        while let (Some(words), false) = (&mut words, matches!(self.peek(), Some(b';' | b'\n'))) {
            words.push(self.required_word()?);
        }
        Ok(Statement::For { names, words, body: self.loop_body()?.into() })
    }

    pub(super) fn loop_names(&mut self) -> Parsed<Vec<String>> {
        let mut names = Vec::new();
        while names.is_empty() || !(self.at_keyword("in") || self.at_keyword("do")) {
            let name = self.name();
            self.skip_blanks();
            if name.is_empty() {
                break;
            }
            names.push(name);
        }
        if names.is_empty() { Err(Error::Syntax) } else { Ok(names) }
    }

    fn loop_body(&mut self) -> Parsed<Statement> {
        self.skip_blanks();
        self.eat(";");
        self.skip_lines()?;
        if self.eat_keyword("do") {
            return self.body("done");
        }
        if self.at_keyword("{") { self.braced_body() } else { self.and_or() }
    }

    fn case_clause(&mut self) -> Parsed<Statement> {
        let (subject, mut arms) = (self.required_word()?, Vec::new());
        self.skip_lines()?;
        self.expect_keyword("in")?;
        loop {
            self.skip_lines()?;
            if self.eat_keyword("esac") {
                return Ok(Statement::Case { subject, arms });
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks();
                patterns.push(self.required_word()?);
            }
            self.expect(")")?;
            let body = Statement::List(self.list()?);
            let falls_through = self.eat(";;&") || self.eat(";&");
            if !falls_through && !self.eat(";;") && !self.at_keyword("esac") {
                return Err(Error::Syntax);
            }
            arms.push(Arm { patterns, body, falls_through });
        }
    }

    fn coprocess(&mut self) -> Parsed<Statement> {
        let start = self.at;
        let is_named = !self.at_compound() && is_name(&self.name()) && {
            self.skip_blanks();
            self.at_compound()
        };
        if !is_named {
            self.at = start;
        }
        Ok(Statement::Background(self.command()?.into()))
    }

    fn at_compound(&mut self) -> bool {
        self.sees("(")
            || ["{", "[[", "if", "while", "until", "for", "select", "case"]
                .iter()
                .any(|word| self.at_keyword(word))
    }

    fn keyword_function(&mut self) -> Parsed<Statement> {
        if self.at_keyword("{") {
            return self.anonymous_function();
        }
        let name = self.required_word()?;
        self.empty_brackets()?;
        self.function(&name)
    }

    pub(super) fn empty_brackets(&mut self) -> Parsed<bool> {
        let found = self.attempt(|parser| {
            parser.expect("(")?;
            parser.skip_blanks();
            parser.expect(")").map(Some)
        });
        Ok(found?.is_some())
    }

    pub(super) fn function(&mut self, name: &Word) -> Parsed<Statement> {
        let name = name.bare().ok_or(Error::Syntax)?.marked().to_owned();
        self.skip_lines()?;
        Ok(Statement::Function(Rc::new(Function {
            name,
            body: if self.at_compound() { self.command()? } else { self.nested(Self::command)? },
            was_called: false.into(),
        })))
    }
}
