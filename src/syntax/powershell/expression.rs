//! Parses expressions. Operators have no precedence here, since few are ever worked out.

use super::ast::{Expression, Step};
use super::{Mistake, Parsed, Parser};
use crate::syntax::cursor::is_name_part;

impl Parser<'_> {
    pub(super) fn starts_expression(&self) -> bool {
        let word = { self.at }.take_while(|c| is_name_part(c) || c == '.');
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_number = word.starts_with(|c: char| c.is_ascii_digit())
            && (word.starts_with("0x")
                || ["", "kb", "mb", "gb", "tb"]
                    .iter()
                    .any(|known| unit.eq_ignore_ascii_case(known)));
        is_number
            || self.at.rest.starts_with(['$', '(', '@', '"', '\'', '[', '{', '-', '+', '!', ','])
    }

    pub(super) fn expression(&mut self, takes_commas: bool) -> Parsed<Expression> {
        let operand =
            |this: &mut Self| if takes_commas { this.list_of(Self::unary) } else { this.unary() };
        let (first, mut steps) = (operand(self)?, Vec::new());
        while let Some(operator) = self.operator() {
            steps.push(Step::Operator(operator, operand(self)?));
        }
        Ok(first.with(steps))
    }

    pub(super) fn list_of(
        &mut self,
        item: fn(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
        let mut items = vec![item(self)?];
        while self.skip(false) && self.at.eat(",") {
            self.skip(true);
            items.push(item(self)?);
        }
        Ok(if items.len() == 1 { items.remove(0) } else { Expression::List(items) })
    }

    fn operator(&mut self) -> Option<String> {
        self.skip(false);
        let mut ahead = self.at;
        let sign =
            ["..", "??", "+", "-", "*", "/", "%", "?", ":"].iter().find(|sign| ahead.eat(sign))?;
        let name = if *sign == "-" { ahead.take_while(char::is_alphabetic) } else { "" };
        if ahead.rest.starts_with(['=', '>']) {
            return None;
        }
        self.at.rest = ahead.rest;
        Some(format!("{sign}{}", name.to_lowercase()))
    }

    fn unary(&mut self) -> Parsed<Expression> {
        let mut prefixes = Vec::new();
        let first = loop {
            self.skip(true);
            if self.at.rest.starts_with('[') {
                let name = self.type_name()?;
                let mut ahead = self.at;
                ahead.take_while(|c| c == ' ');
                if !ahead.rest.starts_with(|c: char| "$(@\"'[{".contains(c) || c.is_ascii_digit()) {
                    break Expression::Type(name);
                }
                prefixes.push(Step::Cast(name));
            } else if self.at.eat("++") || self.at.eat("--") {
                prefixes.push(Step::Count);
            } else if self.at.eat("-") {
                let name = self.at.take_while(char::is_alphabetic).to_lowercase();
                prefixes.push(Step::Operator(format!("-{name}"), Expression::List(Vec::new())));
            } else if !["+", "!", ","].iter().any(|sign| self.at.eat(sign)) {
                break self.primary()?;
            }
        };
        let mut steps = self.steps()?;
        if self.skip(false) && (self.at.eat("++") || self.at.eat("--")) {
            steps.push(Step::Count);
        }
        steps.extend(prefixes.into_iter().rev());
        Ok(first.with(steps))
    }

    pub(super) fn primary(&mut self) -> Parsed<Expression> {
        if let Some(text) = self.quoted()? {
            return Ok(text);
        }
        if ["(", "$(", "@("].iter().any(|opener| self.at.eat(opener)) {
            return Ok(Expression::Output(self.until(")")?.body));
        }
        match self.at.peek() {
            Some('{') => Ok(Expression::Block(self.block()?.into())),
            Some('@') if self.at.eat("@{") => self.deeper(Self::table),
            Some('$' | '@') => {
                self.at.take();
                Ok(Expression::Variable(self.variable_name()))
            }
            Some('0'..='9') => Ok(Expression::Text(self.at.take_while(is_name_part).to_owned())),
            _ => Err(Mistake),
        }
    }

    fn table(&mut self) -> Parsed<Expression> {
        let mut entries = Vec::new();
        while self.skip_separators() && !self.at.rest.starts_with('}') {
            let key = match self.at.take_while(|c| is_name_part(c) || c == '-') {
                "" => self.unary()?,
                name => Expression::Text(name.to_owned()),
            };
            self.expect("=")?;
            self.skip(true);
            entries.push((key, self.statement()?));
        }
        self.expect("}").map(|()| Expression::Table(entries))
    }

    /// The members, calls and indexes that follow a value with no space between.
    pub(super) fn steps(&mut self) -> Parsed<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            let mut ahead = self.at;
            if self.at.eat("[") {
                steps.push(Step::Index(self.deeper(|this| this.expression(true))?));
                self.expect("]")?;
                continue;
            }
            let has_dot = ["::", ".", "?."].iter().any(|dot| ahead.eat(dot));
            // A chain of members may go on in the next line.
            if has_dot && ahead.eat("\n") {
                ahead.take_while(char::is_whitespace);
            }
            if !has_dot || !ahead.rest.starts_with(|c| is_name_part(c) || "$'\"(".contains(c)) {
                return Ok(steps);
            }
            self.at.rest = ahead.rest;
            let name = match self.at.take_while(is_name_part) {
                "" => match self.deeper(Self::primary)? {
                    Expression::Text(name) => name,
                    computed => {
                        steps.push(Step::Index(computed));
                        String::new()
                    }
                },
                name => name.to_owned(),
            };
            steps.push(match self.at.peek() {
                Some('(') => Step::Method(name, self.deeper(Self::method_arguments)?),
                Some('{') => Step::Method(name, vec![self.primary()?]),
                _ => Step::Property(name),
            });
        }
    }

    fn method_arguments(&mut self) -> Parsed<Vec<Expression>> {
        let mut arguments = Vec::new();
        self.expect("(")?;
        while self.skip(true) && !self.at.rest.starts_with(')') {
            arguments.push(self.expression(false)?);
            self.skip(true);
            self.at.eat(",");
        }
        self.expect(")").map(|()| arguments)
    }

    /// `[Name]`, which may hold brackets of its own.
    pub(super) fn type_name(&mut self) -> Parsed<String> {
        let mut open = 0_usize;
        let end = self.at.rest.find(|c| {
            open = open + usize::from(c == '[') - usize::from(c == ']');
            open == 0
        });
        let whole = self.at.advance(end.map_or(self.at.rest.len(), |end| end + 1));
        // An attribute's arguments may be code, which is not read.
        let has_code = whole.contains("$(") || whole.contains('{');
        if has_code || end.is_none() {
            Err(Mistake)
        } else {
            Ok(whole[1..whole.len() - 1].trim().to_owned())
        }
    }
}
