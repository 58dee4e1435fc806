//! YAML as a tree that remembers where each value is written.

mod diagnose;
mod events;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::diagnose::{CURLY_QUOTES, curly_quotes, explain, unquoted};
use self::events::{Event, EventKind, Events};
use super::problem::{Code, Problem, Span};

const MAX_DEPTH: usize = 64;
/// The most that a file may weigh with its aliases written out.
const MAX_EXPANDED_BYTES: usize = 32 << 20;
const NODE_BYTES: usize = 24;
const CORE_TAGS: &str = "tag:yaml.org,2002:";

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

/// Every scalar but `null` is text, so `~`, `no` and `1.10` mean what they look like.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Empty,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

/// Where it is written doesn't count.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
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
    if let Some(at) = text.find('\0') {
        let cause = "the file has NUL bytes, as UTF-16 without a byte-order mark does";
        let span = Span::within(text, at..at + 1);
        return Err(Problem::new(Code::Syntax, span, cause, "save it as UTF-8"));
    }
    let (events, anchors) = (Events::new(text), HashMap::new());
    let mut reader = Reader { text, events, anchors, weight: 0, reached: 0, problems };
    let mut root = None;
    loop {
        let event = reader.next()?;
        match event.kind {
            EventKind::StreamEnd => break,
            EventKind::Boundary => {}
            _ => match (reader.node(event, 0)?, &root) {
                (Node { value: Value::Empty, .. }, _) => {}
                (node, None) => root = Some(node),
                (Node { span, .. }, Some(_)) => {
                    let fix = "remove the `---` line, or move this part to a file and `include` it";
                    return Err(Problem::new(Code::Syntax, span, "a second YAML document", fix));
                }
            },
        }
    }
    Ok(root.unwrap_or(Node { value: Value::Empty, span: Span::within(text, 0..0) }))
}

struct Reader<'a> {
    text: &'a str,
    events: Events<'a>,
    anchors: HashMap<String, (Node, usize)>,
    weight: usize,
    /// The end of the last event that has any text.
    reached: u32,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn next(&mut self) -> Result<Event, Problem> {
        let event = self.events.read().map_err(|error| explain(&error, self.text))?;
        if event.span.end > event.span.start {
            self.reached = event.span.end;
        }
        Ok(event)
    }

    fn node(&mut self, event: Event, depth: usize) -> Result<Node, Problem> {
        let (mut span, weight_before) = (event.span, self.weight);
        self.weight += NODE_BYTES;
        if depth > MAX_DEPTH || self.weight > MAX_EXPANDED_BYTES {
            let cause = "the YAML is nested over 64 deep, or its aliases expand past 32 MiB";
            return Err(Problem::new(Code::Limit, span, cause, "write the values out plainly"));
        }
        let is_tagged = event.tag.is_some_and(|tag| !tag.starts_with(CORE_TAGS));
        if is_tagged {
            self.problems.push(unquoted('!', span));
        }
        let value = match event.kind {
            // The stand-in spares a second report, of a missing value.
            EventKind::Scalar { .. } if is_tagged => Value::Text("tag".into()),
            EventKind::Scalar { text, is_plain } => self.scalar(&text, is_plain, span),
            EventKind::ListStart => Value::List(self.children(&mut span, depth)?.into()),
            EventKind::MapStart => {
                let children = self.children(&mut span, depth)?;
                self.map(&children)
            }
            EventKind::Alias(anchor) => {
                let (node, weight) =
                    self.anchors.get(&anchor).ok_or_else(|| unquoted('*', span))?;
                self.weight += weight;
                return Ok(node.clone());
            }
            EventKind::End | EventKind::Boundary | EventKind::StreamEnd => Value::Empty,
        };
        let node = Node { value, span };
        if let Some(anchor) = event.anchor {
            self.anchors.insert(anchor, (node.clone(), self.weight - weight_before));
        }
        Ok(node)
    }

    fn scalar(&mut self, text: &str, is_plain: bool, span: Span) -> Value {
        self.weight += text.len();
        if is_plain && text.starts_with(CURLY_QUOTES) {
            self.problems.push(curly_quotes(span));
        }
        if is_plain && ["", "null"].contains(&text) {
            Value::Empty
        } else {
            Value::Text(text.into())
        }
    }

    fn children(&mut self, span: &mut Span, depth: usize) -> Result<Vec<Node>, Problem> {
        let mut children = Vec::new();
        loop {
            let event = self.next()?;
            if matches!(event.kind, EventKind::End | EventKind::StreamEnd) {
                span.end = span.start.max(self.reached);
                return Ok(children);
            }
            children.push(self.node(event, depth + 1)?);
        }
    }

    fn map(&mut self, children: &[Node]) -> Value {
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for [key, value] in children.as_chunks().0 {
            if let Some(inherited) = (key.text() == Some("<<")).then(|| mappings(value)).flatten() {
                merged.extend(inherited.into_iter().flatten());
            } else if seen.insert(key.text()) {
                let span = if matches!(value.value, Value::Empty) { key.span } else { value.span };
                entries.push((key.clone(), Node { span, ..value.clone() }));
            } else {
                let cause = "this key is repeated";
                let fix =
                    "keep one; give several values as a list, and start each new rule with `- `";
                self.problems.push(Problem::new(Code::RepeatedKey, key.span, cause, fix));
            }
        }
        entries.extend(merged.into_iter().filter(|(key, _)| seen.insert(key.text())).cloned());
        Value::Map(entries.into())
    }
}

/// What `<<` merges: one mapping, or a list of them.
fn mappings(node: &Node) -> Option<Vec<&[(Node, Node)]>> {
    let nodes =
        if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) };
    let entries = |node| match node {
        &Node { value: Value::Map(ref entries), .. } => Some(&entries[..]),
        _ => None,
    };
    nodes.iter().map(entries).collect()
}
