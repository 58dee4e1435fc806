//! YAML as a tree that remembers where each value is written.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError};

use super::problem::{Code, Problem, Span};

const MAX_DEPTH: usize = 64;
/// The most that a file may weigh with its aliases written out.
const MAX_EXPANDED_BYTES: usize = 32 << 20;
const NODE_BYTES: usize = 24;
const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

/// Every scalar is text, so `~`, `no` and `1.10` mean what they look like.
#[derive(Debug, Clone)]
pub enum Value {
    Empty,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
    }
}

/// Parses one document. Mistakes that leave the rest readable go to `problems`.
pub fn parse(text: &str, problems: &mut Vec<Problem>) -> Result<Node, Problem> {
    let offsets = text.char_indices().map(|(at, _)| at as u32);
    let offsets = if text.is_ascii() { Vec::new() } else { offsets.collect() };
    let events = Parser::new_from_str(text);
    let mut reader = Reader { text, offsets, events, anchors: HashMap::new(), weight: 0, problems };
    if let Some(at) = text.find('\0') {
        let line = text[..at].matches('\n').count() as u32 + 1;
        let span = Span { start: at as u32, end: at as u32 + 1, line, column: 1 };
        let cause = "the file has NUL bytes, as UTF-16 without a byte-order mark does";
        return Err(Problem::new(Code::Syntax, span, cause, "save it as UTF-8"));
    }
    let mut root = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match (reader.node(event, span, 0)?, &root) {
                (Node { value: Value::Empty, .. }, _) => {}
                (node, None) => root = Some(node),
                (_, Some(_)) => {
                    let fix = "remove the `---` line, or move this part to a file and `include` it";
                    return Err(Problem::new(Code::Syntax, span, "a second YAML document", fix));
                }
            },
        }
    }
    Ok(root.unwrap_or(Node {
        value: Value::Empty,
        span: Span { line: 1, column: 1, ..Span::default() },
    }))
}

struct Reader<'a> {
    text: &'a str,
    /// The byte offset of each character, unless the two are the same.
    offsets: Vec<u32>,
    events: Parser<'a, saphyr_parser::StrInput<'a>>,
    anchors: HashMap<usize, (Node, usize)>,
    weight: usize,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        match self.events.next_event() {
            Some(Ok((event, span))) => Ok((event, self.span(span.start, span.end))),
            Some(Err(error)) => Err(self.explain(&error)),
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    fn span(&self, start: Marker, end: Marker) -> Span {
        let length = self.text.len() as u32;
        let offset = |mark: Marker| match self.offsets.is_empty() {
            true => length.min(mark.index() as u32),
            false => self.offsets.get(mark.index()).copied().unwrap_or(length),
        };
        let (line, column) = (start.line() as u32, start.col() as u32 + 1);
        Span { start: offset(start), end: offset(end).max(offset(start)), line, column }
    }

    fn node(&mut self, event: Event<'a>, mut span: Span, depth: usize) -> Result<Node, Problem> {
        let weight_before = self.weight;
        self.weight += NODE_BYTES;
        if depth > MAX_DEPTH || self.weight > MAX_EXPANDED_BYTES {
            let cause = "the YAML is nested over 64 deep, or its aliases expand past 32 MiB";
            return Err(Problem::new(Code::Limit, span, cause, "write the values out plainly"));
        }
        let (value, anchor, tag) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                (self.scalar(&text, style, span), anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => {
                (Value::List(self.children(&mut span, depth)?.into()), anchor, tag)
            }
            Event::MappingStart(anchor, tag) => {
                let children = self.children(&mut span, depth)?;
                (self.map(&children), anchor, tag)
            }
            Event::Alias(anchor) => {
                let (node, weight) =
                    self.anchors.get(&anchor).ok_or_else(|| unquoted('*', span))?;
                self.weight += weight;
                return Ok(node.clone());
            }
            _ => (Value::Empty, 0, None),
        };
        if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let mark =
                self.text[..span.start as usize].rfind('!').map_or(span.start, |at| at as u32);
            let column = span.column.saturating_sub(span.start - mark).max(1);
            self.problems.push(unquoted('!', Span { start: mark, column, ..span }));
        }
        let node = Node { value, span };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), self.weight - weight_before));
        }
        Ok(node)
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, span: Span) -> Value {
        self.weight += text.len();
        let is_plain = style == ScalarStyle::Plain;
        if is_plain && text.starts_with(CURLY_QUOTES) {
            self.problems.push(curly_quotes(span));
        }
        let is_written =
            self.text.get(span.start as usize..).is_some_and(|rest| rest.starts_with('~'));
        let is_empty = is_plain && (text.is_empty() || (text == "~" && !is_written));
        if is_empty { Value::Empty } else { Value::Text(text.into()) }
    }

    fn children(&mut self, span: &mut Span, depth: usize) -> Result<Vec<Node>, Problem> {
        let is_flow = self.text[span.start as usize..].starts_with(['[', '{']);
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd, end) => {
                    let last = children.last().map_or(span.end, |last: &Node| last.span.end);
                    let bracket = self.text.ceil_char_boundary(end.start as usize + 1) as u32;
                    span.end = span.start.max(if is_flow { bracket } else { last });
                    return Ok(children);
                }
                (event, at) => children.push(self.node(event, at, depth + 1)?),
            }
        }
    }

    fn map(&mut self, children: &[Node]) -> Value {
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for [key, value] in children.as_chunks().0 {
            if let (Some("<<"), Value::Map(inherited)) = (key.text(), &value.value) {
                merged.extend(inherited.iter());
            } else if seen.insert(key.text()) {
                let span = if matches!(value.value, Value::Empty) { key.span } else { value.span };
                entries.push((key.clone(), Node { span, ..value.clone() }));
            } else {
                let fix =
                    "keep one; give several values as a list, and start each new rule with `- `";
                self.problems.push(Problem::new(
                    Code::RepeatedKey,
                    key.span,
                    "this key is repeated",
                    fix,
                ));
            }
        }
        entries.extend(merged.into_iter().filter(|(key, _)| seen.insert(key.text())).cloned());
        Value::Map(entries.into())
    }

    /// Looks for the slips that people make, since the parser names only their effects.
    fn explain(&self, error: &ScanError) -> Problem {
        let mut span = self.span(*error.marker(), *error.marker());
        let (before, after) = self.text.split_at(span.start as usize);
        span.end += after.chars().next().map_or(0, char::len_utf8) as u32;
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let has_word = |word| error.info().split([' ', ',']).any(|found| found == word);
        if indent.contains('\t') || has_word("tab") || has_word("tabs") {
            Problem::new(Code::Syntax, span, "a tab where YAML needs spaces", "indent with spaces")
        } else if indent.contains(|c| c != ' ') {
            Problem::new(
                Code::Syntax,
                span,
                "a non-breaking space in the indentation",
                "indent with plain spaces",
            )
        } else if line.contains(CURLY_QUOTES) {
            curly_quotes(span)
        } else if has_word("anchor") {
            unquoted(if after.starts_with('&') { '&' } else { '*' }, span)
        } else if has_word("tag") {
            unquoted('!', span)
        } else {
            let fix =
                "check the indentation, and quote text that has `: ` or starts with one of `{[@%`";
            Problem::new(Code::Syntax, span, format!("not valid YAML: {}", error.info()), fix)
        }
    }
}

fn unquoted(sign: char, span: Span) -> Problem {
    let (meaning, more) = match sign {
        '!' => ("a tag", "; to leave something out, use `except`"),
        '&' => ("an anchor", ""),
        _ => ("an alias", ""),
    };
    let cause = format!("YAML takes an unquoted `{sign}` for {meaning}");
    Problem::new(Code::Unquoted, span, cause, format!("put the value in double quotes{more}"))
}

fn curly_quotes(span: Span) -> Problem {
    Problem::new(
        Code::Syntax,
        span,
        "curly quotes are not quotes in YAML",
        "type straight quotes (\")",
    )
}
