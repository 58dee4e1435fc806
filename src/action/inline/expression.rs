//! Expressions, which are evaluated as they are read.

use std::rc::Rc;

use super::Reader;
use super::arguments::Arguments;
use super::compute::{concatenated, operated, plain_name};
use super::statement::{Rest, eat, ends_statement, take_before, take_until};
use super::token::{BLOCK, Piece, Token};
use super::value::Value;
use crate::action::limit::{Limited, WORD_WORK};
use crate::action::program::spec::Language;
use crate::action::unknown;

/// Words and signs that may come before a value.
const PREFIXES: [&str; 17] = [
    "await", "async", "new", "not", "void", "typeof", "yield", "with", "while", "try", "if",
    "unless", "!", "-", "*", "**", "...",
];
const DECLARATIONS: [&str; 6] = ["my", "our", "local", "const", "let", "var"];
const CHOICES: [&str; 8] = ["or", "||", "??", "and", "&&", "?", "if", "else"];
/// Elsewhere than in Python, `if` and `else` start statements.
const SIGNED_CHOICES: &[&str] = CHOICES.split_at(6).0;
const TESTS: [&str; 12] = ["==", "===", "!=", "!==", "<", ">", "<=", ">=", "=~", "in", "is", "not"];
const OPERATORS: [&str; 9] = ["+", ".", "/", "%", "-", "*", "**", "<<", "|"];

/// Takes one of `operators`, even on the next line if no statement could start with it.
fn operator(rest: &mut Rest<'_>, operators: &[&'static str]) -> Option<&'static str> {
    let mut after = match *rest {
        [Token::Line(_), Token::Sign(sign), ..] if !["*", "-", "/"].contains(sign) => &rest[1..],
        same => same,
    };
    let found = operators.iter().find(|operator| eat(&mut after, operator))?;
    *rest = if let [Token::Line(_), after @ ..] = after { after } else { after };
    Some(found)
}

impl Reader<'_, '_> {
    /// Takes no token if none starts an expression.
    pub(super) fn expression(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let (mut targets, mut is_declared) = (Vec::new(), self.language == Language::Python);
        loop {
            is_declared |= DECLARATIONS.iter().any(|word| eat(rest, word));
            let [Token::Word(name), Token::Sign(sign @ ("=" | ":=" | "+=" | ".=")), ..] = *rest
            else {
                break;
            };
            targets.push((name, matches!(*sign, "+=" | ".=")));
            *rest = &rest[1..];
            operator(rest, &[sign]);
        }
        let start = *rest;
        let mut value = self.choice(rest)?;
        // A part of a variable is set, so the rest of it is no longer certain.
        if let [Token::Word(name), ..] = start
            && operator(rest, &["=", "+="]).is_some()
        {
            value = self.choice(rest)?;
            if let Some(before @ (Value::Map(_) | Value::List(_) | Value::Text(_))) =
                self.scopes.get(name)
            {
                self.analyzer.spend((before.size() + value.size()) / 8)?;
                self.scopes.set(name, Value::made_from([before, &value]));
            }
        }
        for (name, appends) in targets {
            if let Some(before) = self.scopes.get(name).cloned().filter(|_| appends) {
                value =
                    self.combined(&[before, value], |pair| operated("+", &pair[0], &pair[1]))?;
            }
            if is_declared || !self.scopes.set_outer(name, &value) {
                self.scopes.set(name, value.clone());
            }
            self.analyzer.spend(value.size() / 8)?;
        }
        Ok(value)
    }

    /// `a or b` and conditional expressions, which may give either side.
    fn choice(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let (mut options, mut awaited) = (vec![self.test(rest)?], 0_usize);
        let choices = if self.language == Language::Python { &CHOICES } else { SIGNED_CHOICES };
        while let Some(sign) =
            operator(rest, choices).or_else(|| (awaited > 0).then(|| operator(rest, &[":"]))?)
        {
            awaited = awaited + usize::from(sign == "?") - usize::from(sign == ":");
            options.pop_if(|_| matches!(sign, "?" | "and" | "&&" | "else"));
            options.push(self.test(rest)?);
            // A comprehension's filter has no `else`.
            options.pop_if(|_| sign == "if" && !rest.first().is_some_and(|next| next.is("else")));
        }
        if options.len() == 1 {
            return Ok(options.remove(0));
        }
        self.analyzer.spend(options.iter().map(Value::size).sum::<usize>() / 8)?;
        Ok(Value::either(options))
    }

    fn test(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let mut value = self.sum(rest)?;
        while operator(rest, &TESTS).is_some() {
            self.sum(rest)?;
            value = plain_name();
        }
        Ok(value)
    }

    fn sum(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let mut value = self.operand(rest)?;
        while let Some(sign) = operator(rest, &OPERATORS) {
            let right = self.operand(rest)?;
            value = self.combined(&[value, right], |pair| operated(sign, &pair[0], &pair[1]))?;
        }
        Ok(value)
    }

    fn operand(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let start = *rest;
        while PREFIXES.iter().chain(&DECLARATIONS).any(|prefix| eat(rest, prefix)) {}
        let prefixes = &start[..start.len() - rest.len()];
        let value = self.chain(rest)?;
        let is_test =
            prefixes.iter().any(|prefix| ["not", "!", "typeof"].iter().any(|test| prefix.is(test)));
        Ok(if is_test { plain_name() } else { value })
    }

    /// A value, with the members, items and calls that follow it.
    fn chain(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        let is_perl = self.language == Language::Perl;
        let is_hash = is_perl && matches!(rest, [Token::Word(name), ..] if name.starts_with('$'));
        let dots: &[_] = if is_perl { &["->", "::"] } else { &[".", "?.", "::"] };
        if let Some(list) = self.push(rest)? {
            return Ok(list);
        }
        let mut value = self.primary(rest)?;
        loop {
            self.analyzer.spend(WORD_WORK)?;
            let mut after = *rest;
            if operator(&mut after, dots).is_some() {
                *rest = after;
                if let [Token::Word(name), after @ ..] = after {
                    *rest = after;
                    value = self.member(&value, name, rest)?;
                }
                continue;
            }
            let Some((next, after)) = rest.split_first() else { return Ok(value) };
            value = match (next, &value) {
                (Token::Group('(', items), _) => {
                    let arguments = self.arguments(items)?;
                    self.call(&value, &arguments)?
                }
                (Token::Group('[', index), _) => self.subscript(&value, index)?,
                (Token::Group('{', key), _) if is_hash => match &key[..] {
                    [Token::Word(key)] => self.attribute(&value, key)?,
                    _ => self.subscript(&value, key)?,
                },
                (Token::Text(pieces), Value::Text(_)) if self.language == Language::Python => {
                    let more = self.text(pieces)?;
                    self.combined(&[value, more], concatenated)?
                }
                (Token::Text(pieces), Value::Name(name)) if name.ends_with('$') => {
                    let arguments = Arguments::of([self.text(pieces)?]);
                    self.call(&value, &arguments)?
                }
                _ => return Ok(value),
            };
            *rest = after;
        }
    }

    fn primary(&mut self, rest: &mut Rest<'_>) -> Limited<Value> {
        if let Some(function) = self.function_literal(rest) {
            return Ok(function);
        }
        if !starts_value(rest) {
            return Ok(Value::unknown());
        }
        let first = &rest[0];
        *rest = &rest[1..];
        match first {
            Token::Word(name) => match self.scopes.get(name) {
                Some(value) => Ok(value.clone()),
                None => self.global(name, rest),
            },
            Token::Text(pieces) => self.text(pieces),
            Token::Command(pieces) => {
                let command = self.text(pieces)?;
                let outputs = command.options().iter().map(|command| {
                    self.run(std::slice::from_ref(command), &Arguments::default(), true)
                });
                Ok(Value::either(outputs.collect::<Limited<Vec<_>>>()?))
            }
            Token::Group('{', body) if self.has_bare_calls() && !is_map(body) => {
                self.block(|this| this.statements(body))
            }
            Token::Group(bracket, items) => {
                let Arguments { mut positional, mut named } = self.arguments(items)?;
                if self.language == Language::Javascript && *bracket == '{' {
                    named.extend(self.shorthand_fields(items));
                }
                let is_tuple = items.iter().any(|token| token.is(",") || token.is("for"));
                Ok(match (bracket, positional.len()) {
                    ('{', _) if !named.is_empty() => Value::Map(named.into()).bounded(),
                    ('{', 0) => Value::Map([].into()),
                    ('(', 1..) if !is_tuple || self.language == Language::Javascript => {
                        positional.swap_remove(positional.len() - 1)
                    }
                    _ => Value::list(positional),
                })
            }
            Token::Sign(_) | Token::Line(_) => Ok(Value::unknown()),
        }
    }

    /// The fields of `{ a, b }`.
    fn shorthand_fields(&self, items: &[Token]) -> Vec<(Rc<str>, Value)> {
        let fields = items.split(|token| token.is(",") || ends_statement(token));
        let field = |tokens: &[Token]| match tokens {
            [Token::Word(name)] => Some((name.clone(), self.scopes.get(name)?.clone())),
            _ => None,
        };
        fields.filter_map(field).collect()
    }

    fn function_literal(&mut self, rest: &mut Rest<'_>) -> Option<Value> {
        let is_javascript = self.language == Language::Javascript;
        let mut after = *rest;
        let (name, parameters) = match after {
            [Token::Word(_) | Token::Group('(', _), Token::Sign("=>"), ..] if is_javascript => {
                (None, take_before(&mut after, |token| token.is("=>"))?)
            }
            [first, ..] if first.is("lambda") && self.language == Language::Python => {
                (None, &take_before(&mut after, |token| token.is(":"))?[1..])
            }
            [first, second, ..] if first.is("function") && is_javascript => {
                let at =
                    after.iter().take(4).position(|token| matches!(token, Token::Group(..)))?;
                after = &after[at + 1..];
                (if let Token::Word(name) = second { Some(name) } else { None }, &rest[at..=at])
            }
            _ => return None,
        };
        let after_line = if let [Token::Line(_), tail @ ..] = after { tail } else { after };
        let body = match after_line {
            [Token::Group('{', body), tail @ ..] if is_javascript => {
                *rest = tail;
                body.clone()
            }
            tokens => {
                *rest = tokens;
                let body = take_until(rest, |token| ends_statement(token) || token.is(","));
                [Token::Word("return".into())].iter().chain(body).cloned().collect()
            }
        };
        let parameters = if let [Token::Group('(', inner)] = parameters {
            inner.clone()
        } else {
            parameters.into()
        };
        let function = self.function(parameters, body);
        if let Some(name) = name {
            self.scopes.set(name, function.clone());
        }
        Some(function)
    }

    pub(super) fn text(&mut self, pieces: &[Piece]) -> Limited<Value> {
        if let [Piece::Literal(text)] = pieces {
            return Ok(text.clone().into());
        }
        let values = pieces.iter().map(|piece| match piece {
            Piece::Literal(text) => Ok(text.clone().into()),
            Piece::Code(code) => {
                let has_format = |token: &Token| self.language == Language::Python && token.is(":");
                let values = self.arguments(take_until(&mut &code[..], has_format))?;
                Ok(values.positional.into_iter().next().unwrap_or_else(Value::unknown))
            }
        });
        let values = values.collect::<Limited<Vec<_>>>()?;
        self.combined(&values, concatenated)
    }

    fn subscript(&mut self, value: &Value, index: &[Token]) -> Limited<Value> {
        let Arguments { positional, named } = self.arguments(index)?;
        let is_slice = index.iter().any(|token| token.is(":") || token.is("::") || token.is("-"));
        match (&positional[..], value, index) {
            (_, Value::Text(text), [Token::Sign("::"), Token::Sign("-"), _]) => {
                self.analyzer.spend(text.len())?;
                let is_known = unknown::is_known(text);
                Ok(if is_known {
                    text.chars().rev().collect::<String>().into()
                } else {
                    Value::made_from([value])
                })
            }
            (_, Value::List(items), [Token::Text(_), Token::Sign(":")]) if named.len() == 1 => {
                let skipped = named[0].0.parse().unwrap_or(0);
                Ok(Value::list(items.iter().skip(skipped).cloned().collect()))
            }
            ([key], ..) if !is_slice => self.item(value, key),
            _ => self.item(value, &Value::unknown()),
        }
    }
}

pub fn starts_value(rest: Rest<'_>) -> bool {
    match rest.first() {
        Some(word @ Token::Word(_)) => !CHOICES
            .iter()
            .chain(&["do", "as", "for", "unless", "while"])
            .any(|other| word.is(other)),
        Some(Token::Group(bracket, _)) => *bracket != BLOCK,
        Some(Token::Text(_) | Token::Command(_)) => true,
        Some(Token::Sign(_) | Token::Line(_)) | None => false,
    }
}

fn is_map(body: &[Token]) -> bool {
    body.iter().take(3).any(|token| token.is("=>") || token.is(":"))
}
