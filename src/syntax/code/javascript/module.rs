//! Lowers imports and exports. What a module exports is simply what it declares.

use oxc_ast::ast::{
    self, Declaration, ExportDefaultDeclarationKind as Exported, ImportDeclarationSpecifier,
    ModuleDeclaration, Statement,
};

use super::Javascript;
use crate::syntax::code::tree::{Node, Target};

/// When a statement takes effect, wherever it stands in its block.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    First,
    InOrder,
    Last,
}

pub fn turn(statement: &Statement<'_>) -> Turn {
    match statement {
        Statement::FunctionDeclaration(_) | Statement::ImportDeclaration(_) => Turn::First,
        Statement::ExportDeclaration(it)
            if matches!(it.declaration, Declaration::FunctionDeclaration(_)) =>
        {
            Turn::First
        }
        Statement::ExportDefaultDeclaration(it)
            if matches!(it.declaration, Exported::FunctionDeclaration(_)) =>
        {
            Turn::First
        }
        Statement::ExportNamedDeclaration(_) => Turn::Last,
        _ => Turn::InOrder,
    }
}

pub fn import(source: &ast::StringLiteral<'_>) -> Node {
    Node::Import(source.value.as_str().into(), source.span.start)
}

fn import_declaration(declaration: &ast::ImportDeclaration<'_>) -> Node {
    if declaration.import_kind.is_type() {
        return Node::Nothing;
    }
    let module = || import(&declaration.source);
    let names = declaration.specifiers.iter().flatten().map(|specifier| {
        let value = match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it) => module().member(&it.imported.name()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => module().member("default"),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => module(),
        };
        Node::declare(&specifier.local().name, value)
    });
    Node::Sequence([module()].into_iter().chain(names).collect())
}

impl Javascript {
    pub(super) fn module_declaration(&mut self, declaration: &ModuleDeclaration<'_>) -> Node {
        match declaration {
            ModuleDeclaration::ImportDeclaration(it) => import_declaration(it),
            ModuleDeclaration::ExportDeclaration(it) => self.declaration(&it.declaration),
            ModuleDeclaration::ExportAllDeclaration(it) => match &it.exported {
                Some(name) => Node::declare(&name.name(), import(&it.source)),
                None => Node::ImportAll(import(&it.source).into()),
            },
            ModuleDeclaration::ExportNamedDeclaration(it) => {
                let names = it.specifiers.iter().map(|specifier| {
                    Node::declare(
                        &specifier.exported.name(),
                        Node::variable(&specifier.local.name()),
                    )
                });
                Node::Sequence(names.collect())
            }
            ModuleDeclaration::ExportFromDeclaration(it) if it.export_kind.is_type() => {
                Node::Nothing
            }
            ModuleDeclaration::ExportFromDeclaration(it) => {
                let names = it.specifiers.iter().map(|specifier| {
                    let local = Target::Local(specifier.exported.name().as_str().into());
                    (Node::text(&specifier.local.name()), local)
                });
                Node::assign(Target::Map(names.collect()), import(&it.source))
            }
            ModuleDeclaration::ExportDefaultDeclaration(it) => {
                let value = match &it.declaration {
                    Exported::FunctionDeclaration(it) => self.function_declaration(it),
                    Exported::ClassDeclaration(it) => self.class_declaration(it),
                    other => self.optional(other.as_expression()),
                };
                Node::declare("default", value)
            }
            ModuleDeclaration::TSExportAssignment(it) => {
                let exports = Target::Member(Node::variable("module"), Node::text("exports"));
                Node::assign(exports, self.expression(&it.expression))
            }
            ModuleDeclaration::TSNamespaceExportDeclaration(_) => Node::Nothing,
        }
    }
}
