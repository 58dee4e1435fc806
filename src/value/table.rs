//! The unknowns of one call: what each is called, and where its data comes from.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::encoding::{Kind, Piece, Unknown};
use super::string::Text;
use super::string::TextBuf;

/// How an unknown with no entry is shown.
const NAMELESS: &str = "$…";

/// Something that gives data, such as a command or a file that is read: a vertex of the flow graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub u32);

#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Entry {
    label: String,
    /// The nodes whose output it holds.
    nodes: Vec<Node>,
    /// The inherited variables whose values it holds.
    variables: Vec<Rc<str>>,
    /// The value that the code gives for when its one variable is unset.
    default: Option<TextBuf>,
    /// Known words that it may turn out to be, and that some rule could object to.
    suspects: Vec<TextBuf>,
}

#[derive(Debug, Default)]
struct Entries {
    /// Indexes count from 1.
    list: Vec<Rc<Entry>>,
    /// Equal entries share an index, so that two paths through the code can be seen to agree.
    indexes: HashMap<Rc<Entry>, u32>,
}

#[derive(Debug, Default)]
pub struct Unknowns(RefCell<Entries>);

impl Unknowns {
    fn add(&self, kind: Kind, entry: Entry) -> TextBuf {
        let Entries { list, indexes } = &mut *self.0.borrow_mut();
        let index = *indexes.entry(Rc::new(entry)).or_insert_with_key(|entry| {
            list.push(entry.clone());
            list.len() as u32
        });
        Unknown { kind, index }.into()
    }

    fn entry(&self, unknown: Unknown) -> Option<Rc<Entry>> {
        self.0.borrow().list.get((unknown.index as usize).checked_sub(1)?).cloned()
    }

    fn entries(&self, text: &Text) -> impl Iterator<Item = Rc<Entry>> {
        text.unknowns().filter_map(|unknown| self.entry(unknown))
    }

    /// An unknown that holds no data worth following.
    pub fn labelled(&self, kind: Kind, label: &str) -> TextBuf {
        self.add(kind, Entry { label: label.to_owned(), ..Entry::default() })
    }

    pub fn output_of(&self, kind: Kind, node: Node, label: &str) -> TextBuf {
        self.add(kind, Entry { label: label.to_owned(), nodes: vec![node], ..Entry::default() })
    }

    /// Anything that is made from these sources.
    pub fn made_from(&self, label: &str, nodes: Vec<Node>, variables: Vec<Rc<str>>) -> TextBuf {
        self.add(Kind::Any, Entry { label: label.to_owned(), nodes, variables, ..Entry::default() })
    }

    /// The value of an inherited variable.
    pub fn variable(&self, name: &str) -> TextBuf {
        self.made_from(&format!("${name}"), Vec::new(), vec![name.into()])
    }

    /// The same, as in `${name:-default}`.
    pub fn variable_with_default(&self, name: &str, default: TextBuf) -> TextBuf {
        let (label, variables) = (format!("${name}"), vec![name.into()]);
        self.add(Kind::Any, Entry { label, variables, default: Some(default), ..Entry::default() })
    }

    /// The name and the default, if the text is just one such variable.
    pub fn defaulted_variable(&self, text: &Text) -> Option<(Rc<str>, TextBuf)> {
        let mut parts = text.unknowns().filter(|unknown| unknown.kind != Kind::Break);
        let entry = self.entry(parts.next()?)?;
        let is_alone = parts.next().is_none() && text.is_wholly_unknown();
        entry.variables.first().cloned().zip(entry.default.clone()).filter(|_| is_alone)
    }

    /// An unknown that shows as nothing, and may be one of these words.
    pub fn suspecting(&self, suspects: Vec<TextBuf>) -> TextBuf {
        self.add(Kind::Any, Entry { suspects, ..Entry::default() })
    }

    pub fn suspects(&self, text: &Text) -> Vec<TextBuf> {
        let mut suspects = Vec::new();
        self.entries(text).for_each(|entry| suspects.extend_from_slice(&entry.suspects));
        suspects
    }

    /// The nodes whose output is in the text.
    pub fn nodes(&self, text: &Text) -> Vec<Node> {
        let mut nodes = Vec::new();
        self.entries(text).for_each(|entry| nodes.extend(&entry.nodes));
        nodes
    }

    /// The inherited variables whose values are in the text.
    pub fn variables(&self, text: &Text) -> Vec<Rc<str>> {
        let mut variables = Vec::new();
        self.entries(text).for_each(|entry| variables.extend_from_slice(&entry.variables));
        variables
    }

    /// The text with each unknown part as its label. It is the user's text, still to be redacted.
    pub fn show<'t>(&self, text: &'t Text) -> Cow<'t, str> {
        if let Some(known) = text.known() {
            return known;
        }
        let mut shown = String::new();
        for piece in text.pieces() {
            match piece {
                Piece::Known(known) => shown += &known,
                Piece::Unknown(Unknown::BREAK) => {}
                Piece::Unknown(unknown) => shown += &self.label(unknown),
            }
        }
        shown.into()
    }

    pub fn label(&self, unknown: Unknown) -> String {
        self.entry(unknown).map_or_else(|| NAMELESS.to_owned(), |entry| entry.label.to_string())
    }
}
