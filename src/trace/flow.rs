//! Taint tracking: where data goes within one call, through pipes, substitutions, variables and files.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::command::Command;
use crate::catalog::kind::Sink;
use crate::value::{Node, Text, TextBuf, Unknowns};

/// Data on its way, and what made it.
#[derive(Debug, Clone, Default)]
pub struct Stream {
    pub text: TextBuf,
    pub makers: Vec<Node>,
}

impl Stream {
    pub fn of(text: impl Into<TextBuf>) -> Self {
        Self { text: text.into(), makers: Vec::new() }
    }

    pub fn append(&mut self, more: &Stream) {
        self.text.push(&more.text);
        self.makers.extend(&more.makers);
    }

    /// What a copy costs.
    pub fn weight(&self) -> usize {
        self.text.len() + self.makers.len() * 16
    }
}

/// Whatever may hold the output of some nodes.
pub trait Data {
    fn sources(&self, unknowns: &Unknowns) -> Vec<Node>;
}

impl Data for Node {
    fn sources(&self, _: &Unknowns) -> Vec<Node> {
        vec![*self]
    }
}

impl Data for [Node] {
    fn sources(&self, _: &Unknowns) -> Vec<Node> {
        self.to_vec()
    }
}

impl Data for Text {
    fn sources(&self, unknowns: &Unknowns) -> Vec<Node> {
        unknowns.nodes(self)
    }
}

impl Data for TextBuf {
    fn sources(&self, unknowns: &Unknowns) -> Vec<Node> {
        unknowns.nodes(self)
    }
}

impl Data for Stream {
    fn sources(&self, unknowns: &Unknowns) -> Vec<Node> {
        [&self.makers[..], &unknowns.nodes(&self.text)].concat()
    }
}

#[derive(Debug, Default)]
struct Vertex<'a> {
    command: Option<Rc<Command<'a>>>,
    /// The nodes whose data it takes in and may pass on.
    relayed: Vec<Node>,
    /// The nodes that take its data, whether or not they pass it on.
    takers: Vec<Node>,
    variables: Vec<Rc<str>>,
    /// A bit for each [`Sink`] that it reaches.
    sinks: u8,
    /// Whether it reaches any of them with nothing in between.
    is_delivered: bool,
    /// The one file whose text is this node's whole output.
    file: Option<TextBuf>,
}

/// One node, and its neighbours in the flow.
pub struct Stage<'f, 'a> {
    pub command: Option<&'f Command<'a>>,
    pub has_one_source: bool,
    /// Whether its output reaches a sink with nothing in between.
    pub is_delivered: bool,
    /// The nodes through which it may reach one.
    pub next: Vec<Node>,
}

/// How data travels between one node and some chosen commands.
#[derive(Debug, Clone, Copy, Default)]
pub struct Routes {
    /// The output of one of them reaches the node.
    pub comes_from: bool,
    /// The node's output reaches one of them.
    pub goes_into: bool,
    /// The node's output reaches a sink without passing one of them.
    pub goes_around: bool,
}

#[derive(Debug)]
pub struct Flows<'a> {
    vertices: Vec<Vertex<'a>>,
    unknowns: Rc<Unknowns>,
    /// Each node's routes, for each choice of commands asked about so far.
    routes: RefCell<HashMap<usize, Vec<Routes>>>,
}

/// Building the graph.
impl<'a> Flows<'a> {
    pub(super) fn new(unknowns: Rc<Unknowns>) -> Self {
        Self { vertices: Vec::new(), unknowns, routes: RefCell::default() }
    }

    pub fn add(&mut self, command: Option<Rc<Command<'a>>>) -> Node {
        self.vertices.push(Vertex { command, ..Vertex::default() });
        Node(self.vertices.len() as u32 - 1)
    }

    fn vertex(&self, node: Node) -> &Vertex<'a> {
        &self.vertices[node.0 as usize]
    }

    fn vertex_mut(&mut self, node: Node) -> &mut Vertex<'a> {
        &mut self.vertices[node.0 as usize]
    }

    fn taken_by(&mut self, node: Node, data: &(impl Data + ?Sized)) -> Vec<Node> {
        let sources = data.sources(&self.unknowns);
        sources.iter().for_each(|source| self.vertex_mut(*source).takers.push(node));
        sources
    }

    /// `node` takes in data, and may pass it on.
    pub fn relay(&mut self, node: Node, data: &(impl Data + ?Sized)) {
        let sources = self.taken_by(node, data);
        self.vertex_mut(node).relayed.extend(sources);
    }

    /// `node` takes in data, which goes no further.
    pub fn absorb(&mut self, node: Node, data: &(impl Data + ?Sized)) {
        self.taken_by(node, data);
    }

    pub fn deliver(&mut self, data: &(impl Data + ?Sized), sink: Sink) {
        for source in data.sources(&self.unknowns) {
            let vertex = self.vertex_mut(source);
            vertex.sinks |= 1 << sink as u8;
            vertex.is_delivered = true;
        }
    }

    /// The inherited variables in `text` are part of the node's output.
    pub fn note_variables(&mut self, node: Node, text: &Text) {
        let variables = self.unknowns.variables(text);
        self.vertex_mut(node).variables.extend(variables);
    }

    pub(super) fn note_file(&mut self, node: Node, path: TextBuf) {
        self.vertex_mut(node).file = Some(path);
    }

    /// Carries each sink back to everything that feeds it.
    pub fn settle(&mut self) {
        let mut waiting: Vec<_> = self.nodes().collect();
        while let Some(node) = waiting.pop() {
            let sinks = self.vertex(node).sinks;
            for at in 0..self.vertex(node).relayed.len() {
                let source = self.vertex(node).relayed[at];
                let known = &mut self.vertex_mut(source).sinks;
                if *known | sinks != *known {
                    *known |= sinks;
                    waiting.push(source);
                }
            }
        }
    }
}

/// Asking it.
impl<'a> Flows<'a> {
    fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.vertices.len() as u32).map(Node)
    }

    pub fn reaches(&self, node: Node, sink: Sink) -> bool {
        self.vertex(node).sinks & 1 << sink as u8 != 0
    }

    pub fn variables(&self, node: Node) -> &[Rc<str>] {
        &self.vertex(node).variables
    }

    pub fn file(&self, node: Node) -> Option<&Text> {
        self.vertex(node).file.as_deref()
    }

    /// A node, and all that take its data or what is made from it.
    pub fn downstream(&self, node: Node) -> HashSet<Node> {
        let (mut reached, mut waiting) = (HashSet::from_iter([node]), vec![node]);
        while let Some(node) = waiting.pop() {
            waiting.extend(self.vertex(node).takers.iter().filter(|next| reached.insert(**next)));
        }
        reached
    }

    /// A node as a stage of a pipeline.
    pub fn stage(&self, node: Node) -> Stage<'_, 'a> {
        let vertex = self.vertex(node);
        // `cat` gives each of its files a node of its own.
        let mut sources = vertex.relayed.iter().map(|source| match self.vertex(*source) {
            Vertex { command: None, relayed, .. } if relayed.len() == 1 => relayed[0],
            _ => *source,
        });
        let first = sources.next();
        let passes_on = |taker: &Node| {
            let taker = self.vertex(*taker);
            taker.sinks != 0 && taker.relayed.contains(&node)
        };
        Stage {
            command: vertex.command.as_deref(),
            has_one_source: sources.all(|source| Some(source) == first),
            is_delivered: vertex.is_delivered,
            next: vertex.takers.iter().copied().filter(passes_on).collect(),
        }
    }

    /// The routes between `node` and the chosen commands. They are worked out for all nodes at once,
    /// and remembered under `choice`, which must differ wherever `is_chosen` does.
    pub fn routes(
        &self,
        node: Node,
        choice: usize,
        is_chosen: impl Fn(&Command<'a>) -> bool,
    ) -> Routes {
        let mut known = self.routes.borrow_mut();
        known.entry(choice).or_insert_with(|| self.all_routes(is_chosen))[node.0 as usize]
    }

    fn all_routes(&self, is_chosen: impl Fn(&Command<'a>) -> bool) -> Vec<Routes> {
        let is_chosen = |vertex: &Vertex<'a>| vertex.command.as_deref().is_some_and(&is_chosen);
        let chosen: Vec<_> = self.vertices.iter().map(is_chosen).collect();
        let is_chosen = |node: &Node| chosen[node.0 as usize];
        let is_delivered = |node: &Node| self.vertex(*node).is_delivered;
        let feeders = |node| &self.vertex(node).relayed[..];
        let from = self.beyond(self.nodes().filter(is_chosen), |node| &self.vertex(node).takers);
        let into = self.beyond(self.nodes().filter(is_chosen), feeders);
        let around = self.beyond(self.nodes().filter(is_delivered), |node| {
            if is_chosen(&node) { &[] } else { feeders(node) }
        });
        let routes = |(at, vertex): (usize, &Vertex<'a>)| Routes {
            comes_from: from[at],
            goes_into: into[at],
            goes_around: around[at] || vertex.is_delivered,
        };
        self.vertices.iter().enumerate().map(routes).collect()
    }

    /// For each node, whether one or more steps lead to it from a start.
    fn beyond<'s>(
        &self,
        starts: impl Iterator<Item = Node>,
        step: impl Fn(Node) -> &'s [Node],
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.vertices.len()];
        let mut waiting: Vec<_> = starts.collect();
        while let Some(node) = waiting.pop() {
            for next in step(node) {
                if !std::mem::replace(&mut is_reached[next.0 as usize], true) {
                    waiting.push(*next);
                }
            }
        }
        is_reached
    }
}
