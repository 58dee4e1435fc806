//! Where data goes within one call: through pipes, substitutions, variables and files.

use std::rc::Rc;

use super::command::Command;
use super::kind::Sink;
use super::unknown::{self, Hole};

/// Bounds the work of a `from` or `into` condition on a very long pipeline.
const MAX_SEARCHED: usize = 200;

/// Something that gives data: a command, or a redirect that reads a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node(pub u32);

/// Data on its way, and what made it.
#[derive(Debug, Clone, Default)]
pub struct Stream {
    pub text: String,
    pub makers: Vec<Node>,
}

impl Stream {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), makers: Vec::new() }
    }

    pub fn sources(&self) -> impl Iterator<Item = Node> {
        self.makers.iter().copied().chain(unknown::nodes(&self.text))
    }

    pub fn append(&mut self, more: &Stream) {
        self.text.push_str(&more.text);
        self.makers.extend(&more.makers);
    }

    /// Gives up on the text, but not on where it came from.
    pub fn forget(&mut self) {
        let makers: String =
            self.makers.iter().map(|node| Hole::Any.output_of(*node, "")).collect();
        self.text = unknown::derived(&self.text) + &makers;
    }
}

#[derive(Debug, Default)]
struct Vertex<'a> {
    command: Option<Rc<Command<'a>>>,
    /// Each input, and whether it can come out again.
    inputs: Vec<(Node, bool)>,
    /// The nodes that take its output, and may pass it on.
    outputs: Vec<Node>,
    variables: Vec<String>,
    /// A bit for each [`Sink`] that it reaches.
    sinks: u8,
    /// Whether it reaches any of them with nothing in between.
    is_delivered: bool,
    /// The one file whose text is this node's whole output.
    file: Option<String>,
}

/// How a node's output travels, as to some commands.
#[derive(Debug, Default)]
pub struct Routes {
    pub some_pass: bool,
    pub some_avoid: bool,
}

#[derive(Debug, Default)]
pub struct Flows<'a>(Vec<Vertex<'a>>);

impl<'a> Flows<'a> {
    pub fn add(&mut self, command: Option<Rc<Command<'a>>>) -> Node {
        self.0.push(Vertex { command, ..Vertex::default() });
        Node(self.0.len() as u32 - 1)
    }

    fn vertex(&self, node: Node) -> Option<&Vertex<'a>> {
        self.0.get(node.0 as usize)
    }

    fn update(&mut self, node: Node, change: impl FnOnce(&mut Vertex<'a>)) {
        if let Some(vertex) = self.0.get_mut(node.0 as usize) {
            change(vertex);
        }
    }

    /// `node` takes in data, and may pass it on.
    pub fn relay(&mut self, node: Node, sources: impl Iterator<Item = Node>) {
        for source in sources {
            self.update(node, |vertex| vertex.inputs.push((source, true)));
            self.update(source, |vertex| vertex.outputs.push(node));
        }
    }

    /// `node` takes in data, which goes no further than `sink`.
    pub fn absorb(&mut self, node: Node, sources: impl Iterator<Item = Node>, sink: Option<Sink>) {
        for source in sources {
            self.update(node, |vertex| vertex.inputs.push((source, false)));
            sink.into_iter().for_each(|sink| self.deliver([source], sink));
        }
    }

    pub fn deliver(&mut self, sources: impl IntoIterator<Item = Node>, sink: Sink) {
        for source in sources {
            self.update(source, |vertex| {
                vertex.sinks |= 1 << sink as u8;
                vertex.is_delivered = true;
            });
        }
    }

    pub fn note_variables(&mut self, node: Node, text: &str) {
        self.update(node, |vertex| vertex.variables.extend(unknown::variables(text)));
    }

    pub fn note_file(&mut self, node: Node, path: &str) {
        self.update(node, |vertex| vertex.file = Some(path.to_owned()));
    }

    /// Carries each sink back to everything that feeds it.
    pub fn settle(&mut self) {
        let mut waiting: Vec<_> =
            (0..self.0.len()).filter(|at| !self.0[*at].inputs.is_empty()).collect();
        while let Some(at) = waiting.pop() {
            let (sinks, inputs) = (self.0[at].sinks, std::mem::take(&mut self.0[at].inputs));
            for (source, _) in inputs.iter().filter(|(_, passes)| *passes) {
                self.update(*source, |vertex| {
                    if vertex.sinks | sinks != vertex.sinks {
                        vertex.sinks |= sinks;
                        waiting.push(source.0 as usize);
                    }
                });
            }
            self.0[at].inputs = inputs;
        }
    }

    pub fn reaches(&self, node: Node, sink: Sink) -> bool {
        self.vertex(node).is_some_and(|vertex| vertex.sinks & 1 << sink as u8 != 0)
    }

    pub fn variables(&self, node: Node) -> &[String] {
        self.vertex(node).map_or(&[], |vertex| &vertex.variables)
    }

    pub fn file(&self, node: Node) -> Option<&str> {
        self.vertex(node)?.file.as_deref()
    }

    pub fn routes(&self, node: Node, is_named: impl Fn(&Command<'a>) -> bool) -> Routes {
        let (mut routes, mut waiting, mut steps) = (Routes::default(), vec![node], 0);
        while let Some(vertex) = waiting.pop().and_then(|node| self.vertex(node)) {
            if steps > 0 && vertex.command.as_deref().is_some_and(&is_named) {
                routes.some_pass = true;
                continue;
            }
            steps += 1 + vertex.outputs.len();
            routes.some_avoid |= vertex.is_delivered || steps > MAX_SEARCHED;
            waiting.extend(vertex.outputs.iter().take(MAX_SEARCHED.saturating_sub(steps)));
        }
        routes
    }

    /// The commands whose output reaches `node`, nearest first.
    pub fn upstream(&self, node: Node) -> impl Iterator<Item = &Command<'a>> {
        let (mut found, mut next) = (vec![node], 0);
        while let Some(vertex) = found.get(next).and_then(|node| self.vertex(*node)) {
            for (source, _) in vertex.inputs.iter().take(MAX_SEARCHED.saturating_sub(found.len())) {
                if !found.contains(source) {
                    found.push(*source);
                }
            }
            next += 1;
        }
        found.into_iter().skip(1).filter_map(|node| self.vertex(node)?.command.as_deref())
    }
}
