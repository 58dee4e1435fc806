//! Variables, operators and members.

use super::{Session, Values};
use crate::catalog::spec::library::Role;
use crate::syntax::powershell::ast::{Expression, Step};
use crate::trace::{Certainty, Limited};
use crate::value::{Kind, Text, TextBuf, Unknown, text};
use crate::walk::bridge::{self, Socket};
use crate::walk::template::{self, Field};

/// The value of `$false`, which turns a switch off.
pub const FALSE: &str = "$false";
const PROFILE: &str = ".config/powershell/Microsoft.PowerShell_profile.ps1";
const TESTS: [&str; 14] = [
    "eq",
    "ne",
    "gt",
    "ge",
    "lt",
    "le",
    "and",
    "or",
    "xor",
    "not",
    "contains",
    "notcontains",
    "in",
    "is",
];

pub fn plain_name() -> Values {
    vec![Unknown::NAME.into()]
}

pub fn added(mut left: Values, right: Values) -> Values {
    let is_number = |text: &Text| {
        text.parse::<i64>().is_some() || (text.is_wholly_unknown() && !text.is_wild())
    };
    match &mut left[..] {
        [number] if is_number(number) && right.iter().all(|other| is_number(other)) => {
            return plain_name();
        }
        [text] => text.push(&TextBuf::join(&right, " ")),
        _ => left.extend(right),
    }
    left
}

impl Session<'_, '_> {
    pub(super) fn variable(&self, name: &str) -> Values {
        let inherited = |name: &str| bridge::variable(self.trace, name, &self.state.environment);
        if let Some(variable) = self.state.environment.variables.get(&format!("${name}")) {
            return variable.values.to_vec();
        }
        vec![match name {
            "null" => return Vec::new(),
            "psitem" => return self.variable("_"),
            "true" | "false" => text!["$", name],
            "home" | "pwd" => inherited(&name.to_uppercase()),
            "profile" => text![inherited("HOME"), "/", PROFILE],
            "psscriptroot" => self.script.parent().map_or_else(|| ".".into(), Text::to_owned),
            "pid" | "lastexitcode" | "?" => return plain_name(),
            _ => match name.strip_prefix("env:") {
                Some(name) => inherited(&name.to_uppercase()),
                None => self.trace.unknowns().labelled(Kind::Any, &format!("${name}")),
            },
        }]
    }

    pub(super) fn set(&mut self, name: &str, values: Values) -> Limited<()> {
        self.spend_on(&values)?;
        self.trace.spend(self.state.environment.variables.weight() * 4)?;
        values
            .iter()
            .for_each(|value| self.trace.note_assignment(name.trim_start_matches("env:"), value));
        match name.strip_prefix("env:") {
            Some(name) => self.state.environment.variables.set(
                &name.to_uppercase(),
                [TextBuf::join(&values, " ")],
                true,
            ),
            None if name == "null" => {}
            None => self.state.environment.variables.set(&format!("${name}"), values, false),
        }
        Ok(())
    }

    pub(super) fn evaluate(&mut self, expression: &Expression) -> Limited<Values> {
        let values = match expression {
            Expression::Text(text) => vec![Text::from_marked(text).to_owned()],
            Expression::Type(_) => plain_name(),
            Expression::Variable(name) => self.variable(name),
            Expression::Joined(parts) => {
                let parts = parts.iter().map(|part| Ok(TextBuf::join(self.evaluate(part)?, " ")));
                vec![TextBuf::concat(parts.collect::<Limited<Vec<_>>>()?)]
            }
            Expression::List(items) => self.each(items)?.concat(),
            Expression::Output(body) => self.block(body)?,
            // It is judged where it stands, so running its value later adds nothing.
            Expression::Block(block) => {
                let before = (self.state.clone(), self.context.certainty);
                if !block.parameters.is_empty() {
                    self.context.certainty = Certainty::Uncalled;
                }
                let output = self.call(block, &[], None)?;
                self.show(&output)?;
                (self.state, self.context.certainty) = before;
                self.judged_block()
            }
            // In this form a table can be splatted as it is.
            Expression::Table(entries) => {
                let mut flags = Vec::new();
                for (key, value) in entries {
                    let key = TextBuf::concat(self.evaluate(key)?);
                    let values = self.block(std::slice::from_ref(value))?;
                    self.trace.spend(key.len() * values.len())?;
                    flags.extend(values.iter().map(|value| text!["-", key, ":", value]));
                }
                flags
            }
            Expression::Steps(first, steps) => {
                let mut values = self.evaluate(first)?;
                let mut class =
                    if let Expression::Type(name) = &**first { Some(name.as_str()) } else { None };
                for step in steps {
                    values = self.step(values, class.take(), step)?;
                    self.spend_on(&values)?;
                }
                if let (Expression::Variable(name), [Step::Count]) = (&**first, &steps[..]) {
                    self.set(name, plain_name())?;
                }
                values
            }
        };
        self.spend_on(&values).map(|()| values)
    }

    /// Stands for a block of code that has been judged.
    pub(super) fn judged_block(&self) -> Values {
        vec![self.trace.unknowns().labelled(Kind::Settings, "{…}")]
    }

    /// A template with `{0}` fields.
    fn formatted(&mut self, template: &Text, values: &[TextBuf]) -> Limited<TextBuf> {
        let mut text = TextBuf::new();
        for field in template::fields(template, '{') {
            let before = text.len();
            match field {
                Field::Literal(literal) => text.push(literal),
                Field::Place(at) if at < values.len() => text.push(&values[at]),
                _ => text.push(&Unknown::ANY),
            }
            self.trace.spend(text.len() - before)?;
        }
        Ok(text)
    }

    fn each(&mut self, expressions: &[Expression]) -> Limited<Vec<Values>> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn step(&mut self, values: Values, class: Option<&str>, step: &Step) -> Limited<Values> {
        Ok(match step {
            Step::Cast(name) if name.eq_ignore_ascii_case("void") => Vec::new(),
            Step::Cast(name) if name.to_lowercase().contains("char") => self.made_from(&values),
            Step::Cast(_) => values,
            Step::Count => plain_name(),
            Step::Index(index) => {
                let index = TextBuf::concat(self.evaluate(index)?);
                match index.parse::<usize>().and_then(|at| values.get(at)) {
                    Some(item) => vec![item.clone()],
                    // It may be any of the items.
                    None if values.len() > 1 && !index.is_known() => values,
                    None => self.property(&values, index.marked()),
                }
            }
            Step::Property(name) => self.property(&values, name),
            Step::Method(name, arguments) => match &arguments[..] {
                [Expression::Block(block)] => self.for_each("_", &values, &block.body)?,
                _ => {
                    let arguments = self.each(arguments)?;
                    self.method(class, name, values, &arguments)?
                }
            },
            Step::Operator(operator, right) => {
                let right = self.evaluate(right)?;
                match (operator.as_str(), &values[..]) {
                    ("+", _) => added(values, right),
                    ("-f", [template]) => vec![self.formatted(template, &right)?],
                    ("-join", _) => {
                        let separator = TextBuf::concat(right);
                        self.trace.spend(separator.len() * values.len())?;
                        vec![TextBuf::from_marked(
                            values
                                .iter()
                                .map(|value| value.marked())
                                .collect::<Vec<_>>()
                                .join(separator.marked()),
                        )]
                    }
                    ("?", _) => right,
                    (":" | "??", _) => [values, right].concat(),
                    ("..", _) => plain_name(),
                    (test, _) if TESTS.contains(&test.trim_start_matches('-')) => plain_name(),
                    _ => self.made_from(&[values, right].concat()),
                }
            }
        })
    }

    fn property(&mut self, values: &[TextBuf], name: &str) -> Values {
        let field = |value: &TextBuf| {
            let (key, value) = value.strip_prefix('-')?.split_once(':')?;
            key.eq_ignore_ascii_case(name).then(|| value.to_owned())
        };
        let fields: Values = values.iter().filter_map(field).collect();
        match self.library.property(&format!(".{name}")).map(|known| known.role) {
            _ if !fields.is_empty() => fields,
            Some(Role::Keep) => values.to_vec(),
            Some(Role::Parent) => {
                values.iter().map(|path| bridge::parent_of(self.trace, path)).collect()
            }
            Some(_) => plain_name(),
            None => self.made_from(values),
        }
    }

    /// A method of `class`, or else of the object `values`.
    pub(super) fn method(
        &mut self,
        class: Option<&str>,
        name: &str,
        values: Values,
        arguments: &[Values],
    ) -> Limited<Values> {
        let name = match class.map(str::to_lowercase) {
            Some(class) => format!("{}::{name}", class.trim_start_matches("system.")),
            None => format!(".{name}"),
        };
        let given = arguments.concat();
        if let Some(template) = self.library.other_name(&name) {
            let fill =
                |word: &str| match word.strip_prefix('$').and_then(|at| at.parse::<usize>().ok()) {
                    Some(0) => values.clone(),
                    Some(at) => arguments.get(at - 1).cloned().unwrap_or_default(),
                    None => vec![word.into()],
                };
            let mut argv: Values = template.split(' ').flat_map(fill).collect();
            argv.extend(given.into_iter().filter(|_| !template.contains('$')));
            return self.invoke(argv, None);
        }
        Ok(match (self.library.function(&name).map(|known| known.role), &given[..]) {
            (Some(Role::Keep), _) => values,
            (Some(Role::Name), _) => plain_name(),
            (Some(Role::Variable), [name, ..]) => self.variable(&format!("env:{}", name.marked())),
            (Some(Role::Home), [folder, ..]) => {
                let below =
                    if folder.eq_ignore_ascii_case("UserProfile") { Text::EMPTY } else { folder };
                vec![text![TextBuf::concat(self.variable("home")), "/", below]]
            }
            (Some(Role::Connect), [host, port, ..]) => {
                let socket = Socket { host: host.clone(), port: port.clone() };
                self.trace.fetch(&socket.url(), &self.origin())?;
                self.socket = Some(socket);
                self.made_from(&[])
            }
            (Some(role @ (Role::TempFolder | Role::Temporary)), _) => self.temporary(role),
            (Some(Role::Replace), [old, new])
                if !old.is_empty() && values.iter().all(|value| value.is_known()) =>
            {
                self.trace
                    .spend(TextBuf::concat(&values).split(old.marked()).count() * new.len())?;
                values.iter().map(|value| value.replace(old.marked(), new)).collect()
            }
            _ => self.made_from(&[values, given].concat()),
        })
    }

    pub(super) fn temporary(&self, role: Role) -> Values {
        let folder = vec![text![self.trace.world().temp_dir(), "/"]];
        if role == Role::Temporary { added(folder, plain_name()) } else { folder }
    }
}
