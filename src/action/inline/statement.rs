//! Statements: imports, definitions, loops and assignments.

use std::rc::Rc;

use super::Reader;
use super::token::{BLOCK, Token, Tokens};
use super::value::{Function, Value};
use crate::action::limit::{Limited, Nesting};
use crate::action::program::spec::Language;

/// The tokens that are still to be read.
pub type Rest<'t> = &'t [Token];

/// How far ahead the end of a pattern or a heading is looked for.
const MAX_LOOKAHEAD: usize = 64;
const MAX_OPENED_MODULES: usize = 8;
/// What follows these may not run.
const CONDITIONS: [&str; 6] = ["if", "elif", "elsif", "else", "except", "unless"];

pub fn eat(rest: &mut Rest<'_>, text: &str) -> bool {
    let is_next = rest.first().is_some_and(|token| token.is(text));
    *rest = &rest[usize::from(is_next)..];
    is_next
}

pub fn take_until<'t>(rest: &mut Rest<'t>, ends: impl Fn(&Token) -> bool) -> Rest<'t> {
    let (taken, after) = rest.split_at(rest.iter().position(ends).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// The tokens before a nearby `end` in the same statement, which is taken too.
pub fn take_before<'t>(rest: &mut Rest<'t>, end: impl Fn(&Token) -> bool) -> Option<Rest<'t>> {
    let mut near = rest.iter().take(MAX_LOOKAHEAD).take_while(|token| !ends_statement(token));
    let at = near.position(end)?;
    let taken = &rest[..at];
    *rest = &rest[at + 1..];
    Some(taken)
}

pub fn ends_statement(token: &Token) -> bool {
    matches!(token, Token::Line(_) | Token::Sign(";"))
}

fn dotted(tokens: &[Token]) -> String {
    let words = tokens.iter().filter_map(|token| match token {
        Token::Word(word) => Some(&**word),
        _ => None,
    });
    words.collect::<Vec<_>>().join(".")
}

impl Reader<'_, '_> {
    /// Gives the value of the last statement.
    pub(super) fn statements(&mut self, mut rest: Rest<'_>) -> Limited<Value> {
        let mut last = None;
        while let Some(first) = rest.first() {
            if ends_statement(first) {
                rest = &rest[1..];
            } else if CONDITIONS.iter().any(|word| first.is(word)) {
                let line = take_until(&mut rest, |token| {
                    ends_statement(token) || matches!(token, Token::Group('{' | BLOCK, _))
                });
                self.block(|this| this.each_statement(&line[1..]))?;
            } else {
                last = Some(self.statement(&mut rest)?);
            }
        }
        Ok(last.unwrap_or_else(Value::unknown))
    }

    fn each_statement(&mut self, mut rest: Rest<'_>) -> Limited<()> {
        while !rest.is_empty() {
            self.statement(&mut rest)?;
        }
        Ok(())
    }

    pub(super) fn block<T>(&mut self, read: impl FnOnce(&mut Self) -> Limited<T>) -> Limited<T> {
        self.scopes.open_block();
        self.analyzer.control.branching += 1;
        let result = self.nested(read);
        self.analyzer.control.branching -= 1;
        let size = self.scopes.close_block();
        self.analyzer.spend(size / 8)?;
        result
    }

    /// Takes at least one token.
    fn statement(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let (all, is_python) = (*rest, self.language == Language::Python);
        let Some((first, after)) = all.split_first() else { return Ok(Value::unknown()) };
        *rest = after;
        let keyword = if let Token::Word(word) = first { &**word } else { "" };
        match (keyword, first, after) {
            (_, Token::Group(BLOCK, body), _) => return self.block(|this| this.statements(body)),
            (_, Token::Group('{' | '[', _), [Token::Sign("="), tail @ ..]) => {
                *rest = tail;
                let value = self.expression(rest)?;
                self.bind(&all[..1], &value)?;
            }
            (_, Token::Group('{', body), _) if !is_python => {
                return self.block(|this| this.statements(body));
            }
            ("import" | "from", ..) if is_python => self.python_import(keyword, rest)?,
            ("import", _, [next, ..]) if !matches!(next, Token::Group('(', _)) => {
                self.javascript_import(rest)?;
            }
            ("def", _, [Token::Word(name), Token::Group('(', parameters), ..]) if is_python => {
                take_before(rest, |token| token.is(":"));
                let body = match take_until(rest, |token| matches!(token, Token::Line(_))) {
                    [Token::Group(BLOCK, body)] => body.clone(),
                    line => line.into(),
                };
                let function = self.function(parameters.clone(), body);
                self.scopes.set(name, function);
            }
            ("for" | "foreach", ..) => self.for_heading(rest)?,
            ("return", ..) => {
                let value = self.sequence(rest)?;
                self.scopes.current.returned.push(value);
            }
            ("throw" | "raise" | "assert", ..) => self.may_show = true,
            ("const" | "let" | "var", _, [pattern, Token::Sign("="), tail @ ..]) => {
                *rest = tail;
                let value = self.expression(rest)?;
                self.bind(std::slice::from_ref(pattern), &value)?;
            }
            // TypeScript's `const name: Type = …`.
            ("const" | "let", _, [Token::Word(name), Token::Sign(":"), ..]) => {
                if take_before(rest, |token| token.is("=")).is_some() {
                    let value = self.expression(rest)?;
                    self.scopes.set(name, value);
                }
            }
            _ => {
                *rest = all;
                let value = self.assignment(rest)?;
                *rest = if rest.len() == all.len() { after } else { rest };
                return Ok(value);
            }
        }
        Ok(Value::nothing())
    }

    /// An expression, which may be assigned to several names.
    fn assignment(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let mut after = *rest;
        let is_pattern = |tokens: &Rest<'_>| match tokens {
            [Token::Word(_), Token::Sign(":"), ..] => self.language == Language::Python,
            _ => tokens.len() > 2 && tokens.iter().skip(1).step_by(2).all(|token| token.is(",")),
        };
        if let Some(pattern) = take_before(&mut after, |token| token.is("=")).filter(is_pattern)
            && !["try", "finally"].iter().any(|word| pattern[0].is(word))
        {
            *rest = after;
            let value = self.sequence(rest)?;
            let is_annotated = pattern[1].is(":");
            return self
                .bind(if is_annotated { &pattern[..1] } else { pattern }, &value)
                .map(|()| value);
        }
        let value = self.expression(rest)?;
        if let [Token::Word(keyword), Token::Word(name), ..] = rest
            && &**keyword == "as"
        {
            self.scopes.set(name, value.clone());
            *rest = &rest[2..];
        }
        Ok(value)
    }

    /// Expressions with commas between them, as one value.
    fn sequence(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let mut values = vec![self.expression(rest)?];
        while eat(rest, ",") {
            values.push(self.expression(rest)?);
        }
        Ok(if values.len() == 1 { values.remove(0) } else { Value::list(values) })
    }

    pub(super) fn for_heading(&mut self, rest: &mut Rest<'_>) -> Limited<()> {
        let _ = eat(rest, "await") || eat(rest, "my");
        let (pattern, values) = match (self.language, *rest) {
            (Language::Javascript, [Token::Group('(', heading), after @ ..]) => {
                let mut heading = &heading[..];
                *rest = after;
                let Some(pattern) = take_before(&mut heading, |token| token.is("of")) else {
                    return self.nested(|this| this.statements(heading)).map(drop);
                };
                let values = self.nested(|this| this.expression(&mut heading))?;
                (&pattern[pattern.len().saturating_sub(1)..], values)
            }
            (Language::Perl, [name @ Token::Word(_), Token::Group('(', items), after @ ..]) => {
                *rest = after;
                (std::slice::from_ref(name), Value::list(self.arguments(items)?.positional))
            }
            _ => match take_before(rest, |token| token.is("in")) {
                Some(pattern) => (pattern, self.sequence(rest)?),
                None => return Ok(()),
            },
        };
        self.bind(pattern, &values.element())
    }

    /// Binds a name, or each name in `a, b`, `[a, b]` or `{a, b: c}`.
    pub(super) fn bind(&mut self, pattern: &[Token], value: &Value) -> Limited<()> {
        self.analyzer.spend(pattern.len() * value.size() / 8)?;
        match pattern {
            [Token::Word(name)] => self.scopes.set(name, value.clone()),
            [Token::Group('{', fields)] => {
                for field in fields.split(|token| token.is(",")) {
                    let mut words = field.iter().filter(|token| !matches!(token, Token::Line(_)));
                    let Some(first @ Token::Word(key)) = words.next() else { continue };
                    let renamed = words.next().filter(|token| token.is(":") || token.is("as"));
                    let name = renamed.and(words.next()).unwrap_or(first);
                    let member = self.attribute(value, key)?;
                    self.nested(|this| this.bind(std::slice::from_ref(name), &member))?;
                }
            }
            [Token::Group(_, items)] => self.bind_each(items, value)?,
            [_, _, ..] if pattern.iter().any(|token| token.is(",")) => {
                self.bind_each(pattern, value)?
            }
            _ => {}
        }
        Ok(())
    }

    fn bind_each(&mut self, patterns: &[Token], value: &Value) -> Limited<()> {
        for (at, pattern) in patterns.split(|token| token.is(",")).enumerate() {
            let item = self.item(value, &at.to_string().into())?;
            self.nested(|this| this.bind(pattern, &item))?;
        }
        Ok(())
    }

    pub(super) fn function(&mut self, parameters: Tokens, body: Tokens) -> Value {
        let function = Rc::new(Function { parameters, body, was_called: false.into() });
        self.scopes.current.functions.push(function.clone());
        Value::Function(function)
    }

    fn python_import(&mut self, keyword: &str, rest: &mut Rest<'_>) -> Limited<()> {
        let from = (keyword == "from").then(|| take_before(rest, |token| token.is("import")));
        let from = from.flatten().map(|tokens| self.module(&dotted(tokens)));
        let names = match take_until(rest, ends_statement) {
            [Token::Group('(', names)] => names,
            names => names,
        };
        for import in names.split(|token| token.is(",")) {
            let (path, name) = match import {
                [path @ .., keyword, Token::Word(name)] if keyword.is("as") => (path, name),
                [Token::Word(name), ..] => (&import[..1], name),
                _ => {
                    let room = MAX_OPENED_MODULES.saturating_sub(self.scopes.opened.len());
                    self.scopes
                        .opened
                        .extend(from.iter().map(|from| from.class().into()).take(room));
                    continue;
                }
            };
            let value = match &from {
                Some(module) => self.attribute(module, &dotted(path))?,
                None => self.module(&dotted(path)),
            };
            self.scopes.set(name, value);
        }
        Ok(())
    }

    fn javascript_import(&mut self, rest: &mut Rest<'_>) -> Limited<()> {
        let Some(names) = take_before(rest, |token| token.is("from")) else { return Ok(()) };
        let name = self.expression(rest)?.text();
        let module = self.module(&name);
        let mut patterns = names.split(|token| token.is(",")).filter_map(<[Token]>::last);
        patterns.try_for_each(|pattern| self.bind(std::slice::from_ref(pattern), &module))
    }

    pub(super) fn module(&self, name: &str) -> Value {
        let name = name.trim_start_matches("node:");
        Value::Name(self.library.other_name(name).unwrap_or(name).into())
    }
}
