//! Variables, operators and members.

use super::ast::{Expression, Step};
use super::{Session, Values, made_from};
use crate::action::inline::compute::{formatted, parent_of};
use crate::action::limit::Limited;
use crate::action::program::spec::library::Role;
use crate::action::unknown::{self, Hole};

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
    vec![Hole::Name.labelled("$…")]
}

pub fn added(mut left: Values, right: Values) -> Values {
    match &mut left[..] {
        [text] => *text += &right.join(" "),
        _ => left.extend(right),
    }
    left
}

impl Session<'_, '_> {
    pub(super) fn variable(&self, name: &str) -> Values {
        let inherited = |name: &str| self.analyzer.environment_variable(name, &self.state);
        if let Some(variable) = self.state.variables.get(&format!("${name}")) {
            return variable.values.to_vec();
        }
        vec![match name {
            "null" => return Vec::new(),
            "psitem" => return self.variable("_"),
            "true" | "false" => format!("${name}"),
            "home" | "pwd" => inherited(&name.to_uppercase()),
            "profile" => format!("{}/{PROFILE}", inherited("HOME")),
            "psscriptroot" => parent_of(&self.state.arguments[0]),
            "pid" | "lastexitcode" | "?" => return plain_name(),
            _ => match name.strip_prefix("env:") {
                Some(name) => inherited(&name.to_uppercase()),
                None => Hole::Any.labelled(&format!("${name}")),
            },
        }]
    }

    pub(super) fn set(&mut self, name: &str, values: Values) -> Limited<()> {
        self.spend_on(&values)?;
        self.analyzer.spend(self.state.weight() * 4)?;
        match name.strip_prefix("env:") {
            Some(name) => self.state.variables.set(&name.to_uppercase(), [values.join(" ")], true),
            None if name == "null" => {}
            None => self.state.variables.set(&format!("${name}"), values, false),
        }
        Ok(())
    }

    pub(super) fn evaluate(&mut self, expression: &Expression) -> Limited<Values> {
        let values = match expression {
            Expression::Text(text) => vec![text.clone()],
            Expression::Type(_) => plain_name(),
            Expression::Variable(name) => self.variable(name),
            Expression::Joined(parts) => {
                let parts = parts.iter().map(|part| Ok(self.evaluate(part)?.join(" ")));
                vec![parts.collect::<Limited<_>>()?]
            }
            Expression::List(items) => self.each(items)?.concat(),
            Expression::Output(body) => self.block(body)?,
            // It is judged where it stands, so running its value later adds nothing.
            Expression::Block(block) => {
                let (state, was_scripted) = (self.state.clone(), self.context.is_scripted);
                self.context.is_scripted |= !block.parameters.is_empty();
                let output = self.call(block, &[], None)?;
                self.show(output)?;
                (self.state, self.context.is_scripted) = (state, was_scripted);
                vec![Hole::Settings.labelled("{…}")]
            }
            // In this form a table can be splatted as it is.
            Expression::Table(entries) => {
                let mut flags = Vec::new();
                for (key, value) in entries {
                    let key = self.evaluate(key)?.concat();
                    let values = self.block(std::slice::from_ref(value))?;
                    self.analyzer.spend(key.len() * values.len())?;
                    flags.extend(values.iter().map(|value| format!("-{key}:{value}")));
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
                values
            }
        };
        self.spend_on(&values).map(|()| values)
    }

    fn each(&mut self, expressions: &[Expression]) -> Limited<Vec<Values>> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn step(&mut self, values: Values, class: Option<&str>, step: &Step) -> Limited<Values> {
        Ok(match step {
            Step::Cast(name) if name.eq_ignore_ascii_case("void") => Vec::new(),
            Step::Cast(name) if name.to_lowercase().contains("char") => made_from(&values),
            Step::Cast(_) => values,
            Step::Index(index) => {
                let index = self.evaluate(index)?.concat();
                let item = index.parse::<usize>().ok().and_then(|at| values.get(at));
                item.map_or_else(|| self.property(&values, &index), |item| vec![item.clone()])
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
                    ("-f", [template]) => vec![formatted(template, &right)],
                    ("-join", _) => {
                        let separator = right.concat();
                        self.analyzer.spend(separator.len() * values.len())?;
                        vec![values.join(&separator)]
                    }
                    ("?", _) => right,
                    (":" | "??", _) => [values, right].concat(),
                    ("..", _) => plain_name(),
                    (test, _) if TESTS.contains(&test.trim_start_matches('-')) => plain_name(),
                    _ => made_from(&[values, right].concat()),
                }
            }
        })
    }

    fn property(&self, values: &[String], name: &str) -> Values {
        let field = |value: &String| {
            let (key, value) = value.strip_prefix('-')?.split_once(':')?;
            key.eq_ignore_ascii_case(name).then(|| value.to_owned())
        };
        let fields: Values = values.iter().filter_map(field).collect();
        match self.library.property(&format!(".{name}")).map(|known| known.role) {
            _ if !fields.is_empty() => fields,
            Some(Role::Keep) => values.to_vec(),
            Some(Role::Parent) => values.iter().map(|path| parent_of(path)).collect(),
            Some(_) => plain_name(),
            None => made_from(values),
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
                    None => vec![word.to_owned()],
                };
            let mut argv: Values = template.split(' ').flat_map(fill).collect();
            argv.extend(given.into_iter().filter(|_| !template.contains('$')));
            return self.invoke(argv, None);
        }
        Ok(match (self.library.function(&name).map(|known| known.role), &given[..]) {
            (Some(Role::Keep), _) => values,
            (Some(Role::Name), _) => plain_name(),
            (Some(Role::Variable), [name, ..]) => self.variable(&format!("env:{name}")),
            (Some(Role::Home), [folder, ..]) => {
                let below = if folder.eq_ignore_ascii_case("UserProfile") { "" } else { folder };
                vec![format!("{}/{below}", self.variable("home").concat())]
            }
            (Some(Role::Connect), [host, port, ..]) => {
                self.socket = Some((host.clone(), port.clone()));
                self.analyzer.fetch(&format!("tcp://{host}:{port}"), &self.origin())?;
                made_from(&[])
            }
            (Some(role @ (Role::TempFolder | Role::Temporary)), _) => self.temporary(role),
            (Some(Role::Replace), [old, new])
                if !old.is_empty() && values.iter().all(|value| unknown::is_known(value)) =>
            {
                self.analyzer.spend(values.concat().matches(old).count() * new.len())?;
                values.iter().map(|value| value.replace(old, new)).collect()
            }
            _ => made_from(&[values, given].concat()),
        })
    }

    pub(super) fn temporary(&self, role: Role) -> Values {
        let folder = vec![self.analyzer.world.temp_dir() + "/"];
        if role == Role::Temporary { added(folder, plain_name()) } else { folder }
    }
}
