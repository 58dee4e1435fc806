//! A justfile. `just` has a parser, and doesn't offer it as a library.
//!
//! An item that can't be read is noted and skipped, so that newer syntax costs only that item.

mod expression;

use self::expression::Cursor;
pub use self::expression::Expression;

#[derive(Default)]
pub struct Justfile {
    pub recipes: Vec<Recipe>,
    pub variables: Vec<Variable>,
    /// Each alias, and the recipe that it stands for.
    pub aliases: Vec<(String, String)>,
    pub settings: Vec<(String, Expression)>,
    pub imports: Vec<Expression>,
    /// Each module's name, and its path if one is given.
    pub modules: Vec<(String, Option<Expression>)>,
    /// The first line of each item that was skipped.
    pub errors: Vec<usize>,
}

/// An assignment, or a recipe's parameter with its default.
pub struct Variable {
    pub name: String,
    pub value: Option<Expression>,
    pub is_exported: bool,
    pub is_variadic: bool,
}

/// A name with arguments: a dependency or an attribute.
pub type Applied = (String, Vec<Expression>);

pub struct Recipe {
    pub name: String,
    pub attributes: Vec<Applied>,
    pub parameters: Vec<Variable>,
    pub before: Vec<Applied>,
    pub after: Vec<Applied>,
    /// Each line's number, and its text with any interpolations.
    pub body: Vec<(usize, Expression)>,
}

pub fn parse(text: &str) -> Justfile {
    let mut parser = Parser {
        cursor: Cursor::new(text),
        breaks: memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| text.len() - at).collect(),
        attributes: Vec::new(),
        file: Justfile::default(),
    };
    while !parser.cursor.skip_lines().is_empty() {
        let line = parser.line();
        if parser.item().is_none() {
            parser.file.errors.push(line);
            parser.cursor.line();
            while parser.cursor.rest.starts_with([' ', '\t', '\n']) {
                parser.cursor.line();
            }
        }
    }
    parser.file
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    /// How far each line break is from the end of the text.
    breaks: Vec<usize>,
    /// Those of the next item.
    attributes: Vec<Applied>,
    file: Justfile,
}

impl Parser<'_> {
    fn line(&self) -> usize {
        self.breaks.partition_point(|left| *left > self.cursor.rest.len()) + 1
    }

    fn item(&mut self) -> Option<()> {
        if self.cursor.eat("[") {
            return self.attributes();
        }
        let attributes = std::mem::take(&mut self.attributes);
        // Keywords are also good names for recipes, so a directive is only tried.
        let start = self.cursor;
        if self.directive().is_some() {
            return Some(());
        }
        self.cursor = start;
        self.recipe(attributes)
    }

    fn attributes(&mut self) -> Option<()> {
        while !self.cursor.eat("]") {
            let name = self.cursor.name()?;
            let arguments = match () {
                () if self.cursor.eat(":") => vec![self.cursor.value()?],
                () if self.cursor.eat("(") => self.cursor.list(")")?,
                () => Vec::new(),
            };
            self.attributes.push((name, arguments));
            self.cursor.eat(",");
        }
        Some(())
    }

    fn directive(&mut self) -> Option<()> {
        let (cursor, file) = (&mut self.cursor, &mut self.file);
        let first = cursor.name()?;
        if cursor.eat(":=") {
            return self.assignment(first, false);
        }
        cursor.eat("?");
        if first == "import" {
            let path = cursor.value()?;
            return cursor.ends_line().then(|| file.imports.push(path));
        }
        let name = cursor.name()?;
        match first.as_str() {
            "export" | "eager" if cursor.eat(":=") => {
                return self.assignment(name, first == "export");
            }
            "alias" if cursor.eat(":=") => file.aliases.push((name, cursor.name()?)),
            "set" if cursor.eat(":=") => file.settings.push((name, cursor.expression()?)),
            "set" if cursor.ends_line() => {
                file.settings.push((name, Expression::Name("true".into())))
            }
            "unexport" if cursor.ends_line() => {}
            "mod" => {
                let path = if cursor.ends_line() { None } else { Some(cursor.value()?) };
                cursor.ends_line().then(|| file.modules.push((name, path)))?;
            }
            _ => return None,
        }
        Some(())
    }

    fn assignment(&mut self, name: String, is_exported: bool) -> Option<()> {
        let value = Some(self.cursor.expression()?);
        self.file.variables.push(Variable { name, value, is_exported, is_variadic: false });
        Some(())
    }

    fn recipe(&mut self, attributes: Vec<Applied>) -> Option<()> {
        self.cursor.eat("@");
        let name = self.cursor.name()?;
        let mut parameters = Vec::new();
        while !self.cursor.eat(":") {
            let is_variadic = self.cursor.eat("*") || self.cursor.eat("+");
            let is_exported = self.cursor.eat("$");
            let name = self.cursor.name()?;
            let value = if self.cursor.eat("=") { Some(self.cursor.value()?) } else { None };
            parameters.push(Variable { name, value, is_exported, is_variadic });
        }
        let (before, after) = (self.dependencies()?, self.dependencies()?);
        self.cursor.line();
        let body = self.body();
        self.file.recipes.push(Recipe { name, attributes, parameters, before, after, body });
        Some(())
    }

    /// Up to `&&` or the end of the line.
    fn dependencies(&mut self) -> Option<Vec<Applied>> {
        let mut dependencies = Vec::new();
        while !self.cursor.ends_line() && !self.cursor.eat("&&") {
            let has_arguments = self.cursor.eat("(");
            let name = self.cursor.name()?;
            let arguments = if has_arguments { self.cursor.list(")")? } else { Vec::new() };
            dependencies.push((name, arguments));
        }
        Some(dependencies)
    }

    fn body(&mut self) -> Vec<(usize, Expression)> {
        let (mut lines, mut indent) = (Vec::new(), None);
        while self.cursor.rest.starts_with([' ', '\t', '\n']) {
            let (number, rest) = (self.line(), self.cursor.rest);
            let text = rest.trim_start_matches([' ', '\t']);
            if text.starts_with('\n') && lines.is_empty() {
                self.cursor.line();
                continue;
            }
            let own = &rest[..rest.len() - text.len()];
            self.cursor.rest = rest.strip_prefix(*indent.get_or_insert(own)).unwrap_or(text);
            lines.push((number, self.cursor.interpolated("\n")));
        }
        lines
    }
}
