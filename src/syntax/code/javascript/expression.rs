//! Lowers JavaScript's expressions.

use oxc_ast::ast::{
    self, Argument, ArrayExpressionElement, AssignmentOperator, BinaryOperator, ChainElement,
    Expression, LogicalOperator, MemberExpression, ObjectPropertyKind, UnaryOperator,
};

use oxc_span::GetSpan;

use super::definition::construct_base;
use super::{Javascript, start};
use crate::syntax::code::Lowering;
use crate::syntax::code::tree::{Function, FunctionKind, Item, Node, Operator, RECEIVER, Step};

fn binary(operator: BinaryOperator) -> Operator {
    match operator {
        BinaryOperator::Addition => Operator::Add,
        BinaryOperator::Subtraction => Operator::Subtract,
        BinaryOperator::In => Operator::In,
        _ if operator.is_equality() => Operator::Equal,
        // Whatever else it is, its result is a number or a truth.
        _ => Operator::Compare,
    }
}

fn logical(operator: LogicalOperator) -> Operator {
    match operator {
        LogicalOperator::And => Operator::And,
        LogicalOperator::Or => Operator::Or,
        LogicalOperator::Coalesce => Operator::Coalesce,
    }
}

/// The operator in `+=` and its like.
fn updating(operator: AssignmentOperator) -> Option<Operator> {
    operator.to_binary_operator().map(binary).or(operator.to_logical_operator().map(logical))
}

impl Javascript {
    pub(super) fn expression(&mut self, expression: &Expression<'_>) -> Node {
        self.nested(start(expression), |this| this.chain(expression))
    }

    pub(super) fn optional(&mut self, expression: Option<&Expression<'_>>) -> Node {
        expression.map_or(Node::Nothing, |expression| self.expression(expression))
    }

    /// What adds a step to a chain doesn't count as nesting.
    fn chain(&mut self, expression: &Expression<'_>) -> Node {
        match expression.get_inner_expression() {
            Expression::CallExpression(it) => self.call(it),
            Expression::BinaryExpression(it) => {
                let result =
                    self.chain(&it.left).operator(binary(it.operator), self.expression(&it.right));
                let is_negated = matches!(
                    it.operator,
                    BinaryOperator::Inequality | BinaryOperator::StrictInequality
                );
                if is_negated { result.then(Step::Not) } else { result }
            }
            Expression::LogicalExpression(it) => {
                self.chain(&it.left).operator(logical(it.operator), self.expression(&it.right))
            }
            other => match other.as_member_expression() {
                Some(member) => self.member(member),
                None => self.operand(other),
            },
        }
    }

    fn member(&mut self, member: &MemberExpression<'_>) -> Node {
        let object = self.chain(member.object());
        match member {
            MemberExpression::StaticMemberExpression(it) => object.member(&it.property.name),
            MemberExpression::PrivateFieldExpression(it) => object.member(&it.field.name),
            MemberExpression::ComputedMemberExpression(it) => {
                object.then(Step::Index(self.expression(&it.expression)))
            }
        }
    }

    fn call(&mut self, call: &ast::CallExpression<'_>) -> Node {
        let step = Step::Call(self.arguments(&call.arguments), call.callee.span().end);
        if call.callee.is_super() {
            construct_base(step)
        } else {
            self.chain(&call.callee).then(step)
        }
    }

    // Kept out of `chain`, whose frame is on the stack once for each step.
    #[inline(never)]
    fn operand(&mut self, expression: &Expression<'_>) -> Node {
        match expression {
            Expression::Identifier(it) if it.name == "undefined" => Node::Nothing,
            Expression::Identifier(it) => Node::variable(&it.name),
            Expression::ThisExpression(_) => Node::variable(RECEIVER),
            Expression::Super(_) => Node::Super,
            Expression::ImportMeta(_) => Node::variable("import").member("meta"),
            Expression::NullLiteral(_) => Node::Nothing,
            Expression::BooleanLiteral(it) => Node::Boolean(it.value),
            Expression::NumericLiteral(it) if f64::from(it.value as i32) == it.value => {
                Node::Number(it.value as i64)
            }
            Expression::NumericLiteral(_) | Expression::BigIntLiteral(_) => Node::Plain(Vec::new()),
            Expression::RegExpLiteral(_) => Node::variable("RegExp").member("prototype"),
            Expression::StringLiteral(it) => Node::text(&it.value),
            Expression::TemplateLiteral(it) => self.template(it),
            Expression::TaggedTemplateExpression(it) => {
                let text = vec![Item::Value(self.template(&it.quasi))];
                self.expression(&it.tag).then(Step::Call(text, it.quasi.span.start))
            }
            Expression::ArrayExpression(it) => {
                let items = it.elements.iter().map(|element| match element {
                    ArrayExpressionElement::SpreadElement(it) => {
                        Item::Spread(self.expression(&it.argument))
                    }
                    other => Item::Value(self.optional(other.as_expression())),
                });
                Node::List(items.collect())
            }
            Expression::ObjectExpression(it) => {
                Node::Map(it.properties.iter().map(|property| self.property(property)).collect())
            }
            Expression::FunctionExpression(it) if it.id.is_some() => {
                Node::Scope(self.function_declaration(it).into())
            }
            Expression::FunctionExpression(it) => self.function(it).into(),
            Expression::ArrowFunctionExpression(it) => self.arrow(it),
            Expression::ClassExpression(it) => Node::Scope(self.class_declaration(it).into()),
            Expression::NewExpression(it) => {
                let class = self.expression(&it.callee);
                class.then(Step::New(self.arguments(&it.arguments), it.span.start))
            }
            Expression::ImportExpression(it) => {
                let name = vec![Item::Value(self.expression(&it.source))];
                Node::variable("import").then(Step::Call(name, it.span.start))
            }
            Expression::ChainExpression(it) => match &it.expression {
                ChainElement::CallExpression(call) => self.call(call),
                ChainElement::TSNonNullExpression(it) => self.expression(&it.expression),
                member => self.member(member.to_member_expression()),
            },
            Expression::AssignmentExpression(it) => {
                let (target, value) = (self.target(&it.left), self.expression(&it.right));
                match updating(it.operator) {
                    Some(operator) => Node::Update(target.into(), operator, value.into()),
                    None => Node::assign(target, value),
                }
            }
            Expression::UpdateExpression(it) => {
                let change = if it.operator == ast::UpdateOperator::Increment { -1 } else { 1 };
                let target = self.simple_target(&it.argument).into();
                let after = Node::Update(target, Operator::Subtract, Node::Number(change).into());
                if it.prefix { after } else { after.operator(Operator::Add, Node::Number(change)) }
            }
            Expression::UnaryExpression(it) => self.unary(it),
            Expression::ConditionalExpression(_) => {
                let (mut arms, mut rest) = (Vec::new(), expression);
                while let Expression::ConditionalExpression(it) = rest {
                    arms.push((self.expression(&it.test), self.expression(&it.consequent)));
                    rest = &it.alternate;
                }
                Node::If(arms, self.expression(rest).into())
            }
            Expression::SequenceExpression(it) => {
                Node::Sequence(it.expressions.iter().map(|it| self.expression(it)).collect())
            }
            Expression::AwaitExpression(it) => self.expression(&it.argument),
            Expression::YieldExpression(it) => {
                let value = self.optional(it.argument.as_ref());
                Node::Yield(
                    if it.delegate { Item::Spread(value) } else { Item::Value(value) }.into(),
                )
            }
            Expression::PrivateInExpression(it) => Node::Plain(vec![self.expression(&it.right)]),
            Expression::JSXElement(it) => self.element(it),
            Expression::JSXFragment(it) => Node::Unknown(self.children(&it.children)),
            // `new.target`. The others have been dealt with in `chain`.
            _ => Node::Unknown(Vec::new()),
        }
    }

    fn unary(&mut self, unary: &ast::UnaryExpression<'_>) -> Node {
        match (unary.operator, self.expression(&unary.argument)) {
            (UnaryOperator::LogicalNot, operand) => operand.then(Step::Not),
            (UnaryOperator::UnaryNegation, Node::Number(number)) => Node::Number(-number),
            (UnaryOperator::Void, operand) => Node::Sequence(vec![operand, Node::Nothing]),
            (_, operand) => Node::Plain(vec![operand]),
        }
    }

    fn arguments(&mut self, arguments: &[Argument<'_>]) -> Vec<Item> {
        let item = |argument: &Argument<'_>| match argument {
            Argument::SpreadElement(it) => Item::Spread(self.expression(&it.argument)),
            other => Item::Value(self.optional(other.as_expression())),
        };
        arguments.iter().map(item).collect()
    }

    fn property(&mut self, property: &ObjectPropertyKind<'_>) -> Item {
        let property = match property {
            ObjectPropertyKind::SpreadProperty(it) => {
                return Item::SpreadNamed(self.expression(&it.argument));
            }
            ObjectPropertyKind::ObjectProperty(it) => it,
        };
        let value = match &property.value {
            Expression::FunctionExpression(it) if property.kind == ast::PropertyKind::Get => {
                Function { kind: FunctionKind::Getter, ..self.function(it) }.into()
            }
            value => self.expression(value),
        };
        Item::Named(self.key(&property.key), value)
    }

    fn template(&mut self, template: &ast::TemplateLiteral<'_>) -> Node {
        let (mut pieces, mut values) = (Vec::new(), template.expressions.iter());
        for literal in &template.quasis {
            pieces.push(Node::text(literal.value.cooked.as_ref().unwrap_or(&literal.value.raw)));
            pieces.extend(values.next().map(|value| self.expression(value)));
        }
        Node::Template(pieces)
    }

    /// Markup, of which only the code in braces counts.
    fn element(&mut self, element: &ast::JSXElement<'_>) -> Node {
        self.nested(element.span.start, |this| {
            let attributes = element.opening_element.attributes.iter().map(|it| match it {
                ast::JSXAttributeItem::SpreadAttribute(it) => this.expression(&it.argument),
                ast::JSXAttributeItem::Attribute(it) => match &it.value {
                    Some(ast::JSXAttributeValue::ExpressionContainer(it)) => {
                        this.optional(it.expression.as_expression())
                    }
                    _ => Node::Nothing,
                },
            });
            let mut parts: Vec<_> = attributes.collect();
            parts.extend(this.children(&element.children));
            Node::Unknown(parts)
        })
    }

    fn children(&mut self, children: &[ast::JSXChild<'_>]) -> Vec<Node> {
        let lower = |child: &ast::JSXChild<'_>| match child {
            ast::JSXChild::Element(it) => self.element(it),
            ast::JSXChild::Fragment(it) => {
                self.nested(it.span.start, |this| Node::Unknown(this.children(&it.children)))
            }
            ast::JSXChild::ExpressionContainer(it) => self.optional(it.expression.as_expression()),
            ast::JSXChild::Spread(it) => self.expression(&it.expression),
            ast::JSXChild::Text(_) => Node::Nothing,
        };
        children.iter().map(lower).collect()
    }
}
