//! Reads expressions. Few operators are ever worked out, so they have only three ranks.

use super::token::{Piece, Token};
use super::{LOOPS, RUBY_OPENERS, RUBY_PARTS, Reader, Rest, eat, parameters, take_group, topic};
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::{Function, Item, Loop, Name, Node, Operator, Step, Target};

type Operators = [(&'static str, Operator)];

const CHOICES: &Operators = &[
    ("||", Operator::Or),
    ("or", Operator::Or),
    ("??", Operator::Or),
    ("&&", Operator::And),
    ("and", Operator::And),
];
const ARITHMETIC: &Operators = &[
    ("+", Operator::Add),
    (".", Operator::Concatenate),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("<<", Operator::Add),
    ("-", Operator::Other),
    ("*", Operator::Other),
    ("**", Operator::Other),
    ("...", Operator::Other),
];
const UPDATES: &Operators = &[
    ("+=", Operator::Add),
    (".=", Operator::Concatenate),
    ("<<", Operator::Add),
    ("-=", Operator::Other),
    ("||=", Operator::Or),
    ("//=", Operator::Or),
];
const TESTS: [&str; 11] = ["==", "===", "!=", "!==", "<", ">", "<=", ">=", "=~", "eq", "ne"];
/// What may come before a value, and changes nothing that matters.
const PREFIXES: [&str; 10] = ["new", "my", "our", "local", "not", "!", "-", "*", "**", "..."];
/// Words that end a value, and start none.
const NO_VALUES: [&str; 10] = ["or", "and", "eq", "ne", "if", "unless", "do", "then", "as", "x"];

/// Takes one of `operators`, and any line break after it.
fn operator(rest: &mut Rest<'_>, operators: &Operators) -> Option<Operator> {
    let (_, found) = operators.iter().find(|(sign, _)| eat(rest, sign))?;
    skip_line_break(rest);
    Some(*found)
}

fn skip_line_break(rest: &mut Rest<'_>) {
    if let [Token::LineBreak, after @ ..] = rest {
        *rest = after;
    }
}

/// What an expression names, if it is assigned to.
fn as_target(node: Node) -> Target {
    match node {
        Node::Variable(name) => Target::Variable(name),
        Node::List(items) => Target::List(
            items
                .into_iter()
                .map(|item| match item {
                    Item::Spread(rest) => Target::Rest(as_target(rest).into()),
                    Item::Value(node) | Item::Named(_, node) | Item::SpreadNamed(node) => {
                        as_target(node)
                    }
                })
                .collect(),
        ),
        Node::Chain(first, mut steps) => match steps.pop() {
            Some(Step::Index(key)) => Target::Member(Node::Chain(first, steps), key),
            last => Node::Chain(first, steps.into_iter().chain(last).collect()).into(),
        },
        other => other.into(),
    }
}

fn has_names(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item, Item::Named(..)))
}

impl Reader {
    fn starts_value(&self, rest: Rest<'_>) -> bool {
        let is_ruby = self.dialect == Dialect::Ruby;
        match rest.first() {
            // `x` repeats a text in Perl alone.
            Some(word @ Token::Word(..)) if is_ruby => {
                (word.is("x") || !word.is_any_of(&NO_VALUES))
                    && !word.is_any_of(&LOOPS)
                    && !word.is_any_of(&RUBY_PARTS)
            }
            Some(word @ Token::Word(..)) => !word.is_any_of(&NO_VALUES) && !word.is_any_of(&LOOPS),
            Some(Token::Sign(_) | Token::LineBreak) | None => false,
            Some(_) => true,
        }
    }

    /// Expressions with commas between them, as one value.
    pub(super) fn sequence(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut values = vec![self.expression(rest)];
        while eat(rest, ",") {
            values.push(self.expression(rest));
        }
        if values.len() == 1 {
            values.remove(0)
        } else {
            Node::List(values.into_iter().map(Item::Value).collect())
        }
    }

    /// Takes no token if none starts an expression.
    pub(super) fn expression(&mut self, rest: &mut Rest<'_>) -> Node {
        self.deeper(rest, |this, rest| {
            if let [Token::Word(name, _), Token::Sign("<<"), after @ ..] = rest {
                *rest = after;
                return Node::Update(
                    Target::Variable(name.clone()).into(),
                    Operator::Add,
                    this.expression(rest).into(),
                );
            }
            let left = this.choice(rest);
            if eat(rest, "=") {
                skip_line_break(rest);
                Node::assign(as_target(left), this.expression(rest))
            } else if let Some(operator) = operator(rest, UPDATES) {
                Node::Update(as_target(left).into(), operator, this.expression(rest).into())
            } else if eat(rest, "?") {
                let first = this.expression(rest);
                eat(rest, ":");
                Node::If(vec![(Node::Plain(vec![left]), first)], this.expression(rest).into())
            } else {
                left
            }
        })
    }

    fn choice(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut value = self.test(rest);
        while let Some(operator) = operator(rest, CHOICES) {
            let assigns = matches!(rest, [Token::Word(..), Token::Sign("="), ..]);
            value = value
                .operator(operator, if assigns { self.expression(rest) } else { self.test(rest) });
        }
        value
    }

    fn test(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut value = self.sum(rest);
        while TESTS.iter().any(|test| eat(rest, test)) {
            value = value.operator(Operator::Compare, self.sum(rest));
        }
        value
    }

    fn sum(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut value = self.operand(rest);
        while let Some(operator) = operator(rest, ARITHMETIC) {
            value = value.operator(operator, self.operand(rest));
        }
        value
    }

    fn operand(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut is_test = false;
        while let Some((prefix, after)) =
            rest.split_first().filter(|(it, _)| it.is_any_of(&PREFIXES))
        {
            is_test |= prefix.is_any_of(&["not", "!"]);
            *rest = after;
        }
        let value = self.chain(rest);
        if is_test { Node::Plain(vec![value]) } else { value }
    }

    /// A value, with the members, items and calls that follow it.
    fn chain(&mut self, rest: &mut Rest<'_>) -> Node {
        let is_ruby = self.dialect == Dialect::Ruby;
        let is_variable = matches!(rest, [Token::Word(name, _), ..] if name.starts_with('$'));
        let has_keys = is_variable && self.dialect == Dialect::Perl;
        let dots: &[_] = if is_ruby { &[".", "&.", "::"] } else { &["->", "::"] };
        let mut value = self.primary(rest);
        loop {
            // In Ruby, a chain may go on in the next line.
            if let [Token::LineBreak, Token::Sign("."), ..] = rest {
                skip_line_break(rest);
            }
            if dots.iter().any(|dot| eat(rest, dot)) {
                if let [Token::Word(name, at), after @ ..] = rest {
                    (*rest, self.at) = (after, *at);
                    value = self.called(value.member(name), name, rest, true);
                }
            } else if let Some(arguments) = take_group(rest, '(') {
                value = value.then(Step::Call(self.items(arguments), self.at));
            } else if let Some(index) = take_group(rest, '[') {
                value = value.then(Step::Index(self.all(index)));
            } else if has_keys && let Some(key) = take_group(rest, '{') {
                let key = if let [Token::Word(key, _)] = key
                    && !key.starts_with('$')
                {
                    Node::text(key)
                } else {
                    self.all(key)
                };
                value = value.then(Step::Index(key));
            } else {
                return value;
            }
        }
    }

    /// The call, if there is one, of what was just named. To name a member is to call it.
    fn called(&mut self, callee: Node, name: &str, rest: &mut Rest<'_>, is_member: bool) -> Node {
        let (at, is_constant) = (self.at, name.starts_with(char::is_uppercase));
        let is_ruby = self.dialect == Dialect::Ruby;
        let mut arguments = match take_group(rest, '(') {
            Some(arguments) => self.items(arguments),
            None if is_constant || rest.first().is_some_and(|next| next.is("::")) => return callee,
            None => self.bare_arguments(rest),
        };
        if is_ruby && let Some(block) = self.block_argument(rest) {
            if name == "loop" {
                let body = block.then(Step::Call(Vec::new(), at));
                return Node::breakable(Loop { body, ..Loop::default() });
            }
            arguments.push(Item::Value(block));
        }
        // Perl's `push` takes the array itself.
        if let ("push" | "unshift", Some(first @ Item::Spread(_))) = (name, arguments.first_mut())
            && let Item::Spread(array) = std::mem::replace(first, Item::Value(Node::Nothing))
        {
            *first = Item::Value(array);
        }
        if arguments.is_empty() && !is_member {
            callee
        } else {
            callee.then(Step::Call(arguments, at))
        }
    }

    fn bare_arguments(&mut self, rest: &mut Rest<'_>) -> Vec<Item> {
        let is_ruby = self.dialect == Dialect::Ruby;
        let mut arguments = Vec::new();
        let starts_argument = |this: &Self, rest: Rest<'_>| match rest {
            [Token::Group('[', _), ..] => false,
            [Token::Group('{', _), ..] => !is_ruby,
            [Token::Sign("*"), Token::List(_), ..] => true,
            _ => this.starts_value(rest),
        };
        // A file handle or a block has no comma after it.
        while starts_argument(self, rest) {
            arguments.push(match take_group(rest, '{') {
                Some(block) => {
                    let body = self.all(block);
                    Item::Value(
                        Function { parameters: vec![topic()], body, ..Function::default() }.into(),
                    )
                }
                None => self.item(rest),
            });
            if eat(rest, ",") {
                skip_line_break(rest);
            }
        }
        arguments
    }

    /// Ruby's `{ |a| … }` or `do |a| … end`.
    fn block_argument(&mut self, rest: &mut Rest<'_>) -> Option<Node> {
        let names = |rest: &mut Rest<'_>| {
            if !eat(rest, "|") {
                return Vec::new();
            }
            let (names, after) = rest.split_at(rest.iter().position(|it| it.is("|")).unwrap_or(0));
            *rest = after;
            eat(rest, "|");
            parameters(names)
        };
        let (parameters, body) = match take_group(rest, '{') {
            Some(mut block) => (names(&mut block), self.all(block)),
            None if eat(rest, "do") => (names(rest), self.ruby_block(rest)),
            None => return None,
        };
        Some(Function { parameters, body, ..Function::default() }.into())
    }

    fn primary(&mut self, rest: &mut Rest<'_>) -> Node {
        let is_ruby = self.dialect == Dialect::Ruby;
        match *rest {
            [Token::Sign(":"), Token::Word(symbol, _), after @ ..] if is_ruby => {
                *rest = after;
                return Node::Text(symbol.clone());
            }
            [Token::Sign("%"), Token::Word(hash, _), after @ ..] if !is_ruby => {
                *rest = after;
                return Node::variable(&format!("${hash}"));
            }
            [opener, after @ ..] if is_ruby && opener.is_any_of(&RUBY_OPENERS) => {
                *rest = after;
                return Node::maybe(self.ruby_block(rest));
            }
            _ if !self.starts_value(rest) => return Node::Unknown(Vec::new()),
            _ => {}
        }
        let first = &rest[0];
        *rest = &rest[1..];
        match first {
            Token::Word(name, at) => {
                self.at = *at;
                self.word(name, rest)
            }
            Token::Number(digits) => digits.parse().map_or(Node::Plain(Vec::new()), Node::Number),
            Token::Text(pieces) => self.text(pieces),
            Token::Command(pieces, at) => Node::Command(self.text(pieces).into(), *at),
            Token::Group('(', inner) if !inner.iter().any(|it| it.is_any_of(&[",", "=>"])) => {
                self.all(inner)
            }
            Token::Group('{', inner)
                if !inner.is_empty() && !inner.iter().any(|it| it.is_any_of(&["=>", ":"])) =>
            {
                Node::maybe(self.all(inner))
            }
            Token::Group(_, inner) | Token::List(inner) => {
                let items = self.items(inner);
                if has_names(&items) || matches!(first, Token::Group('{', _)) {
                    Node::Map(items)
                } else {
                    Node::List(items)
                }
            }
            Token::Sign(_) | Token::LineBreak => Node::Unknown(Vec::new()),
        }
    }

    fn word(&mut self, name: &Name, rest: &mut Rest<'_>) -> Node {
        match (&**name, *rest) {
            ("true", _) => Node::Boolean(true),
            ("false", _) => Node::Boolean(false),
            ("nil" | "null" | "undef", _) => Node::Nothing,
            ("sub" | "function" | "fn", _) if self.dialect != Dialect::Ruby => self.function(rest),
            ("array", [Token::Group('(', items), after @ ..]) => {
                *rest = after;
                Node::List(self.items(items))
            }
            // Perl's `$a[0]` is an item of `@a`.
            (_, [Token::Group('[', _), ..]) if self.dialect == Dialect::Perl => {
                Node::variable(&name.replacen('$', "@", 1))
            }
            _ if name.starts_with(['$', '@']) => Node::Variable(name.clone()),
            _ => self.called(Node::Variable(name.clone()), name, rest, false),
        }
    }

    /// What is between brackets.
    pub(super) fn items(&mut self, mut rest: Rest<'_>) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some(first) = rest.first() {
            let before = rest.len();
            if !first.is(",") && !first.ends_statement() {
                items.push(self.item(&mut rest));
            }
            rest = &rest[usize::from(rest.len() == before)..];
        }
        items
    }

    fn item(&mut self, rest: &mut Rest<'_>) -> Item {
        let is_perl = self.dialect == Dialect::Perl;
        let spreads = match *rest {
            [Token::Word(key, _), Token::Sign(":" | "=>"), after @ ..] if !key.starts_with('$') => {
                *rest = after;
                return Item::Named(Node::Text(key.clone()), self.expression(rest));
            }
            [Token::Word(name, _), ..] => is_perl && name.starts_with('@'),
            [Token::List(_), ..] => is_perl,
            _ => rest.first().is_some_and(|first| first.is_any_of(&["*", "..."])),
        };
        let value = self.expression(rest);
        if eat(rest, "=>") {
            Item::Named(value, self.expression(rest))
        } else if spreads {
            Item::Spread(value)
        } else {
            Item::Value(value)
        }
    }

    fn text(&mut self, pieces: &[Piece]) -> Node {
        let piece = |piece: &Piece| match piece {
            Piece::Literal(text) => Node::Text(text.clone()),
            Piece::Code(code) => self.all(code),
        };
        Node::Template(pieces.iter().map(piece).collect())
    }
}
