//! PowerShell as a tree, with no more detail than it takes to say what could run.

use std::rc::Rc;

#[derive(Debug)]
pub enum Statement {
    Pipeline(Vec<Stage>),
    Assign {
        target: Expression,
        appends: bool,
        value: Box<Statement>,
    },
    /// A statement whose output is not shown, such as a condition.
    Quiet(Vec<Statement>),
    List(Vec<Statement>),
    /// Any one of these runs. An empty one stands for running none.
    Choice(Vec<Vec<Statement>>),
    ForEach {
        name: String,
        items: Box<Statement>,
        body: Vec<Statement>,
    },
    /// It runs any number of times.
    Loop(Vec<Statement>),
    Function(String, Rc<Block>),
    /// Text that can't be parsed.
    Invalid(String),
}

#[derive(Debug, Default)]
pub struct Block {
    /// Each name, and its default.
    pub parameters: Vec<(String, Option<Expression>)>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Stage {
    /// A command's name, or with no `arguments` a plain value.
    pub head: Expression,
    pub arguments: Option<Vec<Argument>>,
    pub redirects: Vec<Redirect>,
    /// It counts from 1, and is 0 where it isn't known.
    pub line: u32,
}

#[derive(Debug)]
pub enum Argument {
    /// `-Name`, or `-Name:value`.
    Flag(String, Option<Expression>),
    Value(Expression),
}

#[derive(Debug)]
pub struct Redirect {
    pub target: Expression,
    pub appends: bool,
    /// It is for the output, and not only for errors.
    pub takes_output: bool,
}

#[derive(Debug)]
pub enum Expression {
    Text(String),
    /// In lower case, with any `env:`.
    Variable(String),
    Joined(Vec<Expression>),
    List(Vec<Expression>),
    Output(Vec<Statement>),
    Block(Rc<Block>),
    Table(Vec<(Expression, Statement)>),
    Type(String),
    Steps(Box<Expression>, Vec<Step>),
}

#[derive(Debug)]
pub enum Step {
    Property(String),
    Method(String, Vec<Expression>),
    Index(Expression),
    /// The operator is in lower case.
    Operator(String, Expression),
    Cast(String),
    /// `++` or `--`.
    Count,
}

impl Stage {
    pub fn value(head: Expression) -> Self {
        Self { head, arguments: None, redirects: Vec::new(), line: 0 }
    }
}

impl Expression {
    pub fn with(self, steps: Vec<Step>) -> Self {
        if steps.is_empty() { self } else { Self::Steps(self.into(), steps) }
    }
}
