//! A small reader for Ruby, Perl and PHP, which have no parser that could be borrowed.
//!
//! It knows their strings, comments, blocks and calls, and steps over what else it meets. Where
//! quotes or brackets don't pair up, it has lost its place, and says so.

mod expression;
mod quote;
mod token;

use self::token::Token;
use super::tree::{Function, Item, Loop, Node, Offset, Step, Target};
use super::{Dialect, Lowering};

/// The tokens that are still to be read.
type Rest<'t> = &'t [Token];

/// In Ruby these start a block that runs to `end`, and these part it.
const RUBY_OPENERS: [&str; 6] = ["if", "unless", "case", "begin", "class", "module"];
const RUBY_PARTS: [&str; 6] = ["end", "else", "elsif", "when", "rescue", "ensure"];
/// In Perl and PHP, the block after one of these may not run.
const CONDITIONS: [&str; 7] = ["if", "elsif", "elseif", "else", "unless", "catch", "switch"];
const LOOPS: [&str; 4] = ["while", "until", "for", "foreach"];
/// The variable that Perl uses when none is named.
const TOPIC: &str = "$_";

struct Reader {
    dialect: Dialect,
    depth: usize,
    /// The place of the last word.
    at: Offset,
}

impl Lowering for Reader {
    fn depth(&mut self) -> &mut usize {
        &mut self.depth
    }
}

pub fn parse(code: &str, dialect: Dialect) -> Node {
    let (tokens, lost) = token::tokens(code, dialect);
    let program = Reader { dialect, depth: 0, at: 0 }.all(&tokens);
    match lost {
        Some((loss, at)) => Node::Sequence(vec![Node::Lost(loss, at), program]),
        None => program,
    }
}

fn eat(rest: &mut Rest<'_>, text: &str) -> bool {
    let is_next = rest.first().is_some_and(|token| token.is(text));
    *rest = &rest[usize::from(is_next)..];
    is_next
}

fn take_group<'t>(rest: &mut Rest<'t>, opener: char) -> Option<Rest<'t>> {
    match rest.split_first()? {
        (Token::Group(found, inner), after) if *found == opener => {
            *rest = after;
            Some(inner)
        }
        _ => None,
    }
}

fn topic() -> Target {
    Target::Variable(TOPIC.into())
}

impl Reader {
    /// Reads one level deeper. Where that is too deep, the rest is lost.
    fn deeper(
        &mut self,
        rest: &mut Rest<'_>,
        read: impl FnOnce(&mut Self, &mut Rest<'_>) -> Node,
    ) -> Node {
        let node = self.nested(self.at, |this| read(this, rest));
        if matches!(node, Node::Lost(..)) {
            *rest = &[];
        }
        node
    }

    fn all(&mut self, mut tokens: Rest<'_>) -> Node {
        self.statements(&mut tokens, &[])
    }

    /// Statements up to one of `ends`, which is not taken.
    fn statements(&mut self, rest: &mut Rest<'_>, ends: &[&str]) -> Node {
        let mut nodes = Vec::new();
        while let Some(first) = rest.first().filter(|first| !first.is_any_of(ends)) {
            let before = rest.len();
            if !first.ends_statement() {
                nodes.push(self.deeper(rest, Self::statement));
            }
            *rest = &rest[usize::from(rest.len() == before)..];
        }
        Node::Sequence(nodes)
    }

    fn statement(&mut self, rest: &mut Rest<'_>) -> Node {
        let is_ruby = self.dialect == Dialect::Ruby;
        if !is_ruby && let Some(block) = take_group(rest, '{') {
            return self.all(block);
        }
        let Some((keyword @ Token::Word(word, at), after)) = rest.split_first() else {
            return self.modified(rest);
        };
        self.at = *at;
        match (&**word, after) {
            _ if !is_ruby && keyword.is_any_of(&CONDITIONS) => {
                *rest = after;
                let condition = take_group(rest, '(').map(|condition| self.all(condition));
                let body = Node::maybe(self.deeper(rest, Self::statement));
                let body =
                    if keyword.is("switch") { Node::Breakable(None, body.into()) } else { body };
                Node::Sequence(vec![condition.unwrap_or_default(), body])
            }
            _ if keyword.is_any_of(&LOOPS) => {
                *rest = after;
                let head = self.loop_head(word, rest);
                let body = if is_ruby {
                    self.ruby_block(rest)
                } else {
                    self.deeper(rest, Self::statement)
                };
                Node::breakable(Loop { body, ..head })
            }
            ("def" | "sub" | "function", [Token::Word(name, _), after @ ..]) => {
                *rest = after;
                Node::declare(name, self.function(rest))
            }
            _ => self.modified(rest),
        }
    }

    /// A simple statement, with any `if` or `while` after it.
    fn modified(&mut self, rest: &mut Rest<'_>) -> Node {
        let body = self.simple(rest);
        let Some((keyword @ Token::Word(word, _), after)) = rest.split_first() else { return body };
        if !keyword.is_any_of(&["if", "unless"]) && !keyword.is_any_of(&LOOPS) {
            return body;
        }
        *rest = after;
        let head = self.sequence(rest);
        match &**word {
            "if" | "unless" => Node::when(Node::Plain(vec![head]), body),
            "while" | "until" => Node::breakable(Loop { condition: head, body, ..Loop::default() }),
            _ => {
                let items = Node::List(vec![Item::Spread(head)]);
                Node::breakable(Loop { each: Some((topic(), items)), body, ..Loop::default() })
            }
        }
    }

    /// A jump is never certain here, so that a misreading can't hide the code after it.
    fn simple(&mut self, rest: &mut Rest<'_>) -> Node {
        if eat(rest, "return") {
            Node::maybe(Node::Return(self.sequence(rest).into()))
        } else if self.dialect == Dialect::Php && eat(rest, "=") {
            // What is left of `<?=`.
            Node::variable("echo").then(Step::Call(vec![Item::Value(self.sequence(rest))], self.at))
        } else if eat(rest, "last") || eat(rest, "break") {
            Node::maybe(Node::Break(None))
        } else if eat(rest, "next") || eat(rest, "continue") {
            Node::maybe(Node::Continue(None))
        } else {
            self.sequence(rest)
        }
    }

    fn loop_head(&mut self, keyword: &str, rest: &mut Rest<'_>) -> Loop {
        let is_counted = keyword.starts_with("for");
        eat(rest, "my");
        let each = match (self.dialect, *rest) {
            (Dialect::Ruby, [Token::Word(name, _), word, after @ ..])
                if is_counted && word.is("in") =>
            {
                *rest = after;
                (Target::Variable(name.clone()), self.condition(rest))
            }
            (Dialect::Ruby, _) => {
                return Loop { condition: self.condition(rest), ..Loop::default() };
            }
            (_, [Token::Word(name, _), Token::Group('(', items), after @ ..]) => {
                *rest = after;
                (Target::Variable(name.clone()), Node::List(self.items(items)))
            }
            _ => {
                let head = take_group(rest, '(').unwrap_or_default();
                match (head.iter().position(|token| token.is("as")), head.last()) {
                    (Some(at), Some(Token::Word(name, _))) => {
                        (Target::Variable(name.clone()), self.all(&head[..at]))
                    }
                    _ if is_counted && !head.iter().any(Token::ends_statement) => {
                        (topic(), Node::List(self.items(head)))
                    }
                    _ => return Loop { condition: self.all(head), ..Loop::default() },
                }
            }
        };
        Loop { each: Some(each), ..Loop::default() }
    }

    /// What follows Ruby's `while`. A `do` there is the loop's own.
    fn condition(&mut self, rest: &mut Rest<'_>) -> Node {
        let length = rest.iter().position(|token| token.ends_statement() || token.is("do"));
        let (condition, after) = rest.split_at(length.unwrap_or(rest.len()));
        *rest = after;
        eat(rest, "do");
        self.all(condition)
    }

    /// Ruby's statements up to `end`. Any of its parts may run.
    fn ruby_block(&mut self, rest: &mut Rest<'_>) -> Node {
        let mut parts = vec![self.statements(rest, &RUBY_PARTS)];
        while !eat(rest, "end")
            && let Some((_, after)) = rest.split_first()
        {
            *rest = after;
            parts.push(self.statements(rest, &RUBY_PARTS));
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let arms = parts.into_iter().map(|part| (Node::Plain(Vec::new()), part));
        Node::If(arms.collect(), Box::default())
    }

    /// What follows a function's name, or the keyword of one that has none.
    fn function(&mut self, rest: &mut Rest<'_>) -> Node {
        let parameters = match take_group(rest, '(') {
            Some(names) => parameters(names),
            None => vec![Target::Rest(Target::Local("@_".into()).into())],
        };
        let body = if self.dialect == Dialect::Ruby {
            self.ruby_block(rest)
        } else {
            // PHP may have `use (…)` and a type here.
            let head = rest
                .iter()
                .position(|it| matches!(it, Token::Group('{', _) | Token::Sign(";" | "=>")));
            *rest = &rest[head.unwrap_or(rest.len())..];
            match take_group(rest, '{') {
                Some(body) => self.all(body),
                None if eat(rest, "=>") => self.expression(rest),
                None => Node::Nothing,
            }
        };
        Function { parameters, body, ..Function::default() }.into()
    }
}

fn parameters(tokens: Rest<'_>) -> Vec<Target> {
    let parameter = |tokens: Rest<'_>| {
        let mut before_default =
            tokens.iter().take_while(|token| !token.is("=")).collect::<Vec<_>>();
        let name = std::iter::from_fn(|| before_default.pop()).find_map(|token| match token {
            Token::Word(name, _) => Some(Target::Local(name.clone())),
            _ => None,
        })?;
        let is_rest = tokens.first().is_some_and(|first| first.is_any_of(&["*", "..."]));
        Some(if is_rest { Target::Rest(name.into()) } else { name })
    };
    tokens.split(|token| token.is(",")).filter_map(parameter).collect()
}
