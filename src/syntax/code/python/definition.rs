//! Lowers Python's functions and classes.

use ruff_python_ast as ast;

use super::expression::last_name;
use super::{Python, Scope};
use crate::syntax::code::tree::{
    CONSTRUCTOR, Function, FunctionKind, Name, Node, RECEIVER, Step, Target,
};

/// The name that a member has in the tree.
pub fn member_name(name: &str) -> &str {
    if name == "__init__" { CONSTRUCTOR } else { name }
}

/// What a decorator of the language's own makes of a method.
fn method_kind(decorator: &ast::Decorator) -> Option<FunctionKind> {
    match last_name(&decorator.expression)? {
        "staticmethod" => Some(FunctionKind::Plain),
        "classmethod" => Some(FunctionKind::ClassMethod),
        "property" | "cached_property" => Some(FunctionKind::Getter),
        _ => None,
    }
}

impl Python {
    pub(super) fn function_definition(&mut self, definition: &ast::StmtFunctionDef) -> Node {
        let body =
            |this: &mut Self| Node::Sequence(vec![this.block(&definition.body), Node::Nothing]);
        let mut function = self.function(Some(&definition.parameters), body);
        function.name = Some(definition.name.as_str().into());
        if self.scope.is_class {
            let kind = definition.decorator_list.iter().find_map(method_kind);
            function.kind = kind.unwrap_or(FunctionKind::Method);
        }
        // The receiver is no argument in the tree, so its parameter becomes a variable.
        if function.kind != FunctionKind::Plain
            && let Some(Target::Local(_)) = function.parameters.first()
        {
            let receiver = Node::assign(function.parameters.remove(0), Node::variable(RECEIVER));
            function.body = Node::Sequence(vec![receiver, function.body]);
        }
        let value = self.decorated(function.into(), &definition.decorator_list);
        Node::assign(self.name_target(member_name(&definition.name)), value)
    }

    pub(super) fn function(
        &mut self,
        parameters: Option<&ast::Parameters>,
        body: impl FnOnce(&mut Self) -> Node,
    ) -> Function {
        let mut function = Function::default();
        if let Some(parameters) = parameters {
            let local = |it: &ast::Parameter| Box::new(Target::Local(it.name.as_str().into()));
            for parameter in parameters.posonlyargs.iter().chain(&parameters.args) {
                self.add_parameter(parameter, &mut function);
            }
            function.parameters.extend(parameters.vararg.as_deref().map(local).map(Target::Rest));
            for parameter in &parameters.kwonlyargs {
                self.add_parameter(parameter, &mut function);
            }
            let named = parameters.kwarg.as_deref().map(local);
            function.parameters.extend(named.map(Target::RestNamed));
        }
        let outer = std::mem::take(&mut self.scope);
        function.body = body(self);
        function.is_generator = std::mem::replace(&mut self.scope, outer).yields;
        function
    }

    /// Python works a default out once, where the function is defined.
    fn add_parameter(&mut self, parameter: &ast::ParameterWithDefault, function: &mut Function) {
        let name = Name::from(parameter.name().as_str());
        let default = parameter.default().map(|default| {
            function.captures.push((name.clone(), self.expression(default)));
            Node::Variable(name.clone())
        });
        function.parameters.push(Target::Local(name).or(default));
    }

    pub(super) fn class_definition(&mut self, definition: &ast::StmtClassDef) -> Node {
        let keywords = definition.keywords().iter().map(|keyword| &keyword.value);
        let bases = definition.bases().iter().chain(keywords);
        let bases = bases.map(|base| self.expression(base)).collect();
        let outer =
            std::mem::replace(&mut self.scope, Scope { is_class: true, ..Scope::default() });
        let body = self.block(&definition.body).into();
        self.scope = outer;
        let value = self.decorated(Node::Class { bases, body }, &definition.decorator_list);
        Node::assign(self.name_target(&definition.name), value)
    }

    fn decorated(&mut self, value: Node, decorators: &[ast::Decorator]) -> Node {
        let others = decorators.iter().rev().filter(|decorator| method_kind(decorator).is_none());
        others.fold(value, |value, it| value.then(Step::Decorate(self.expression(&it.expression))))
    }
}
