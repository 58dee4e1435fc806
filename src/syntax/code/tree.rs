//! The tree that every language is lowered to. Statements are expressions too.
//!
//! It keeps what decides which calls are made, and with which paths, commands and URLs.

use std::rc::Rc;

pub type Name = Rc<str>;
/// A place in the source, in bytes.
pub type Offset = u32;

/// The variable that holds a method's receiver.
pub const RECEIVER: &str = "this";
/// The method that sets up a new object.
pub const CONSTRUCTOR: &str = "constructor";

#[derive(Debug, Default)]
pub enum Node {
    #[default]
    Nothing,
    Boolean(bool),
    Number(i64),
    Text(Name),
    /// Texts, joined.
    Template(Vec<Node>),
    List(Vec<Item>),
    Map(Vec<Item>),
    Variable(Name),
    /// The receiver, with the methods that its class inherits.
    Super,
    /// The innermost scope, as an object.
    Locals,
    Function(Rc<Function>),
    /// What `body` declares are its members.
    Class {
        bases: Vec<Node>,
        body: Box<Node>,
    },
    /// A module. A Python name that is relative starts with dots.
    Import(Name, Offset),
    /// Declares every name that a module has.
    ImportAll(Box<Node>),
    /// A value and what is done to it, from left to right. Long chains therefore don't nest.
    Chain(Box<Node>, Vec<Step>),
    /// Some value that is made from these.
    Unknown(Vec<Node>),
    /// A number or a truth that is made from these, and so shows nothing of them.
    Plain(Vec<Node>),
    /// Runs shell code and gives what it prints, as backticks do.
    Command(Box<Node>, Offset),
    /// Declares a variable of the innermost scope, unless it is there already.
    Hoist(Name),
    Assign(Box<Target>, Box<Node>),
    /// Such as `a += b`.
    Update(Box<Target>, Operator, Box<Node>),
    /// Gives the value of the last.
    Sequence(Vec<Node>),
    /// What is declared in it is gone after it.
    Scope(Box<Node>),
    /// The first arm whose condition holds, or else the last node.
    If(Vec<(Node, Node)>, Box<Node>),
    Loop(Box<Loop>),
    /// What a `Break` leaves: one with this label, or with none if this has none.
    Breakable(Option<Name>, Box<Node>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Box<Node>),
    Try(Box<Try>),
    Throw(Box<Node>),
    /// The list of what is yielded in it.
    Collect(Box<Node>),
    Yield(Box<Item>),
    Lost(Loss, Offset),
}

/// Why some code is not in the tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Syntax,
    Nesting,
    Length,
}

/// An argument, or a part of a list or a map.
#[derive(Debug)]
pub enum Item {
    Value(Node),
    /// A key and its value.
    Named(Node, Node),
    /// Each item of a list.
    Spread(Node),
    /// Each field of a map.
    SpreadNamed(Node),
}

#[derive(Debug)]
pub enum Step {
    Member(Name),
    Index(Node),
    /// From, up to, and the stride.
    Slice(Box<[Node; 3]>),
    Call(Vec<Item>, Offset),
    /// A call that makes an object.
    New(Vec<Item>, Offset),
    /// The value is handed to this decorator.
    Decorate(Node),
    /// The value manages a context, as in a `with` statement.
    Enter,
    Operator(Operator, Node),
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Divide,
    Remainder,
    /// Joins texts, and never adds.
    Concatenate,
    And,
    Or,
    /// The right side, if the left is nothing.
    Coalesce,
    Equal,
    In,
    /// Any other test.
    Compare,
    Other,
}

/// What is assigned to.
#[derive(Debug)]
pub enum Target {
    /// A variable of the innermost scope.
    Local(Name),
    /// The nearest variable of this name, or else a global one.
    Variable(Name),
    /// An object and a key.
    Member(Node, Node),
    List(Vec<Target>),
    /// Each key, and where its value goes.
    Map(Vec<(Node, Target)>),
    /// In a list or among parameters, the items that are left over.
    Rest(Box<Target>),
    /// Among parameters, the named arguments that are left over.
    RestNamed(Box<Target>),
    /// With the value that it takes when none is given.
    Default(Box<Target>, Node),
    /// The node is evaluated, and nothing is assigned.
    Ignored(Node),
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: Option<Name>,
    pub kind: FunctionKind,
    pub parameters: Vec<Target>,
    /// Variables of its own, whose values are worked out where it is defined.
    pub captures: Vec<(Name, Node)>,
    /// Its result is what it returns, or else the body's value.
    pub body: Node,
    pub is_generator: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum FunctionKind {
    /// It takes no receiver.
    #[default]
    Plain,
    Method,
    /// A method that is called by naming it.
    Getter,
    /// A method whose receiver is the class.
    ClassMethod,
}

#[derive(Debug, Default)]
pub struct Loop {
    /// What takes each item, and what gives them. Without it, the number of passes is unknown.
    pub each: Option<(Target, Node)>,
    /// Evaluated before each pass.
    pub condition: Node,
    pub body: Node,
    /// Evaluated after each pass, even one that was cut short by a `Continue`.
    pub step: Node,
    pub label: Option<Name>,
}

#[derive(Debug, Default)]
pub struct Try {
    pub body: Node,
    /// What takes the exception, and what is done with it.
    pub handlers: Vec<(Target, Node)>,
    pub finally: Option<Node>,
}

impl Node {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn variable(name: &str) -> Self {
        Self::Variable(name.into())
    }

    pub fn then(self, step: Step) -> Self {
        match self {
            Self::Chain(first, mut steps) => {
                steps.push(step);
                Self::Chain(first, steps)
            }
            first => Self::Chain(first.into(), vec![step]),
        }
    }

    pub fn member(self, name: &str) -> Self {
        self.then(Step::Member(name.into()))
    }

    pub fn operator(self, operator: Operator, right: Self) -> Self {
        self.then(Step::Operator(operator, right))
    }

    pub fn assign(target: Target, value: Self) -> Self {
        Self::Assign(target.into(), value.into())
    }

    pub fn declare(name: &str, value: Self) -> Self {
        Self::assign(Target::Local(name.into()), value)
    }

    pub fn when(condition: Self, body: Self) -> Self {
        Self::If(vec![(condition, body)], Box::default())
    }

    /// Code that may or may not run.
    pub fn maybe(body: Self) -> Self {
        Self::when(Self::Plain(Vec::new()), body)
    }

    /// A loop that a `Break` without a label leaves.
    pub fn breakable(looped: Loop) -> Self {
        Self::Breakable(None, Self::Loop(looped.into()).into())
    }
}

impl From<Function> for Node {
    fn from(function: Function) -> Self {
        Self::Function(function.into())
    }
}

impl From<Node> for Target {
    fn from(node: Node) -> Self {
        Self::Ignored(node)
    }
}

impl Target {
    /// The name by which an argument can be given to it.
    pub fn keyword(&self) -> Option<&Name> {
        match self {
            Self::Local(name) => Some(name),
            Self::Default(target, _) => target.keyword(),
            _ => None,
        }
    }

    pub fn or(self, default: Option<Node>) -> Self {
        match default {
            Some(default) => Self::Default(self.into(), default),
            None => self,
        }
    }
}
