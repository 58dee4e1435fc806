//! A call's arguments, and the items of a list or map.

use std::rc::Rc;

use super::Reader;
use super::statement::Rest;
use super::token::Token;
use super::value::Value;
use crate::action::language::library::Known;
use crate::action::limit::{Limited, Nesting};
use crate::action::program::spec::Language;

#[derive(Debug, Default, Clone)]
pub struct Arguments {
    pub positional: Vec<Value>,
    pub named: Vec<(Rc<str>, Value)>,
}

impl Arguments {
    pub fn of(values: impl Into<Vec<Value>>) -> Self {
        Self { positional: values.into(), named: Vec::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Value> {
        self.positional.iter().chain(self.named.iter().map(|(_, value)| value))
    }

    pub fn keyword(&self, name: &str) -> Option<&Value> {
        self.named.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    /// A keyword argument, or a field of an object of options.
    pub fn option(&self, name: &str) -> Option<&Value> {
        self.keyword(name).or_else(|| self.positional.iter().find_map(|value| value.field(name)))
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.option(name).is_some_and(|value| value.flag() != Some(false))
    }

    /// The arguments that a role takes, up to the first that is missing. `member` is a method's
    /// receiver and name.
    pub fn chosen(&self, known: Known, member: Option<(&Value, &str)>) -> Vec<Value> {
        if known.parameters.is_empty() {
            return self.positional.clone();
        }
        let mut positional = self.positional.iter();
        let given = known.parameters.iter().map(|name| match name.as_str() {
            "self" => (name, member.map(|(receiver, _)| receiver.clone())),
            "method" => (name, member.map(|(_, method)| method.replace('_', "-").into())),
            _ => (name, positional.next().or_else(|| self.keyword(name)).cloned()),
        });
        given.filter(|(name, _)| *name != "_").map_while(|(_, value)| value).collect()
    }
}

impl Reader<'_, '_> {
    /// What is between brackets.
    pub(super) fn arguments(&mut self, tokens: &[Token]) -> Limited<Arguments> {
        self.nested(|this| {
            // A comprehension's names are bound after the place where they are used.
            let mut clauses = tokens
                .split(|token| token.is("for") && this.language == Language::Python)
                .collect::<Vec<_>>();
            let mut rest = clauses.remove(0);
            for mut clause in clauses {
                this.for_heading(&mut clause)?;
                this.statements(clause)?;
            }
            let mut arguments = Arguments::default();
            while let Some(first) = rest.first() {
                let before = rest.len();
                if !matches!(first, Token::Sign("," | ";") | Token::Line(_)) {
                    this.argument(&mut rest, &mut arguments)?;
                }
                rest = &rest[usize::from(rest.len() == before)..];
            }
            Ok(arguments)
        })
    }

    pub(super) fn argument(
        &mut self,
        rest: &mut Rest<'_>,
        arguments: &mut Arguments,
    ) -> Limited<()> {
        let names = |sign: &str| match self.language {
            Language::Python => matches!(sign, "=" | ":"),
            Language::Javascript => sign == ":",
            _ => matches!(sign, ":" | "=>"),
        };
        let key: Option<Rc<str>> = match *rest {
            [Token::Word(key), Token::Sign(sign), ..] if names(sign) => Some(key.clone()),
            [Token::Text(key), Token::Sign(sign), ..] if names(sign) => {
                Some(self.text(key)?.text())
            }
            _ => None,
        };
        *rest = &rest[if key.is_some() { 2 } else { 0 }..];
        let spreads = match *rest {
            [Token::Word(name), ..] => self.language == Language::Perl && name.starts_with('@'),
            [Token::Group('[', _), ..] => self.language == Language::Perl,
            [first, ..] => first.is("*") || first.is("..."),
            [] => false,
        };
        let value = match *rest {
            // A method in a JavaScript object.
            [Token::Word(_), Token::Group('(', _), Token::Group('{', _), ..]
                if self.language == Language::Javascript && !rest[0].is("function") =>
            {
                let (method, after) = rest.split_at(3);
                *rest = after;
                self.statements(method)?
            }
            _ => self.expression(rest)?,
        };
        self.analyzer.spend(value.size() / 8)?;
        match key {
            Some(key) => arguments.named.push((key, value)),
            None if spreads => arguments.positional.extend_from_slice(value.items()),
            None => arguments.positional.push(value),
        }
        Ok(())
    }
}
