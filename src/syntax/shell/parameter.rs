//! Everything that starts with `$`.

use super::ast::{Operation, Parameter, Part, Statement, Word};
use super::word::Quoting;
use super::{Parsed, Parser, is_name};
use crate::value::{Text, text};

impl Parser<'_> {
    /// Reads a `$`, and the expansion that it starts, if any.
    pub(super) fn dollar(&mut self, quoting: Quoting) -> Parsed<Option<Part>> {
        self.at += 1;
        if self.eat("(") {
            return Ok(Some(match self.arithmetic()? {
                Some(expression) => Part::DoubleQuoted(expression),
                None => Part::Substitution(self.substitution()?.into()),
            }));
        }
        if self.eat("[") {
            return Ok(Some(Part::Arithmetic(self.bracketed(b'[', b']')?)));
        }
        if self.eat("{") {
            return self.nested(|parser| parser.braced(quoting)).map(Some);
        }
        let name = self.parameter_name(false);
        if name.is_empty() {
            return Ok(None);
        }
        let suffix = self.zsh_suffix();
        let parameter =
            Parameter { name, is_bare: suffix.is_none(), suffix, ..Parameter::default() };
        Ok(Some(Part::Parameter(parameter.into())))
    }

    fn parameter_name(&mut self, is_braced: bool) -> String {
        match self.peek() {
            Some(byte) if b"@*#?-$!".contains(&byte) || (byte.is_ascii_digit() && !is_braced) => {
                self.at += 1;
                char::from(byte).to_string()
            }
            _ => self.name(),
        }
    }

    fn braced(&mut self, quoting: Quoting) -> Parsed<Part> {
        let start = self.at;
        if let Some(b' ' | b'\t' | b'\n' | b'|') = self.peek() {
            // Bash 5.3's `${ commands; }`.
            self.eat("|");
            let commands = self.list()?;
            return self.expect("}").map(|()| Part::Substitution(Statement::List(commands).into()));
        }
        let flags = self.expansion_flags();
        let is_length = !self.sees("#}") && !self.sees("#:") && self.eat("#");
        let is_indirect = !self.sees("!}") && self.eat("!");
        let nested = self.nested_expansion()?;
        let name = if nested.is_some() { String::new() } else { self.parameter_name(true) };
        let can_be_array = is_name(&name) || nested.is_some();
        let index =
            if can_be_array && self.eat("[") { Some(self.bracketed(b'[', b']')?) } else { None };
        let operation = if is_length { Some(Operation::Length) } else { self.operation(quoting)? };
        if (nested.is_some() || !name.is_empty()) && self.eat("}") {
            let parameter = Parameter {
                name,
                index,
                is_indirect,
                operation,
                nested,
                flags,
                ..Parameter::default()
            };
            return Ok(Part::Parameter(parameter.into()));
        }
        self.operand(Quoting::None)?;
        self.expect("}")?;
        Ok(Part::Invalid(text!["${", Text::from_marked(&self.source[start..self.at])]))
    }

    fn operation(&mut self, quoting: Quoting) -> Parsed<Option<Operation>> {
        let colon = self.eat(":");
        let Some(operator) = self.peek() else { return Ok(None) };
        if colon && !b"-=+?".contains(&operator) {
            return Ok(Some(Operation::Slice(self.operand(Quoting::Weak)?)));
        }
        if !b"-=+?#%/^,@*".contains(&operator) {
            return Ok(None);
        }
        self.at += 1;
        let is_doubled = b"#%/^,".contains(&operator) && self.peek() == Some(operator);
        self.at += usize::from(is_doubled);
        Ok(Some(match operator {
            b'#' | b'%' => Operation::Trim {
                from_end: operator == b'%',
                longest: is_doubled,
                pattern: self.operand(Quoting::None)?,
            },
            b'^' | b',' => Operation::Case {
                upper: operator == b'^',
                all: is_doubled,
                pattern: self.operand(Quoting::None)?,
            },
            b'@' | b'*' => Operation::Transform(self.operand(Quoting::None)?),
            b'/' => {
                let mut pattern = Word::default();
                if is_doubled && self.eat("/") {
                    pattern.0.push(Part::Quoted("/".into()));
                }
                self.parts(&mut pattern, Quoting::None, |byte| byte == b'/' || byte == b'}')?;
                self.eat("/");
                Operation::Replace {
                    all: is_doubled,
                    pattern,
                    replacement: self.operand(Quoting::None)?,
                }
            }
            _ => Operation::IfUnset {
                operator,
                colon,
                word: self.operand(if quoting == Quoting::None {
                    quoting
                } else {
                    Quoting::Weak
                })?,
            },
        }))
    }

    /// A word up to the closing brace, blanks and all.
    fn operand(&mut self, quoting: Quoting) -> Parsed<Word> {
        let mut word = Word::default();
        loop {
            self.parts(&mut word, quoting, |byte| {
                byte == b'}' || (quoting == Quoting::None && b"<>".contains(&byte))
            })?;
            let reads = self.sees(">");
            if self.eat("<(") || self.eat(">(") {
                word.0.push(Part::Process { body: self.substitution()?.into(), reads });
            } else if self.eat("<") || self.eat(">") {
                word.0.push(Part::Bare(if reads { ">" } else { "<" }.into()));
            } else {
                return Ok(word);
            }
        }
    }
}
