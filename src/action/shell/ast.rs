//! Shell code as a tree, with no more detail than it takes to say what could run.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

#[derive(Debug)]
pub enum Node {
    Simple {
        assignments: Vec<Assignment>,
        words: Vec<Word>,
    },
    Redirected(Box<Node>, Vec<Redirect>),
    List(Vec<Node>),
    /// Each later command, and whether it follows `&&` rather than `||`.
    AndOr(Box<Node>, Vec<(bool, Node)>),
    Pipeline(Vec<Node>),
    Not(Box<Node>),
    Background(Box<Node>),
    Subshell(Box<Node>),
    Group(Box<Node>),
    If {
        arms: Vec<(Node, Node)>,
        otherwise: Option<Box<Node>>,
    },
    /// `until` is a `while` with its condition negated.
    While {
        condition: Box<Node>,
        body: Box<Node>,
    },
    /// Without words it runs over the positional parameters.
    For {
        name: String,
        words: Option<Vec<Word>>,
        body: Box<Node>,
    },
    Case {
        subject: Word,
        arms: Vec<Arm>,
    },
    Function(Rc<Function>),
    /// `[[ … ]]` or `(( … ))`, of which only the expansions matter.
    Test(Vec<Word>),
    /// Text that can't be parsed.
    Invalid(String),
}

#[derive(Debug)]
pub struct Arm {
    pub patterns: Vec<Word>,
    pub body: Node,
    /// Ends in `;&` or `;;&`.
    pub falls_through: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub body: Node,
    pub was_called: Cell<bool>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub struct Assignment {
    pub name: String,
    pub index: Option<Word>,
    pub appends: bool,
    pub value: Assigned,
}

#[derive(Debug)]
pub enum Assigned {
    Scalar(Word),
    Array(Vec<Word>),
}

#[derive(Debug)]
pub struct Redirect {
    pub descriptor: u32,
    pub kind: RedirectKind,
}

#[derive(Debug)]
pub enum RedirectKind {
    Read(Word),
    Write {
        target: Word,
        appends: bool,
    },
    ReadWrite(Word),
    /// `>&` or `<&`, whose word is a descriptor or a file.
    Duplicate {
        target: Word,
        writes: bool,
    },
    HereString(Word),
    /// The body is filled in when the parser reaches the end of the line.
    HereDocument(Rc<OnceCell<Word>>),
}

#[derive(Debug, Default)]
pub struct Word(pub Vec<Part>);

impl Word {
    /// The text of a word that has no quotes or expansions.
    pub fn bare(&self) -> Option<&str> {
        if let [Part::Bare(text)] = &self.0[..] { Some(text) } else { None }
    }
}

#[derive(Debug)]
pub enum Part {
    Bare(String),
    Quoted(String),
    DoubleQuoted(Word),
    Parameter(Box<Parameter>),
    Substitution(Box<Node>),
    /// `<(…)`, or `>(…)` if the command `reads` what is written to it.
    Process {
        body: Box<Node>,
        reads: bool,
    },
    Arithmetic(Word),
    /// An extended glob such as `!(a|b)`.
    Alternatives(Word),
    /// An argument of `export` and its kin, which is not split or globbed.
    Assignment(Box<Assignment>),
    /// An expansion that bash refuses, and zsh may not.
    Invalid(String),
}

#[derive(Debug, Default)]
pub struct Parameter {
    pub name: String,
    pub index: Option<Word>,
    pub is_indirect: bool,
    /// Written as `$name`, so that brace expansion can make the name longer.
    pub is_bare: bool,
    pub operation: Option<Operation>,
}

#[derive(Debug)]
pub enum Operation {
    Length,
    /// `-`, `=`, `+` or `?`. With a colon, an empty value counts as unset.
    IfUnset {
        operator: u8,
        colon: bool,
        word: Word,
    },
    Trim {
        from_end: bool,
        longest: bool,
        pattern: Word,
    },
    Replace {
        all: bool,
        pattern: Word,
        replacement: Word,
    },
    Slice(Word),
    Case {
        upper: bool,
        all: bool,
        pattern: Word,
    },
    /// `@Q` and its kin.
    Transform(Word),
}
