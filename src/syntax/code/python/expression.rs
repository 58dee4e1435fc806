//! Lowers Python's expressions.

use ruff_python_ast::{self as ast, CmpOp, Expr, InterpolatedStringElement, UnaryOp};

use super::definition::member_name;
use super::{Python, start};
use crate::syntax::code::Lowering;
use crate::syntax::code::tree::{Item, Loop, Node, Operator, Step, Target};

pub fn operator(operator: ast::Operator) -> Operator {
    match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::Mod => Operator::Remainder,
        _ => Operator::Other,
    }
}

/// `b`, of `b` or `a.b`.
pub fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(it) => Some(&it.id),
        Expr::Attribute(it) => Some(&it.attr),
        _ => None,
    }
}

impl Python {
    pub(super) fn expression(&mut self, expression: &Expr) -> Node {
        self.nested(start(expression), |this| this.chain(expression))
    }

    pub(super) fn optional(&mut self, expression: Option<&Expr>) -> Node {
        expression.map_or(Node::Nothing, |expression| self.expression(expression))
    }

    /// What adds a step to a chain doesn't count as nesting.
    fn chain(&mut self, expression: &Expr) -> Node {
        match expression {
            Expr::Attribute(it) => self.chain(&it.value).member(member_name(&it.attr)),
            Expr::Subscript(it) => self.chain(&it.value).then(self.subscript(&it.slice)),
            Expr::Call(it) if it.func.as_name_expr().is_some_and(|it| it.id == "super") => {
                Node::Super
            }
            Expr::Call(it) => self.chain(&it.func).then(self.call(it)),
            Expr::BinOp(it) => {
                self.chain(&it.left).operator(operator(it.op), self.expression(&it.right))
            }
            _ => self.operand(expression),
        }
    }

    // Kept out of `chain`, whose frame is on the stack once for each step.
    #[inline(never)]
    fn operand(&mut self, expression: &Expr) -> Node {
        match expression {
            Expr::Name(it) => Node::variable(&it.id),
            Expr::StringLiteral(it) => Node::text(it.value.to_str()),
            Expr::BytesLiteral(it) => {
                Node::text(&String::from_utf8_lossy(&it.value.bytes().collect::<Vec<_>>()))
            }
            Expr::FString(it) => self.formatted(it),
            Expr::TString(it) => {
                Node::Unknown(it.value.elements().map(|it| self.interpolated(it)).collect())
            }
            Expr::NumberLiteral(it) => {
                let number = it.value.as_int().and_then(ast::Int::as_i64);
                number.map_or(Node::Plain(Vec::new()), Node::Number)
            }
            Expr::BooleanLiteral(it) => Node::Boolean(it.value),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => Node::List(self.items(elts)),
            Expr::Dict(it) => {
                let fields = it.iter().map(|field| match &field.key {
                    Some(key) => Item::Named(self.expression(key), self.expression(&field.value)),
                    None => Item::SpreadNamed(self.expression(&field.value)),
                });
                Node::Map(fields.collect())
            }
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(generators, &|this| this.expression(elt))
            }
            Expr::DictComp(it) => {
                let pair = |this: &mut Self| {
                    let pair = [this.optional(it.key.as_deref()), this.expression(&it.value)];
                    Node::List(pair.map(Item::Value).into())
                };
                Node::Map(vec![Item::SpreadNamed(self.comprehension(&it.generators, &pair))])
            }
            Expr::BoolOp(it) => {
                let operator = if it.op.is_and() { Operator::And } else { Operator::Or };
                let values = it.values.iter().map(|value| self.expression(value));
                values.reduce(|left, right| left.operator(operator, right)).unwrap_or_default()
            }
            Expr::UnaryOp(it) => match (it.op, self.expression(&it.operand)) {
                (UnaryOp::Not, operand) => operand.then(Step::Not),
                (UnaryOp::USub, Node::Number(number)) => Node::Number(-number),
                (_, operand) => Node::Plain(vec![operand]),
            },
            Expr::Compare(it) => self.comparison(it),
            Expr::If(_) => {
                let (mut arms, mut rest) = (Vec::new(), expression);
                while let Expr::If(it) = rest {
                    arms.push((self.expression(&it.test), self.expression(&it.body)));
                    rest = &it.orelse;
                }
                Node::If(arms, self.expression(rest).into())
            }
            Expr::Named(it) => {
                // In a comprehension it sets the variable of the code around it.
                let target = match self.target(&it.target) {
                    Target::Local(name) if self.scope.is_comprehension => Target::Variable(name),
                    target => target,
                };
                Node::assign(target, self.expression(&it.value))
            }
            Expr::Lambda(it) => {
                self.function(it.parameters.as_deref(), |this| this.expression(&it.body)).into()
            }
            Expr::Await(it) => self.expression(&it.value),
            Expr::Starred(it) => self.expression(&it.value),
            Expr::Yield(it) => {
                self.scope.yields = true;
                Node::Yield(Item::Value(self.optional(it.value.as_deref())).into())
            }
            Expr::YieldFrom(it) => {
                self.scope.yields = true;
                Node::Yield(Item::Spread(self.expression(&it.value)).into())
            }
            Expr::Slice(it) => Node::Unknown(self.bounds(it).into()),
            Expr::NoneLiteral(_) | Expr::EllipsisLiteral(_) | Expr::IpyEscapeCommand(_) => {
                Node::Nothing
            }
            Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_) | Expr::BinOp(_) => {
                self.expression(expression)
            }
        }
    }

    fn bounds(&mut self, slice: &ast::ExprSlice) -> [Node; 3] {
        [&slice.lower, &slice.upper, &slice.step].map(|bound| self.optional(bound.as_deref()))
    }

    fn subscript(&mut self, index: &Expr) -> Step {
        match index {
            Expr::Slice(slice) => Step::Slice(self.bounds(slice).into()),
            _ => Step::Index(self.expression(index)),
        }
    }

    fn call(&mut self, call: &ast::ExprCall) -> Step {
        let mut items = self.items(&call.arguments.args);
        items.extend(call.arguments.keywords.iter().map(|keyword| match &keyword.arg {
            Some(name) => Item::Named(Node::text(name), self.expression(&keyword.value)),
            None => Item::SpreadNamed(self.expression(&keyword.value)),
        }));
        Step::Call(items, start(&call.arguments))
    }

    fn items(&mut self, expressions: &[Expr]) -> Vec<Item> {
        let item = |expression: &Expr| match expression {
            Expr::Starred(it) => Item::Spread(self.expression(&it.value)),
            _ => Item::Value(self.expression(expression)),
        };
        expressions.iter().map(item).collect()
    }

    fn comparison(&mut self, comparison: &ast::ExprCompare) -> Node {
        let left = self.expression(&comparison.left);
        let ([sign], [right]) = (&*comparison.ops, &*comparison.comparators) else {
            let others = comparison.comparators.iter().map(|other| self.expression(other));
            return Node::Plain([left].into_iter().chain(others).collect());
        };
        let operator = match sign {
            CmpOp::Eq | CmpOp::NotEq | CmpOp::Is | CmpOp::IsNot => Operator::Equal,
            CmpOp::In | CmpOp::NotIn => Operator::In,
            CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE => Operator::Compare,
        };
        let test = left.operator(operator, self.expression(right));
        let is_negated = matches!(sign, CmpOp::NotEq | CmpOp::IsNot | CmpOp::NotIn);
        if is_negated { test.then(Step::Not) } else { test }
    }

    fn formatted(&mut self, string: &ast::ExprFString) -> Node {
        let mut pieces = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::Literal(literal) => pieces.push(Node::text(literal)),
                ast::FStringPart::FString(it) => {
                    pieces.extend(it.elements.iter().map(|element| self.interpolated(element)));
                }
            }
        }
        Node::Template(pieces)
    }

    fn interpolated(&mut self, element: &InterpolatedStringElement) -> Node {
        let field = match element {
            InterpolatedStringElement::Literal(literal) => return Node::text(literal),
            InterpolatedStringElement::Interpolation(field) => field,
        };
        let mut value = self.expression(&field.expression);
        if field.conversion == ast::ConversionFlag::Repr {
            value = Node::Template(vec![Node::text("'"), value, Node::text("'")]);
        }
        let Some(format) = &field.format_spec else { return value };
        // A format only pads or rounds, but it may hold code.
        let format = self.nested(start(field), |this| {
            Node::Plain(format.elements.iter().map(|it| this.interpolated(it)).collect())
        });
        Node::Sequence(vec![format, value])
    }

    fn comprehension(
        &mut self,
        clauses: &[ast::Comprehension],
        item: &dyn Fn(&mut Self) -> Node,
    ) -> Node {
        let was_inside = std::mem::replace(&mut self.scope.is_comprehension, true);
        let loops = self.clauses(clauses, item);
        self.scope.is_comprehension = was_inside;
        Node::Collect(Node::Scope(loops.into()).into())
    }

    fn clauses(
        &mut self,
        clauses: &[ast::Comprehension],
        item: &dyn Fn(&mut Self) -> Node,
    ) -> Node {
        let Some((clause, inner)) = clauses.split_first() else {
            return Node::Yield(Item::Value(item(self)).into());
        };
        let each = Some((self.target(&clause.target), self.expression(&clause.iter)));
        let tests = clause.ifs.iter().map(|test| self.expression(test));
        let filter = tests.reduce(|left, right| left.operator(Operator::And, right));
        let body = self.nested(start(clause), |this| this.clauses(inner, item));
        let body = match filter {
            Some(filter) => Node::when(filter, body),
            None => body,
        };
        Node::Loop(Loop { each, body, ..Loop::default() }.into())
    }
}
