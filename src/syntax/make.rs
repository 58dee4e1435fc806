//! A makefile as a list of statements, with nothing expanded.

pub use makefile_lossless::AssignmentOperator as Operator;
use makefile_lossless::{
    self as tree, ConditionalItem, ConditionalKind, ExportState, MakefileItem, MakefileVariant,
    TextPart, TextRange,
};
use rowan::SyntaxNode;
use rowan::ast::AstNode;

const GNU: MakefileVariant = MakefileVariant::GNUMake;

pub struct Makefile {
    pub lines: Vec<Line>,
    /// The first line that makes no sense.
    pub error: Option<usize>,
}

pub struct Line {
    pub number: usize,
    pub statement: Statement,
}

pub enum Statement {
    Assign(Assignment),
    /// An assignment that holds while these targets are made.
    AssignFor(String, Assignment),
    /// With no names, it is about every variable.
    Export {
        names: String,
        is_on: bool,
    },
    Undefine(String),
    Rule(Header),
    /// A line of the last rule's recipe.
    Recipe(String),
    Include {
        names: String,
        is_optional: bool,
    },
    Conditional(Vec<Branch>),
    /// References alone, such as `$(eval …)`.
    Expand(String),
}

#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub operator: Operator,
    pub value: String,
    pub is_export: bool,
    pub is_override: bool,
}

pub struct Header {
    pub targets: String,
    /// The middle part of a static pattern rule.
    pub pattern: Option<String>,
    pub prerequisites: String,
    pub order_only: String,
    pub is_double_colon: bool,
}

pub struct Branch {
    pub test: Test,
    pub is_negated: bool,
    pub body: Vec<Line>,
}

pub enum Test {
    Defined(String),
    Equal(String, String),
    Else,
}

pub enum Piece<'t> {
    Text(&'t str),
    /// What is between the brackets of `$(…)`, or the letter of `$@`.
    Reference(&'t str),
}

pub fn parse(text: &str) -> Makefile {
    let parsed = tree::Makefile::parse_with_variant(text, GNU);
    let lowering = Lowering { text, breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect() };
    let mut lines = Vec::new();
    // The crate's own tree can be edited, which makes a long list of prerequisites quadratic.
    let root = tree::Makefile::cast(SyntaxNode::new_root(parsed.green().clone()));
    root.iter().flat_map(tree::Makefile::items).for_each(|item| lowering.item(item, &mut lines));
    Makefile { lines, error: parsed.errors().first().map(|error| error.line) }
}

pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    tree::split_references(text, GNU).into_iter().map(|part| match part {
        TextPart::Literal(range) => Piece::Text(&text[range]),
        TextPart::Reference { range, .. } => {
            let name = &text[range][1..];
            let inner =
                name.strip_prefix(['(', '{']).and_then(|name| name.strip_suffix([')', '}']));
            Piece::Reference(inner.unwrap_or(name))
        }
        _ => Piece::Text("$"),
    })
}

/// Splits at the first `most - 1` separators that are outside brackets.
pub fn split_outer(text: &str, separator: char, most: usize) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_outer_separator = |c: char| {
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && depth == 0
    };
    text.splitn(most, is_outer_separator).collect()
}

struct Lowering<'t> {
    text: &'t str,
    /// Where each line ends.
    breaks: Vec<usize>,
}

impl Lowering<'_> {
    /// A plain line is taken from the text, which saves a third of the time to read a makefile.
    fn recipe(&self, recipe: &tree::Recipe, range: TextRange) -> String {
        let written = self.text[range].trim_end_matches('\n').strip_prefix('\t');
        written
            .filter(|line| !line.contains(['\n', '\r']))
            .map_or_else(|| recipe.shell_text(), str::to_owned)
    }

    fn line(&self, range: TextRange, statement: Statement) -> Line {
        let number = self.breaks.partition_point(|end| *end < usize::from(range.start())) + 1;
        Line { number, statement }
    }

    fn body(&self, items: impl Iterator<Item = ConditionalItem>, lines: &mut Vec<Line>) {
        for item in items {
            match item {
                ConditionalItem::Item(item) => self.item(item, lines),
                ConditionalItem::Recipe(recipe) => self.item(MakefileItem::Recipe(recipe), lines),
                _ => {}
            }
        }
    }

    fn item(&self, item: MakefileItem, lines: &mut Vec<Line>) {
        let statement = match &item {
            MakefileItem::Rule(written) => rule(written),
            MakefileItem::Recipe(recipe) => {
                Statement::Recipe(self.recipe(recipe, item.text_range()))
            }
            MakefileItem::Variable(written) => variable(written),
            MakefileItem::Include(include) => Statement::Include {
                names: include.path_for(GNU).unwrap_or_default(),
                is_optional: include.is_optional(),
            },
            MakefileItem::Conditional(conditional) => Statement::Conditional(
                conditional.branches().map(|branch| self.branch(&branch)).collect(),
            ),
            MakefileItem::ExpressionStatement(line) => Statement::Expand(line.expression()),
            _ => return,
        };
        lines.push(self.line(item.text_range(), statement));
        if let MakefileItem::Rule(rule) = item {
            self.body(rule.body_items(), lines);
        }
    }

    fn branch(&self, branch: &tree::ConditionalBranch) -> Branch {
        let test = match (branch.ifeq_args_for(GNU), branch.condition_for(GNU)) {
            (Some((left, right)), _) => Test::Equal(left, right),
            (None, Some(name)) => Test::Defined(name),
            (None, None) => Test::Else,
        };
        let kind = branch.conditional_kind();
        let is_negated = matches!(kind, Some(ConditionalKind::Ifndef | ConditionalKind::Ifneq));
        let mut body = Vec::new();
        self.body(branch.items(), &mut body);
        Branch { test, is_negated, body }
    }
}

fn joined(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn rule(rule: &tree::Rule) -> Statement {
    let targets = joined(rule.targets_for(GNU));
    match rule.scoped_assignment().as_ref().and_then(assignment) {
        Some(assignment) => Statement::AssignFor(targets, assignment),
        None => Statement::Rule(Header {
            targets,
            pattern: rule.static_pattern_for(GNU),
            prerequisites: joined(rule.prerequisites_for(GNU)),
            order_only: joined(rule.order_only_prerequisites_for(GNU)),
            is_double_colon: rule.is_double_colon(),
        }),
    }
}

fn variable(written: &tree::VariableDefinition) -> Statement {
    match assignment(written) {
        _ if written.is_undefine() => Statement::Undefine(joined(written.names())),
        Some(assignment) => Statement::Assign(assignment),
        None => Statement::Export { names: joined(written.names()), is_on: written.is_export() },
    }
}

fn assignment(written: &tree::VariableDefinition) -> Option<Assignment> {
    let implied = written.is_define().then_some(Operator::Recursive);
    let value = written.value_for(GNU).unwrap_or_default();
    Some(Assignment {
        name: written.name()?,
        operator: written.assignment_operator_kind().or(implied)?,
        value: value.strip_suffix('\n').unwrap_or(&value).to_owned(),
        is_export: written.export_state() == Some(ExportState::Export),
        is_override: written.is_override(),
    })
}
