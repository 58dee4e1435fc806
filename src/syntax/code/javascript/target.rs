//! Lowers what is declared or assigned to.

use oxc_ast::ast::{
    self, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern,
    MemberExpression, SimpleAssignmentTarget,
};

use super::{Javascript, start};
use crate::syntax::code::Lowering;
use crate::syntax::code::tree::{Name, Node, Target};

fn rest(target: Target) -> Target {
    Target::Rest(target.into())
}

impl Javascript {
    /// `is_hoisted` is for a `var`, which belongs to the whole function.
    pub(super) fn binding(&mut self, pattern: &BindingPattern<'_>, is_hoisted: bool) -> Target {
        self.nested(start(pattern), |this| match pattern {
            BindingPattern::BindingIdentifier(it) => {
                let name = Name::from(it.name.as_str());
                if !is_hoisted {
                    return Target::Local(name);
                }
                this.hoisted.push(name.clone());
                Target::Variable(name)
            }
            BindingPattern::AssignmentPattern(it) => {
                this.binding(&it.left, is_hoisted).or(Some(this.expression(&it.right)))
            }
            BindingPattern::ArrayPattern(it) => {
                let items = it.elements.iter().map(|item| match item {
                    Some(item) => this.binding(item, is_hoisted),
                    None => Node::Nothing.into(),
                });
                let mut items: Vec<_> = items.collect();
                items.extend(
                    it.rest.as_ref().map(|it| rest(this.binding(&it.argument, is_hoisted))),
                );
                Target::List(items)
            }
            BindingPattern::ObjectPattern(it) => {
                let fields = it.properties.iter();
                let fields =
                    fields.map(|it| (this.key(&it.key), this.binding(&it.value, is_hoisted)));
                let mut fields: Vec<_> = fields.collect();
                let others = it.rest.as_ref().map(|it| this.binding(&it.argument, is_hoisted));
                fields.extend(others.map(|others| (Node::Nothing, rest(others))));
                Target::Map(fields)
            }
        })
    }

    pub(super) fn target(&mut self, target: &AssignmentTarget<'_>) -> Target {
        self.nested(start(target), |this| match target {
            AssignmentTarget::ArrayAssignmentTarget(it) => {
                let items = it.elements.iter().map(|item| match item {
                    Some(item) => this.target_or_default(item),
                    None => Node::Nothing.into(),
                });
                let mut items: Vec<_> = items.collect();
                items.extend(it.rest.as_ref().map(|it| rest(this.target(&it.target))));
                Target::List(items)
            }
            AssignmentTarget::ObjectAssignmentTarget(it) => {
                let mut fields: Vec<_> = it.properties.iter().map(|it| this.field(it)).collect();
                let others = it.rest.as_ref().map(|it| this.target(&it.target));
                fields.extend(others.map(|others| (Node::Nothing, rest(others))));
                Target::Map(fields)
            }
            simple => this.simple_target(simple.to_simple_assignment_target()),
        })
    }

    fn field(&mut self, field: &AssignmentTargetProperty<'_>) -> (Node, Target) {
        match field {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let default = it.init.as_ref().map(|default| self.expression(default));
                let name = it.binding.name.as_str();
                (Node::text(name), Target::Variable(name.into()).or(default))
            }
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                (self.key(&it.name), self.target_or_default(&it.binding))
            }
        }
    }

    fn target_or_default(&mut self, target: &AssignmentTargetMaybeDefault<'_>) -> Target {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                self.target(&it.binding).or(Some(self.expression(&it.init)))
            }
            other => self.target(other.to_assignment_target()),
        }
    }

    pub(super) fn simple_target(&mut self, target: &SimpleAssignmentTarget<'_>) -> Target {
        // TypeScript may wrap the target in a cast.
        let inner = target.get_expression().map(ast::Expression::get_inner_expression);
        let member = target.as_member_expression().or_else(|| inner?.as_member_expression());
        match (target, inner, member) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(it), ..)
            | (_, Some(ast::Expression::Identifier(it)), _) => {
                Target::Variable(it.name.as_str().into())
            }
            (.., Some(member)) => {
                let key = match member {
                    MemberExpression::ComputedMemberExpression(it) => {
                        self.expression(&it.expression)
                    }
                    MemberExpression::StaticMemberExpression(it) => Node::text(&it.property.name),
                    MemberExpression::PrivateFieldExpression(it) => Node::text(&it.field.name),
                };
                Target::Member(self.expression(member.object()), key)
            }
            _ => self.optional(inner).into(),
        }
    }
}
