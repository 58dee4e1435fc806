//! Lowers Python's statements, as Ruff's parser gives them.

mod definition;
mod expression;

use ruff_python_ast::{self as ast, Expr, Pattern, PySourceType, Stmt};
use ruff_text_size::Ranged;

use super::Lowering;
use super::tree::{Item, Loop, Loss, Name, Node, Offset, Operator, Step, Target, Try};

/// The variable that holds the subject of a `match`. No Python name has a space.
const SUBJECT: &str = "match subject";
/// Context managers that end an exception.
const SUPPRESSORS: [&str; 3] = ["suppress", "raises", "assertRaises"];

#[derive(Default)]
struct Python {
    depth: usize,
    scope: Scope,
}

/// What is known of the function or class that is being lowered.
#[derive(Default)]
struct Scope {
    /// The names that are declared `global` or `nonlocal`.
    outer_names: Vec<Name>,
    is_class: bool,
    is_comprehension: bool,
    yields: bool,
}

impl Lowering for Python {
    fn depth(&mut self) -> &mut usize {
        &mut self.depth
    }
}

pub fn parse(code: &str) -> Node {
    let parsed = ruff_python_parser::parse_unchecked_source(code, PySourceType::Python);
    let program = Python::default().block(parsed.suite());
    match parsed.errors().first() {
        Some(error) => Node::Sequence(vec![Node::Lost(Loss::Syntax, start(error)), program]),
        None => program,
    }
}

fn start(syntax: &impl Ranged) -> Offset {
    syntax.start().into()
}

impl Python {
    fn block(&mut self, body: &[Stmt]) -> Node {
        let lower = |statement| self.nested(start(statement), |this| this.statement(statement));
        Node::Sequence(body.iter().map(lower).collect())
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        match statement {
            Stmt::Expr(it) => self.expression(&it.value),
            Stmt::FunctionDef(it) => self.function_definition(it),
            Stmt::ClassDef(it) => self.class_definition(it),
            Stmt::Return(it) => Node::Return(self.optional(it.value.as_deref()).into()),
            Stmt::Assign(it) => self.assignment(&it.targets, &it.value),
            Stmt::AugAssign(it) => Node::Update(
                self.target(&it.target).into(),
                expression::operator(it.op),
                self.expression(&it.value).into(),
            ),
            Stmt::AnnAssign(it) => match &it.value {
                Some(value) => Node::assign(self.target(&it.target), self.expression(value)),
                // A field of a data class.
                None if self.scope.is_class => {
                    Node::assign(self.target(&it.target), Node::Unknown(Vec::new()))
                }
                None => Node::Nothing,
            },
            Stmt::Delete(it) => Node::Sequence(it.targets.iter().map(|it| self.del(it)).collect()),
            Stmt::If(it) => self.if_statement(it),
            Stmt::For(it) => {
                let each = Some((self.target(&it.target), self.expression(&it.iter)));
                self.looped(Loop { each, ..Loop::default() }, &it.body, &it.orelse)
            }
            Stmt::While(it) => {
                let condition = self.expression(&it.test);
                self.looped(Loop { condition, ..Loop::default() }, &it.body, &it.orelse)
            }
            Stmt::Break(_) => Node::Break(None),
            Stmt::Continue(_) => Node::Continue(None),
            Stmt::With(it) => self.with_statement(it),
            Stmt::Match(it) => self.match_statement(it),
            Stmt::Try(it) => self.try_statement(it),
            Stmt::Raise(it) => Node::Sequence(vec![
                self.optional(it.cause.as_deref()),
                Node::Throw(self.optional(it.exc.as_deref()).into()),
            ]),
            Stmt::Assert(it) => Node::Sequence(vec![
                self.expression(&it.test),
                Node::maybe(Node::Throw(self.optional(it.msg.as_deref()).into())),
            ]),
            Stmt::Import(it) => Node::Sequence(it.names.iter().map(|it| self.import(it)).collect()),
            Stmt::ImportFrom(it) => self.import_from(it),
            Stmt::Global(ast::StmtGlobal { names, .. })
            | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                self.scope.outer_names.extend(names.iter().map(|name| name.as_str().into()));
                Node::Nothing
            }
            Stmt::Pass(_) | Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => Node::Nothing,
        }
    }

    fn name_target(&self, name: &str) -> Target {
        let name = Name::from(name);
        if self.scope.outer_names.contains(&name) {
            Target::Variable(name)
        } else {
            Target::Local(name)
        }
    }

    fn target(&mut self, target: &Expr) -> Target {
        self.nested(start(target), |this| match target {
            Expr::Name(it) => this.name_target(&it.id),
            Expr::Attribute(it) => Target::Member(this.expression(&it.value), Node::text(&it.attr)),
            Expr::Subscript(it) => {
                Target::Member(this.expression(&it.value), this.expression(&it.slice))
            }
            Expr::Starred(it) => Target::Rest(this.target(&it.value).into()),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                Target::List(elts.iter().map(|item| this.target(item)).collect())
            }
            other => this.expression(other).into(),
        })
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Node {
        const VALUE: &str = "assigned value";
        let value = self.expression(value);
        if let [target] = targets {
            return Node::assign(self.target(target), value);
        }
        let each = targets.iter().map(|it| Node::assign(self.target(it), Node::variable(VALUE)));
        Node::Sequence([Node::declare(VALUE, value)].into_iter().chain(each).collect())
    }

    /// `del a[k]` is `a.pop(k)`.
    fn del(&mut self, target: &Expr) -> Node {
        let Expr::Subscript(it) = target else { return self.expression(target) };
        let key = vec![Item::Value(self.expression(&it.slice))];
        self.expression(&it.value).member("pop").then(Step::Call(key, start(it)))
    }

    fn if_statement(&mut self, statement: &ast::StmtIf) -> Node {
        let mut arms = vec![(self.expression(&statement.test), self.block(&statement.body))];
        let mut otherwise = Node::Nothing;
        for clause in &statement.elif_else_clauses {
            match &clause.test {
                Some(test) => arms.push((self.expression(test), self.block(&clause.body))),
                None => otherwise = self.block(&clause.body),
            }
        }
        Node::If(arms, otherwise.into())
    }

    fn looped(&mut self, head: Loop, body: &[Stmt], otherwise: &[Stmt]) -> Node {
        let looped = Node::breakable(Loop { body: self.block(body), ..head });
        if otherwise.is_empty() {
            return looped;
        }
        Node::Sequence(vec![looped, Node::maybe(self.block(otherwise))])
    }

    fn with_statement(&mut self, statement: &ast::StmtWith) -> Node {
        let (mut nodes, mut suppresses) = (Vec::new(), false);
        for item in &statement.items {
            suppresses |= item.context_expr.as_call_expr().is_some_and(|call| {
                expression::last_name(&call.func).is_some_and(|name| SUPPRESSORS.contains(&name))
            });
            let manager = self.expression(&item.context_expr);
            let target = item.optional_vars.as_deref().map(|target| self.target(target));
            nodes.push(Node::assign(
                target.unwrap_or(Node::Nothing.into()),
                manager.then(Step::Enter),
            ));
        }
        let body = self.block(&statement.body);
        nodes.push(if suppresses {
            let handlers = vec![(Node::Nothing.into(), Node::Nothing)];
            Node::Try(Try { body, handlers, finally: None }.into())
        } else {
            body
        });
        Node::Sequence(nodes)
    }

    fn try_statement(&mut self, statement: &ast::StmtTry) -> Node {
        let body = Node::Sequence(vec![self.block(&statement.body), self.block(&statement.orelse)]);
        let handlers = statement.handlers.iter().map(|ast::ExceptHandler::ExceptHandler(it)| {
            let target = it.name.as_ref().map(|name| self.name_target(name));
            let body = vec![self.optional(it.type_.as_deref()), self.block(&it.body)];
            (target.unwrap_or(Node::Nothing.into()), Node::Sequence(body))
        });
        let handlers = handlers.collect();
        let finally = (!statement.finalbody.is_empty()).then(|| self.block(&statement.finalbody));
        Node::Try(Try { body, handlers, finally }.into())
    }

    fn match_statement(&mut self, statement: &ast::StmtMatch) -> Node {
        let subject = Node::declare(SUBJECT, self.expression(&statement.subject));
        let arms = statement.cases.iter().map(|case| {
            let matches = match &case.pattern {
                Pattern::MatchValue(it) => {
                    Node::variable(SUBJECT).operator(Operator::Equal, self.expression(&it.value))
                }
                pattern => {
                    Node::Plain(vec![Node::assign(self.pattern(pattern), Node::variable(SUBJECT))])
                }
            };
            let condition = match &case.guard {
                Some(guard) => matches.operator(Operator::And, self.expression(guard)),
                None => matches,
            };
            (condition, self.block(&case.body))
        });
        Node::Sequence(vec![subject, Node::If(arms.collect(), Box::default())])
    }

    /// Where a pattern puts the parts of its subject.
    fn pattern(&mut self, pattern: &Pattern) -> Target {
        self.nested(start(pattern), |this| match pattern {
            Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. }) => {
                this.name_target(name)
            }
            Pattern::MatchStar(it) => {
                let name = it.name.as_ref().map_or("_", |name| name.as_str());
                Target::Rest(this.name_target(name).into())
            }
            Pattern::MatchSequence(it) => {
                Target::List(it.patterns.iter().map(|item| this.pattern(item)).collect())
            }
            Pattern::MatchMapping(it) => {
                let fields = it.keys.iter().zip(&it.patterns);
                Target::Map(fields.map(|(k, v)| (this.expression(k), this.pattern(v))).collect())
            }
            Pattern::MatchClass(it) => {
                let fields = it.arguments.keywords.iter();
                let field =
                    |it: &ast::PatternKeyword| (Node::text(&it.attr), this.pattern(&it.pattern));
                Target::Map(fields.map(field).collect())
            }
            _ => Node::Nothing.into(),
        })
    }

    fn import(&self, alias: &ast::Alias) -> Node {
        let module = |name: &str| Node::Import(name.into(), start(alias));
        match (&alias.asname, alias.name.split_once('.')) {
            (Some(name), _) => Node::assign(self.name_target(name), module(&alias.name)),
            (None, None) => Node::assign(self.name_target(&alias.name), module(&alias.name)),
            (None, Some((package, _))) => Node::Sequence(vec![
                module(&alias.name),
                Node::assign(self.name_target(package), module(package)),
            ]),
        }
    }

    fn import_from(&self, statement: &ast::StmtImportFrom) -> Node {
        let path = statement.module.as_ref().map_or("", |module| module.as_str());
        let module =
            Node::Import((".".repeat(statement.level as usize) + path).into(), start(statement));
        if statement.names.iter().any(|alias| alias.name.as_str() == "*") {
            return Node::ImportAll(module.into());
        }
        let names = statement.names.iter().map(|alias| {
            (
                Node::text(&alias.name),
                self.name_target(alias.asname.as_ref().unwrap_or(&alias.name)),
            )
        });
        Node::assign(Target::Map(names.collect()), module)
    }
}
