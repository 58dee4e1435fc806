//! Lowers the statements of JavaScript and TypeScript, as Oxc's parser gives them.

mod definition;
mod expression;
mod module;
mod target;

use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::Lowering;
use super::tree::{Item, Loop, Loss, Name, Node, Offset, Operator, Step, Target, Try};

/// So many statements with a mistake are left out, one at a time, to read the rest.
const MAX_REPAIRS: usize = 4;
/// The variable that holds the subject of a `switch`. No JavaScript name has a space.
const SUBJECT: &str = "switch subject";

#[derive(Default)]
struct Javascript {
    depth: usize,
    /// The names that the current function declares with `var`.
    hoisted: Vec<Name>,
}

impl Lowering for Javascript {
    fn depth(&mut self) -> &mut usize {
        &mut self.depth
    }
}

pub fn parse(code: &str) -> Node {
    let mut mistake = match parse_whole(code) {
        Ok(program) => return program,
        Err(at) => at,
    };
    let (lost, mut code) = (Node::Lost(Loss::Syntax, mistake as Offset), code.to_owned());
    for _ in 0..MAX_REPAIRS {
        blank_statement(&mut code, mistake);
        match parse_whole(&code) {
            Ok(program) => return Node::Sequence(vec![lost, program]),
            Err(at) => mistake = at,
        }
    }
    lost
}

/// The program, or the place of the mistake. TypeScript is tried first, as it nearly holds the rest.
fn parse_whole(code: &str) -> Result<Node, usize> {
    let options = ParseOptions {
        allow_return_outside_function: true,
        preserve_parens: false,
        ..ParseOptions::default()
    };
    let mut furthest = 0;
    for grammar in [SourceType::ts(), SourceType::tsx(), SourceType::jsx()] {
        let allocator = Allocator::default();
        let parser = Parser::new(&allocator, code, grammar.with_unambiguous(true));
        let parsed = parser.with_options(options).parse();
        // Lesser errors, such as a modifier that is out of place, leave the tree whole.
        if !parsed.panicked {
            return Ok(Javascript::default().body(&parsed.program.body));
        }
        let label = parsed.diagnostics.last().and_then(|error| error.labels.first());
        furthest = furthest.max(label.map_or(0, |label| label.offset() as usize));
    }
    Err(furthest)
}

/// Puts spaces in place of the statement at `at`, so that every other keeps its offset.
fn blank_statement(code: &mut String, at: usize) {
    let at = code.floor_char_boundary(at.min(code.trim_end().len().saturating_sub(1)));
    let start = code[..at].rfind([';', '\n']).map_or(0, |end| end + 1);
    let end = code[at..].find([';', '\n']).map_or(code.len(), |length| at + length);
    code.replace_range(start..end, &" ".repeat(end - start));
}

fn start(syntax: &impl GetSpan) -> Offset {
    syntax.span().start
}

fn label_of(label: Option<&ast::LabelIdentifier<'_>>) -> Option<Name> {
    label.map(|label| label.name.as_str().into())
}

fn ends_in_jump(statements: &[Statement<'_>]) -> bool {
    match statements.last() {
        Some(Statement::BlockStatement(block)) => ends_in_jump(&block.body),
        Some(
            Statement::BreakStatement(_)
            | Statement::ContinueStatement(_)
            | Statement::ReturnStatement(_)
            | Statement::ThrowStatement(_),
        ) => true,
        _ => false,
    }
}

impl Javascript {
    /// The body of a program or a function, where its `var`s are declared.
    fn body(&mut self, statements: &[Statement<'_>]) -> Node {
        let outer = std::mem::take(&mut self.hoisted);
        let body = self.statements(statements);
        let hoisted = std::mem::replace(&mut self.hoisted, outer);
        Node::Sequence(hoisted.into_iter().map(Node::Hoist).chain([body]).collect())
    }

    fn statements(&mut self, statements: &[Statement<'_>]) -> Node {
        let mut ordered: Vec<_> = statements.iter().collect();
        ordered.sort_by_key(|statement| module::turn(statement));
        Node::Sequence(ordered.into_iter().map(|statement| self.statement(statement)).collect())
    }

    fn block(&mut self, statements: &[Statement<'_>]) -> Node {
        let body = self.statements(statements);
        let declares = statements.iter().any(Statement::is_declaration);
        if declares { Node::Scope(body.into()) } else { body }
    }

    fn statement(&mut self, statement: &Statement<'_>) -> Node {
        self.nested(start(statement), |this| this.labelled(statement, None))
    }

    fn labelled(&mut self, statement: &Statement<'_>, label: Option<Name>) -> Node {
        let head = Loop { label, ..Loop::default() };
        match statement {
            Statement::ExpressionStatement(it) => self.expression(&it.expression),
            Statement::BlockStatement(it) => self.block(&it.body),
            Statement::IfStatement(it) => self.if_statement(it),
            Statement::SwitchStatement(it) => self.switch_statement(it),
            Statement::WhileStatement(it) => {
                let (condition, body) = (self.expression(&it.test), self.statement(&it.body));
                Node::breakable(Loop { condition, body, ..head })
            }
            Statement::DoWhileStatement(it) => {
                let (body, step) = (self.statement(&it.body), self.expression(&it.test));
                Node::breakable(Loop { body, step, ..head })
            }
            Statement::ForStatement(it) => self.for_statement(it, head),
            Statement::ForOfStatement(it) => {
                let items = self.expression(&it.right);
                self.for_each(&it.left, items, &it.body, head)
            }
            Statement::ForInStatement(it) => {
                let object = vec![Item::Value(self.expression(&it.right))];
                let keys = Node::variable("Object").member("keys");
                self.for_each(
                    &it.left,
                    keys.then(Step::Call(object, it.span.start)),
                    &it.body,
                    head,
                )
            }
            Statement::LabeledStatement(it) => {
                let label = label_of(Some(&it.label));
                let body =
                    self.nested(it.span.start, |this| this.labelled(&it.body, label.clone()));
                Node::Breakable(label, body.into())
            }
            Statement::BreakStatement(it) => Node::Break(label_of(it.label.as_ref())),
            Statement::ContinueStatement(it) => Node::Continue(label_of(it.label.as_ref())),
            Statement::ReturnStatement(it) => {
                Node::Return(self.optional(it.argument.as_ref()).into())
            }
            Statement::ThrowStatement(it) => Node::Throw(self.expression(&it.argument).into()),
            Statement::TryStatement(it) => self.try_statement(it),
            Statement::WithStatement(it) => {
                let opened = Node::ImportAll(self.expression(&it.object).into());
                Node::Scope(Node::Sequence(vec![opened, self.statement(&it.body)]).into())
            }
            Statement::EmptyStatement(_) | Statement::DebuggerStatement(_) => Node::Nothing,
            ast::match_declaration!(Statement) => self.declaration(statement.to_declaration()),
            ast::match_module_declaration!(Statement) => {
                self.module_declaration(statement.to_module_declaration())
            }
        }
    }

    fn if_statement(&mut self, mut statement: &ast::IfStatement<'_>) -> Node {
        let mut arms = Vec::new();
        loop {
            arms.push((self.expression(&statement.test), self.statement(&statement.consequent)));
            match &statement.alternate {
                Some(Statement::IfStatement(next)) => statement = next,
                Some(otherwise) => return Node::If(arms, self.statement(otherwise).into()),
                None => return Node::If(arms, Box::default()),
            }
        }
    }

    fn switch_statement(&mut self, statement: &ast::SwitchStatement<'_>) -> Node {
        let mut nodes = vec![Node::declare(SUBJECT, self.expression(&statement.discriminant))];
        // A case that follows one without a jump may also be entered from above.
        let mut falls_in = false;
        let mut entries: Option<Node> = None;
        for case in &statement.cases {
            let matches = match &case.test {
                Some(test) => {
                    Node::variable(SUBJECT).operator(Operator::Equal, self.expression(test))
                }
                None => Node::Plain(Vec::new()),
            };
            let matches = match entries.take() {
                Some(earlier) => earlier.operator(Operator::Or, matches),
                None => matches,
            };
            if case.consequent.is_empty() {
                entries = Some(matches);
                continue;
            }
            let condition = if falls_in { Node::Plain(vec![matches]) } else { matches };
            nodes.push(Node::when(condition, self.statements(&case.consequent)));
            falls_in = !ends_in_jump(&case.consequent);
        }
        nodes.extend(entries);
        Node::Breakable(None, Node::Scope(Node::Sequence(nodes).into()).into())
    }

    fn for_statement(&mut self, statement: &ast::ForStatement<'_>, head: Loop) -> Node {
        let first = match &statement.init {
            Some(ast::ForStatementInit::VariableDeclaration(it)) => self.variables(it),
            other => self.optional(other.as_ref().and_then(|it| it.as_expression())),
        };
        let looped = Node::breakable(Loop {
            condition: self.optional(statement.test.as_ref()),
            body: self.statement(&statement.body),
            step: self.optional(statement.update.as_ref()),
            ..head
        });
        Node::Scope(Node::Sequence(vec![first, looped]).into())
    }

    /// Each pass has variables of its own, which a closure keeps.
    fn for_each(
        &mut self,
        left: &ast::ForStatementLeft<'_>,
        items: Node,
        body: &Statement<'_>,
        head: Loop,
    ) -> Node {
        const ITEM: &str = "loop item";
        let target = match left {
            ast::ForStatementLeft::VariableDeclaration(it) => match it.declarations.first() {
                Some(declarator) => self.binding(&declarator.id, it.kind.is_var()),
                None => Node::Nothing.into(),
            },
            other => self.target(other.to_assignment_target()),
        };
        let pass = vec![Node::assign(target, Node::variable(ITEM)), self.statement(body)];
        let body = Node::Scope(Node::Sequence(pass).into());
        Node::breakable(Loop { each: Some((Target::Local(ITEM.into()), items)), body, ..head })
    }

    fn try_statement(&mut self, statement: &ast::TryStatement<'_>) -> Node {
        const ERROR: &str = "caught error";
        let body = self.block(&statement.block.body);
        let handlers = statement.handler.iter().map(|handler| {
            let target = handler.param.as_ref().map(|it| self.binding(&it.pattern, false));
            let caught =
                Node::assign(target.unwrap_or(Node::Nothing.into()), Node::variable(ERROR));
            let body = Node::Sequence(vec![caught, self.statements(&handler.body.body)]);
            (Target::Local(ERROR.into()), Node::Scope(body.into()))
        });
        let handlers = handlers.collect();
        let finally = statement.finalizer.as_ref().map(|block| self.block(&block.body));
        Node::Try(Try { body, handlers, finally }.into())
    }
}
