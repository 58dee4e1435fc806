//! The walk over the tree.

use super::Evaluator;
use super::arguments::Arguments;
use super::control::Jump;
use super::heap::RecordKind;
use super::member::qualified;
use super::value::{RecordId, Value};
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::library::Role;
use crate::syntax::code::tree::{Item, Loss, Node, Step};
use crate::trace::{Context, Gap, Limited, Origin};
use crate::value::{self, TextBuf};

/// What a node of the tree costs.
const NODE_WORK: usize = 32;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn evaluate(&mut self, node: &Node) -> Limited<Value> {
        self.trace.spend(NODE_WORK)?;
        match node {
            Node::Nothing => Ok(Value::Nothing),
            Node::Boolean(truth) => Ok(Value::Boolean(*truth)),
            Node::Number(number) => Ok(Value::Number(*number)),
            Node::Text(text) => {
                self.trace.spend(text.len()).map(|()| self.code.restore(text).into())
            }
            Node::Template(pieces) => {
                self.evaluate_all(pieces).and_then(|pieces| self.joined(&pieces, ""))
            }
            Node::List(items) => self.list(items),
            Node::Map(items) => self.map(items),
            Node::Variable(name) => self.variable(name),
            Node::Super => Ok(self.inherited()),
            Node::Locals => Ok(Value::Record(self.scope)),
            Node::Function(function) => self.closure(function),
            Node::Class { bases, body } => self.class(bases, body),
            Node::Import(name, at) => {
                self.at = *at;
                self.import(&self.code.restore(name))
            }
            Node::ImportAll(module) => self.import_all(module),
            Node::Chain(first, steps) => self.chain(first, steps),
            Node::Unknown(parts) => {
                self.evaluate_all(parts).and_then(|parts| self.made_from(&parts))
            }
            Node::Plain(parts) => self.evaluate_all(parts).map(|_| Value::plain()),
            Node::Command(code, at) => {
                let code = self.evaluate(code)?;
                self.at = *at;
                self.with_each(code.options(), |this, code| {
                    this.run(std::slice::from_ref(code), &Arguments::default(), true)
                })
            }
            Node::Hoist(name) => {
                if !self.heap.has_field(self.scope, name) {
                    self.heap.set_field(self.scope, name, Value::Nothing);
                }
                Ok(Value::Nothing)
            }
            Node::Assign(target, value) => {
                let value = self.evaluate(value)?;
                self.assign(target, value.clone()).map(|()| value)
            }
            Node::Update(target, operator, value) => self.update(target, *operator, value),
            Node::Sequence(nodes) => self.sequence(nodes),
            Node::Scope(body) => {
                let scope = self.heap.new_record(RecordKind::Scope, Some(self.scope));
                self.in_scope(scope, |this| this.evaluate(body))
            }
            Node::If(arms, otherwise) => self.conditional(arms, otherwise),
            Node::Loop(looped) => self.looped(looped),
            Node::Breakable(label, body) => {
                self.landing(Jump::Break(label.clone()), |this| this.evaluate(body))
            }
            Node::Break(label) => self.jump(&Jump::Break(label.clone()), Value::Nothing),
            Node::Continue(label) => self.jump(&Jump::Continue(label.clone()), Value::Nothing),
            Node::Return(value) => {
                self.evaluate(value).and_then(|value| self.jump(&Jump::Return, value))
            }
            Node::Try(block) => self.attempt(block),
            Node::Throw(value) => self.evaluate(value).and_then(|value| self.throw(value)),
            Node::Collect(body) => self.collect(|this| this.evaluate(body)),
            Node::Yield(item) => self.yield_item(item),
            Node::Lost(loss, at) => {
                self.at = *at;
                self.lost(*loss).map(|()| Value::unknown())
            }
        }
    }

    pub(super) fn evaluate_all(&mut self, nodes: &[Node]) -> Limited<Vec<Value>> {
        nodes.iter().map(|node| self.evaluate(node)).collect()
    }

    fn sequence(&mut self, nodes: &[Node]) -> Limited<Value> {
        let mut last = Value::Nothing;
        for node in nodes {
            if self.control.has_jumped {
                break;
            }
            last = self.evaluate(node)?;
        }
        Ok(last)
    }

    fn chain(&mut self, first: &Node, mut steps: &[Step]) -> Limited<Value> {
        let mut value = match (first, steps) {
            // Where naming a function calls it, this keeps it from being called twice.
            (Node::Variable(name), [Step::Call(..), ..]) => self.named(name)?,
            _ => self.evaluate(first)?,
        };
        while let [step, later @ ..] = steps {
            self.trace.spend(NODE_WORK + value.weight())?;
            steps = later;
            let defined = self.defined(&value).filter(|_| self.needs_object(step));
            let may_be_skipped = defined.is_some();
            value = defined.unwrap_or(value);
            value = match (step, later) {
                (Step::Member(name), [Step::Call(items, at), after @ ..]) => {
                    steps = after;
                    let arguments = self.arguments(items)?;
                    self.at = *at;
                    self.with_each(value.options(), |this, owner| {
                        this.call_method(owner, name, &arguments)
                    })?
                }
                (Step::Member(name), _) => self.attribute(&value, name)?.or_unknown(),
                (Step::Index(key), _) => {
                    let key = self.evaluate(key)?;
                    self.index(&value, &key)?.or_unknown()
                }
                (Step::Slice(bounds), _) => {
                    let operands = [vec![value], self.evaluate_all(&bounds[..])?].concat();
                    self.combined(&operands, |this, operands| this.slice(operands))?
                }
                (Step::Call(items, at) | Step::New(items, at), _) => {
                    let arguments = self.arguments(items)?;
                    self.at = *at;
                    match step {
                        Step::New(..) => self.construct(&value, &arguments)?,
                        _ => self.call(&value, &arguments)?,
                    }
                }
                (Step::Decorate(decorator), _) => self.decorate(value, decorator)?,
                (Step::Enter, _) => self.enter_context(&value)?,
                (Step::Operator(operator, right), _) => self.operate(*operator, value, right)?,
                (Step::Not, _) => value.truth().map(|truth| !truth).into(),
            };
            // As by `?.`.
            if may_be_skipped {
                value = value.or(Value::Nothing);
            }
        }
        Ok(value)
    }

    fn needs_object(&self, step: &Step) -> bool {
        match step {
            // A promise is known only by its value.
            Step::Member(name) => {
                let known = self.library.function(&qualified("Any", name));
                known.is_none_or(|known| known.role != Role::Then)
            }
            Step::Operator(..) | Step::Not => false,
            _ => true,
        }
    }

    fn list(&mut self, items: &[Item]) -> Limited<Value> {
        let items = self.arguments(items)?.positional;
        Ok(self.heap.list(items))
    }

    fn map(&mut self, items: &[Item]) -> Limited<Value> {
        let fields = self.arguments(items)?;
        let map = self.heap.new_record(RecordKind::Map, None);
        self.fill(map, &fields);
        Ok(Value::Record(map))
    }

    /// The list of what `walk` yields.
    pub(super) fn collect(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<Value>,
    ) -> Limited<Value> {
        let list = self.heap.new_record(RecordKind::List, None);
        let outer = self.control.collecting.replace(list);
        let result = walk(self);
        self.control.collecting = outer;
        result.map(|_| Value::Record(list))
    }

    fn yield_item(&mut self, item: &Item) -> Limited<Value> {
        let items = self.arguments(std::slice::from_ref(item))?.positional;
        if let Some(list) = self.control.collecting {
            self.extend(list, items);
        }
        Ok(Value::unknown())
    }

    pub(super) fn extend(&mut self, list: RecordId, items: impl IntoIterator<Item = Value>) {
        items.into_iter().for_each(|item| self.heap.insert(list, None, item));
    }

    fn lost(&mut self, loss: Loss) -> Limited<()> {
        let (kind, why) = match loss {
            Loss::Syntax => (OpaqueKind::Syntax, "it can't be parsed"),
            Loss::Nesting => (OpaqueKind::Code, "it is nested too deep"),
            Loss::Length => (OpaqueKind::Code, "it is too long"),
        };
        self.trace.note(Gap::Unread { what: self.code.line_at(self.at), why });
        self.opaque_here(kind)
    }

    pub(super) fn opaque_here(&mut self, kind: OpaqueKind) -> Limited<()> {
        let (line, origin) = (self.code.line_at(self.at), self.origin());
        self.trace.spend(line.len())?;
        self.trace.opaque(kind, &line, &origin)
    }

    pub(super) fn context_here(&self) -> Context<'a> {
        Context { source: self.code.source_at(self.at), ..self.context.clone() }
    }

    pub(super) fn origin(&self) -> Origin<'a> {
        self.trace.origin(&self.environment, &self.context_here())
    }

    /// An origin with a place of its own in the flow of data.
    pub(super) fn source(&mut self) -> (value::Node, Origin<'a>) {
        let node = self.trace.flows_mut().add(None);
        (node, self.origin().at_node(node))
    }

    /// A value as text. It has one option.
    pub(super) fn text(&mut self, value: &Value) -> Limited<TextBuf> {
        let is_python = self.dialect == crate::syntax::code::Dialect::Python;
        Ok(match value {
            Value::Text(text) | Value::Object(_, text) => (**text).clone(),
            Value::Number(number) => number.to_string().into(),
            Value::Boolean(truth) if is_python => if *truth { "True" } else { "False" }.into(),
            Value::Boolean(truth) => truth.to_string().into(),
            Value::Nothing if self.dialect.has_bare_calls() => TextBuf::new(),
            Value::Nothing if !is_python => "undefined".into(),
            Value::Nothing => value::Unknown::NAME.into(),
            Value::Name(name) => {
                self.trace.unknowns().labelled(value::Kind::Any, &format!("<{name}>"))
            }
            _ => self
                .made_from(std::slice::from_ref(value))?
                .as_text()
                .unwrap_or_default()
                .to_owned(),
        })
    }
}
