//! Lowers declarations: variables, functions and classes.

use oxc_ast::ast::{self, ClassElement, Declaration, MethodDefinitionKind, PropertyKey};

use super::{Javascript, module};
use crate::syntax::code::Lowering;
use crate::syntax::code::tree::{
    CONSTRUCTOR, Function, FunctionKind, Item, Node, RECEIVER, Step, Target,
};

/// In a constructor, the function that sets the fields which its class declares.
const SET_FIELDS: &str = "set fields";

fn set_fields_now() -> Node {
    Node::variable(SET_FIELDS).then(Step::Call(Vec::new(), 0))
}

/// `super(…)`, after which the class's own fields are set.
pub fn construct_base(call: Step) -> Node {
    Node::Sequence(vec![Node::Super.member(CONSTRUCTOR).then(call), set_fields_now()])
}

fn named(name: Option<&ast::BindingIdentifier<'_>>, value: Node) -> Node {
    match name {
        Some(name) => Node::declare(&name.name, value),
        None => value,
    }
}

fn set_field(key: Node, value: Node) -> Node {
    Node::assign(Target::Member(Node::variable(RECEIVER), key), value)
}

/// The constructor of a class that has none, which hands its arguments on.
fn default_constructor(has_base: bool) -> Function {
    let arguments = vec![Item::Spread(Node::variable("arguments"))];
    Function {
        kind: FunctionKind::Method,
        parameters: vec![Target::Rest(Target::Local("arguments".into()).into())],
        body: if has_base { construct_base(Step::Call(arguments, 0)) } else { Node::Nothing },
        ..Function::default()
    }
}

impl Javascript {
    pub(super) fn declaration(&mut self, declaration: &Declaration<'_>) -> Node {
        match declaration {
            _ if declaration.declare() => Node::Nothing,
            Declaration::VariableDeclaration(it) => self.variables(it),
            Declaration::FunctionDeclaration(it) => self.function_declaration(it),
            Declaration::ClassDeclaration(it) => self.class_declaration(it),
            Declaration::TSEnumDeclaration(it) => {
                let members = it.body.members.iter().map(|member| {
                    let value = member.initializer.as_ref().map(|value| self.expression(value));
                    let key = Node::text(&member.id.static_name());
                    Item::Named(key, value.unwrap_or(Node::Plain(Vec::new())))
                });
                Node::declare(&it.id.name, Node::Map(members.collect()))
            }
            Declaration::TSNamespaceDeclaration(it) => self.namespace(it),
            Declaration::TSImportEqualsDeclaration(it) => match &it.module_reference {
                ast::TSModuleReference::ExternalModuleReference(source) => {
                    Node::declare(&it.id.name, module::import(&source.expression))
                }
                _ => Node::declare(&it.id.name, Node::Unknown(Vec::new())),
            },
            Declaration::TSTypeAliasDeclaration(_)
            | Declaration::TSInterfaceDeclaration(_)
            | Declaration::TSExternalModuleDeclaration(_)
            | Declaration::TSGlobalDeclaration(_) => Node::Nothing,
        }
    }

    fn namespace(&mut self, namespace: &ast::TSNamespaceDeclaration<'_>) -> Node {
        let members = self.nested(namespace.span.start, |this| match &namespace.body {
            ast::TSNamespaceDeclarationBody::TSModuleBlock(block) => this.body(&block.body),
            ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => this.namespace(inner),
        });
        let body = Node::Sequence(vec![members, Node::Locals]);
        Node::declare(&namespace.id.name, Node::Scope(body.into()))
    }

    pub(super) fn variables(&mut self, declaration: &ast::VariableDeclaration<'_>) -> Node {
        let is_hoisted = declaration.kind.is_var();
        let each = declaration.declarations.iter().map(|declarator| {
            let target = self.binding(&declarator.id, is_hoisted);
            match &declarator.init {
                None if is_hoisted => Node::Nothing,
                value => Node::assign(target, self.optional(value.as_ref())),
            }
        });
        Node::Sequence(each.collect())
    }

    pub(super) fn function_declaration(&mut self, function: &ast::Function<'_>) -> Node {
        // Without a body it is one of TypeScript's overloads.
        if function.body.is_none() {
            return Node::Nothing;
        }
        named(function.id.as_ref(), self.function(function).into())
    }

    pub(super) fn class_declaration(&mut self, class: &ast::Class<'_>) -> Node {
        named(class.id.as_ref(), self.class(class))
    }

    pub(super) fn function(&mut self, function: &ast::Function<'_>) -> Function {
        let parameters = self.parameters(&function.params);
        // TypeScript's `constructor(private name)` also sets a field.
        let fields = function.params.items.iter().filter(|it| it.has_modifier());
        let fields = fields.filter_map(|parameter| parameter.pattern.get_identifier_name());
        let mut body: Vec<_> =
            fields.map(|name| set_field(Node::text(&name), Node::variable(&name))).collect();
        body.extend(function.body.as_ref().map(|body| self.body(&body.statements)));
        body.push(Node::Nothing);
        Function {
            name: function.id.as_ref().map(|id| id.name.as_str().into()),
            kind: FunctionKind::Method,
            parameters,
            body: Node::Sequence(body),
            is_generator: function.generator,
            ..Function::default()
        }
    }

    pub(super) fn arrow(&mut self, arrow: &ast::ArrowFunctionExpression<'_>) -> Node {
        let parameters = self.parameters(&arrow.params);
        let body = match &arrow.body {
            ast::ArrowFunctionBody::FunctionBody(body) => {
                Node::Sequence(vec![self.body(&body.statements), Node::Nothing])
            }
            other => self.optional(other.as_expression()),
        };
        Function { parameters, body, ..Function::default() }.into()
    }

    fn parameters(&mut self, parameters: &ast::FormalParameters<'_>) -> Vec<Target> {
        let each = parameters.items.iter().map(|parameter| {
            let default = parameter.initializer.as_ref().map(|default| self.expression(default));
            self.binding(&parameter.pattern, false).or(default)
        });
        let mut targets: Vec<_> = each.collect();
        let rest = parameters.rest.as_ref().map(|it| self.binding(&it.rest.argument, false));
        targets.extend(rest.map(|rest| Target::Rest(rest.into())));
        targets
    }

    pub(super) fn class(&mut self, class: &ast::Class<'_>) -> Node {
        let bases = class.heritage.iter().map(|it| self.expression(&it.expression)).collect();
        let mut members = vec![Node::declare(RECEIVER, Node::Locals)];
        let (mut fields, mut constructor) = (Vec::new(), None);
        for element in &class.body.body {
            match element {
                ClassElement::MethodDefinition(it) if it.value.body.is_none() => {}
                ClassElement::MethodDefinition(it) => {
                    let mut method = self.function(&it.value);
                    match it.kind {
                        MethodDefinitionKind::Constructor => constructor = Some(method),
                        MethodDefinitionKind::Set => members.push(method.into()),
                        MethodDefinitionKind::Get | MethodDefinitionKind::Method => {
                            if it.kind == MethodDefinitionKind::Get {
                                method.kind = FunctionKind::Getter;
                            }
                            let method = self.decorated(method.into(), &it.decorators);
                            members.push(set_field(self.key(&it.key), method));
                        }
                    }
                }
                ClassElement::PropertyDefinition(it) if it.value.is_some() => {
                    let field = set_field(self.key(&it.key), self.optional(it.value.as_ref()));
                    if it.r#static { &mut members } else { &mut fields }.push(field);
                }
                ClassElement::AccessorProperty(it) => {
                    fields.push(set_field(self.key(&it.key), self.optional(it.value.as_ref())));
                }
                ClassElement::StaticBlock(it) => {
                    members.push(Node::Scope(self.body(&it.body).into()))
                }
                ClassElement::PropertyDefinition(_) | ClassElement::TSIndexSignature(_) => {}
            }
        }
        let has_base = class.heritage.is_some();
        let mut constructor = constructor.unwrap_or_else(|| default_constructor(has_base));
        let set_fields =
            Node::from(Function { body: Node::Sequence(fields), ..Function::default() });
        constructor.body = Node::Sequence(vec![
            Node::declare(SET_FIELDS, set_fields),
            if has_base { Node::Nothing } else { set_fields_now() },
            constructor.body,
        ]);
        members.insert(1, Node::declare(CONSTRUCTOR, constructor.into()));
        let value = Node::Class { bases, body: Node::Sequence(members).into() };
        self.decorated(value, &class.decorators)
    }

    fn decorated(&mut self, value: Node, decorators: &[ast::Decorator<'_>]) -> Node {
        let each = decorators.iter().rev();
        each.fold(value, |value, it| value.then(Step::Decorate(self.expression(&it.expression))))
    }

    pub(super) fn key(&mut self, key: &PropertyKey<'_>) -> Node {
        match key {
            PropertyKey::StaticIdentifier(it) => Node::text(&it.name),
            PropertyKey::PrivateIdentifier(it) => Node::text(&it.name),
            computed => self.optional(computed.as_expression()),
        }
    }
}
