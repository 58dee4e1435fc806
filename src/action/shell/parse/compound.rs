//! Groups, conditionals, loops and functions.

use std::rc::Rc;

use super::{Error, Parsed, Parser, is_name};
use crate::action::shell::ast::{Arm, Function, Node, Part, Word};

const ARITHMETIC_TESTS: [&str; 7] = ["-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-v"];

impl Parser<'_> {
    pub(super) fn compound(&mut self) -> Parsed<Option<Node>> {
        let read: fn(&mut Self) -> Parsed<Node> = match self.peek() {
            Some(b'(') => Self::parenthesised,
            Some(b'{') if self.eat_keyword("{") => {
                |parser| Ok(Node::Group(parser.body("}")?.into()))
            }
            Some(b'[') if self.eat_keyword("[[") => Self::conditional,
            Some(b'i') if self.eat_keyword("if") => Self::if_clause,
            Some(b'w') if self.eat_keyword("while") => {
                |parser| parser.while_loop(|condition| condition)
            }
            Some(b'u') if self.eat_keyword("until") => {
                |parser| parser.while_loop(|condition| Node::Not(condition.into()))
            }
            Some(b'f' | b's') if self.eat_keyword("for") || self.eat_keyword("select") => {
                Self::for_loop
            }
            Some(b'c') if self.eat_keyword("case") => Self::case_clause,
            Some(b'c') if self.eat_keyword("coproc") => Self::coprocess,
            Some(b'f') if self.eat_keyword("function") => Self::keyword_function,
            _ => return Ok(None),
        };
        self.nested(read).map(Some)
    }

    fn required_word(&mut self) -> Parsed<Word> {
        let word = self.word()?.ok_or(Error::Syntax)?;
        self.skip_blanks();
        Ok(word)
    }

    fn commands(&mut self) -> Parsed<Node> {
        let commands = self.list()?;
        if commands.is_empty() { Err(Error::Syntax) } else { Ok(Node::List(commands)) }
    }

    fn expect_keyword(&mut self, word: &str) -> Parsed<()> {
        if self.eat_keyword(word) { Ok(()) } else { Err(Error::Syntax) }
    }

    fn body(&mut self, closer: &str) -> Parsed<Node> {
        let commands = self.commands()?;
        self.expect_keyword(closer).map(|()| commands)
    }

    fn parenthesised(&mut self) -> Parsed<Node> {
        self.expect("(")?;
        if let Some(expression) = self.arithmetic()? {
            return Ok(Node::Test(vec![expression]));
        }
        let commands = self.commands()?;
        self.expect(")").map(|()| Node::Subshell(commands.into()))
    }

    /// The rest of `((…))`, after its first bracket, unless that opens two subshells.
    pub(super) fn arithmetic(&mut self) -> Parsed<Option<Word>> {
        self.attempt(|parser| {
            parser.expect("(")?;
            let expression = parser.bracketed(b'(', b')')?;
            Ok(parser.eat(")").then(|| Word(vec![Part::Arithmetic(expression)])))
        })
    }

    fn conditional(&mut self) -> Parsed<Node> {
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
            .map(|word| word.bare().is_some_and(|word| ARITHMETIC_TESTS.contains(&word)))
            .collect();
        let is_operand = |at: usize| {
            is_numeric.get(at + 1) == Some(&true)
                || is_numeric.get(at.wrapping_sub(1)) == Some(&true)
        };
        let evaluated =
            |(at, word)| if is_operand(at) { Word(vec![Part::Arithmetic(word)]) } else { word };
        Ok(Node::Test(words.into_iter().enumerate().map(evaluated).collect()))
    }

    fn if_clause(&mut self) -> Parsed<Node> {
        let mut arms = Vec::new();
        while arms.is_empty() || self.eat_keyword("elif") {
            arms.push((self.body("then")?, self.commands()?));
        }
        let otherwise = if self.eat_keyword("else") { Some(self.commands()?.into()) } else { None };
        self.expect_keyword("fi").map(|()| Node::If { arms, otherwise })
    }

    fn while_loop(&mut self, sense: fn(Node) -> Node) -> Parsed<Node> {
        Ok(Node::While {
            condition: sense(self.body("do")?).into(),
            body: self.body("done")?.into(),
        })
    }

    fn for_loop(&mut self) -> Parsed<Node> {
        if self.eat("(") {
            let condition = Node::Test(vec![self.arithmetic()?.ok_or(Error::Syntax)?]);
            return Ok(Node::While { condition: condition.into(), body: self.loop_body()?.into() });
        }
        let name = self.required_word()?.bare().ok_or(Error::Syntax)?.to_owned();
        self.skip_lines()?;
        let mut words = self.eat_keyword("in").then(Vec::new);
        while let (Some(words), false) = (&mut words, matches!(self.peek(), Some(b';' | b'\n'))) {
            words.push(self.required_word()?);
        }
        Ok(Node::For { name, words, body: self.loop_body()?.into() })
    }

    fn loop_body(&mut self) -> Parsed<Node> {
        self.skip_blanks();
        self.eat(";");
        self.skip_lines()?;
        if self.eat_keyword("{") {
            return self.body("}");
        }
        self.expect_keyword("do")?;
        self.body("done")
    }

    fn case_clause(&mut self) -> Parsed<Node> {
        let (subject, mut arms) = (self.required_word()?, Vec::new());
        self.skip_lines()?;
        self.expect_keyword("in")?;
        loop {
            self.skip_lines()?;
            if self.eat_keyword("esac") {
                return Ok(Node::Case { subject, arms });
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks();
                patterns.push(self.required_word()?);
            }
            self.expect(")")?;
            let body = Node::List(self.list()?);
            let falls_through = self.eat(";;&") || self.eat(";&");
            if !falls_through && !self.eat(";;") && !self.at_keyword("esac") {
                return Err(Error::Syntax);
            }
            arms.push(Arm { patterns, body, falls_through });
        }
    }

    fn coprocess(&mut self) -> Parsed<Node> {
        let start = self.at;
        let is_named = !self.at_compound() && is_name(&self.name()) && {
            self.skip_blanks();
            self.at_compound()
        };
        if !is_named {
            self.at = start;
        }
        Ok(Node::Background(self.command()?.into()))
    }

    fn at_compound(&mut self) -> bool {
        self.sees("(")
            || ["{", "[[", "if", "while", "until", "for", "select", "case"]
                .iter()
                .any(|word| self.at_keyword(word))
    }

    fn keyword_function(&mut self) -> Parsed<Node> {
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

    pub(super) fn function(&mut self, name: &Word) -> Parsed<Node> {
        let name = name.bare().ok_or(Error::Syntax)?.to_owned();
        self.skip_lines()?;
        if !self.at_compound() {
            return Err(Error::Syntax);
        }
        Ok(Node::Function(Rc::new(Function {
            name,
            body: self.command()?,
            was_called: false.into(),
        })))
    }
}
