//! Shell code as a tree, with no more detail than it takes to say what could run.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::value::{Text, TextBuf};

#[derive(Debug)]
pub enum Statement {
    Simple {
        assignments: Vec<Assignment>,
        words: Vec<Word>,
        line: u32,
    },
    Redirected(Box<Statement>, Vec<Redirect>),
    List(Vec<Statement>),
    /// Each later command, and whether it follows `&&` rather than `||`.
    AndOr(Box<Statement>, Vec<(bool, Statement)>),
    Pipeline(Vec<Statement>),
    Not(Box<Statement>),
    Background(Box<Statement>),
    Subshell(Box<Statement>),
    Group(Box<Statement>),
    /// zsh's `{ … } always { … }`.
    Always {
        body: Box<Statement>,
        cleanup: Box<Statement>,
    },
    If {
        arms: Vec<(Statement, Statement)>,
        otherwise: Option<Box<Statement>>,
    },
    /// `until` is a `while` with its condition negated.
    While {
        condition: Box<Statement>,
        body: Box<Statement>,
    },
    /// Without words it runs over the positional parameters.
    For {
        /// Only zsh has more than one.
        names: Vec<String>,
        words: Option<Vec<Word>>,
        body: Box<Statement>,
    },
    Case {
        subject: Word,
        arms: Vec<Arm>,
    },
    Function(Rc<Function>),
    /// `[[ … ]]` or `(( … ))`, of which only the expansions matter.
    Test(Vec<Word>),
    /// Text that can't be parsed.
    Invalid(TextBuf),
}

#[derive(Debug)]
pub struct Arm {
    pub patterns: Vec<Word>,
    pub body: Statement,
    /// Ends in `;&` or `;;&`.
    pub falls_through: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub body: Statement,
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
    pub fn bare(&self) -> Option<&Text> {
        if let [Part::Bare(text)] = &self.0[..] { Some(text) } else { None }
    }
}

#[derive(Debug)]
pub enum Part {
    Bare(TextBuf),
    Quoted(TextBuf),
    DoubleQuoted(Word),
    Parameter(Box<Parameter>),
    Substitution(Box<Statement>),
    /// `<(…)`, or `>(…)` if the command `reads` what is written to it.
    Process {
        body: Box<Statement>,
        reads: bool,
    },
    Arithmetic(Word),
    /// `@(a|b)`, or zsh's `(a|b)`.
    OneOf(Vec<TextBuf>),
    /// Any other extended glob, such as `!(a|b)`.
    ExtendedGlob(Word),
    /// zsh's `(N)` and its kin, after a glob.
    Qualifiers(Qualifiers),
    /// An argument of `export` and its kin, which is not split or globbed.
    Assignment(Box<Assignment>),
    /// An expansion that can't be read.
    Invalid(TextBuf),
}

#[derive(Debug, Default)]
pub struct Parameter {
    pub name: String,
    pub index: Option<Word>,
    pub is_indirect: bool,
    /// Written as `$name`, so that brace expansion can make the name longer.
    pub is_bare: bool,
    pub operation: Option<Operation>,
    /// zsh's `${${inner}…}`, in place of a name.
    pub nested: Option<Word>,
    /// zsh's `${(flags)name}`.
    pub flags: Vec<ExpansionFlag>,
    /// `:h` or `[1]` after `$name`: a modifier or a subscript in zsh, and plain text in bash.
    pub suffix: Option<TextBuf>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ExpansionFlag {
    /// At this text, or else at blanks.
    Split(Option<TextBuf>),
    Join(TextBuf),
    Upper,
    Lower,
    /// The value names the variable.
    Indirect,
    /// The value is expanded, substitutions and all.
    Evaluate,
    /// The value is a glob.
    Glob,
    /// It changes no more than the order or the quoting.
    Arrange,
    Other,
}

#[derive(Debug, Default, Clone)]
pub struct Qualifiers {
    pub allows_none: bool,
    pub matches_dots: bool,
    /// Only folders, or only plain files. Other tests are left out, so more may seem to match.
    pub wants_folders: Option<bool>,
    /// Such as `:t:r`.
    pub modifiers: TextBuf,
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

impl Statement {
    /// Adds words to the last simple command, as happens to those after an alias.
    pub fn extend(&mut self, more: &mut Vec<Word>) {
        match self {
            Self::Simple { words, .. } => words.append(more),
            Self::Redirected(last, _) | Self::Not(last) => last.extend(more),
            Self::AndOr(_, rest) => {
                rest.last_mut().into_iter().for_each(|(_, last)| last.extend(more))
            }
            Self::List(all) | Self::Pipeline(all) if !all.is_empty() => {
                all.last_mut().into_iter().for_each(|last| last.extend(more))
            }
            _ => {
                let command =
                    Self::Simple { assignments: Vec::new(), words: std::mem::take(more), line: 1 };
                *self = Self::List(vec![std::mem::replace(self, Self::List(Vec::new())), command]);
            }
        }
    }

    /// The first word, if this is a simple command and the word is bare.
    pub fn name(&self) -> Option<&Text> {
        match self {
            Self::Simple { words, .. } => words.first()?.bare(),
            _ => None,
        }
    }
}
