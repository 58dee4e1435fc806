//! Reading and setting variables.

use super::{Expander, Tildes};
use crate::action::limit::{Limited, Nesting};
use crate::action::shell::ast::{Assigned, Assignment};
use crate::action::shell::parse::{self, is_name};
use crate::action::unknown::{self, Hole};
use crate::path;

const DEFAULT_SEPARATORS: &str = " \t\n";
/// Variables that always hold a number or a plain name.
const NAMES: [&str; 14] = [
    "$",
    "!",
    "?",
    "-",
    "RANDOM",
    "SRANDOM",
    "SECONDS",
    "EPOCHSECONDS",
    "BASHPID",
    "PPID",
    "UID",
    "EUID",
    "LINENO",
    "HOSTNAME",
];

impl Expander<'_, '_> {
    /// A variable's elements: none if it is unset.
    pub fn values(&self, name: &str) -> Vec<String> {
        let (name, arguments) = (self.state.referent(name), &self.state.arguments);
        if let Some(variable) = self.state.variables.get(name) {
            return variable.values.to_vec();
        }
        let world = self.analyzer.world;
        // One unknown argument may be any number of them.
        let is_exact = |count: usize| {
            !arguments.iter().take(count).skip(1).any(|word| unknown::is_wholly_unknown(word))
        };
        vec![match name {
            "@" | "*" => return arguments[1..].to_vec(),
            "#" if is_exact(arguments.len()) => (arguments.len() - 1).to_string(),
            "HOME" => world.home().to_owned(),
            "PWD" => self.state.cwd.to_string(),
            "TMPDIR" => world.temp_dir(),
            "IFS" => DEFAULT_SEPARATORS.to_owned(),
            "BASH_SOURCE" => arguments[0].clone(),
            "SHELL" | "BASH" => "/bin/bash".to_owned(),
            "USER" | "LOGNAME" => {
                world.var("USER").unwrap_or_else(|| path::file_name(world.home()).to_owned())
            }
            _ if name == "#" || NAMES.contains(&name) => Hole::Name.labelled(&format!("${name}")),
            _ => match name.parse::<usize>() {
                Ok(at) if at < arguments.len() => arguments[at].clone(),
                Ok(at) if is_exact(at) => return Vec::new(),
                _ => Hole::variable(name),
            },
        }]
    }

    pub fn scalar(&self, name: &str) -> String {
        self.values(name).into_iter().next().unwrap_or_default()
    }

    pub(super) fn separators(&self) -> String {
        self.values("IFS").pop().unwrap_or_else(|| DEFAULT_SEPARATORS.to_owned())
    }

    pub fn assign(&mut self, assignment: &Assignment, exports: bool) -> Limited<()> {
        let Assignment { name, index, appends, value } = assignment;
        let values = self.assigned(value)?;
        let Some(index) = index else {
            return self.store(
                name,
                values,
                *appends,
                matches!(value, Assigned::Array(_)),
                exports,
            );
        };
        let index = self.string(index)?;
        let (mut elements, value) = (self.values(name), values.concat());
        match self.arithmetic(&index)?.parse::<usize>() {
            Ok(at) if at < elements.len() && !appends => elements[at] = value,
            Ok(at) if at == elements.len() => elements.push(value),
            _ => elements = vec![unknown::derived(&(elements.concat() + &value))],
        }
        self.store(name, elements, false, true, exports)
    }

    fn assigned(&mut self, value: &Assigned) -> Limited<Vec<String>> {
        match value {
            Assigned::Scalar(word) => Ok(vec![self.joined(word, Tildes::InValue)?.text]),
            Assigned::Array(words) => {
                let elements = self.split(words, Tildes::AtStart)?;
                let has_subscripts = elements
                    .iter()
                    .any(|element| element.starts_with('[') && element.contains("]="));
                Ok(if has_subscripts {
                    vec![unknown::derived(&elements.concat())]
                } else {
                    elements
                })
            }
        }
    }

    /// An assignment as one argument of `export` or its kin.
    pub(super) fn spelled(&mut self, assignment: &Assignment) -> Limited<String> {
        let index = assignment.index.as_ref().map(|index| self.string(index)).transpose()?;
        let (index, plus) = (
            index.map(|index| format!("[{index}]")).unwrap_or_default(),
            if assignment.appends { "+" } else { "" },
        );
        let mut word = format!("{}{index}{plus}=", assignment.name);
        if let Assigned::Array(_) = assignment.value {
            word.push(unknown::ELEMENT);
        }
        for value in self.assigned(&assignment.value)? {
            word.extend(matches!(assignment.value, Assigned::Array(_)).then_some(unknown::ELEMENT));
            word.push_str(&value);
        }
        Ok(word)
    }

    pub fn store(
        &mut self,
        name: &str,
        new: Vec<String>,
        appends: bool,
        is_array: bool,
        exports: bool,
    ) -> Limited<()> {
        let name = self.state.referent(name).to_owned();
        let keeps_rest = !is_array
            && !new.is_empty()
            && self.state.variables.get(&name).is_some_and(|known| known.values.len() > 1);
        let mut values = if appends || keeps_rest { self.values(&name) } else { Vec::new() };
        match values.first_mut() {
            Some(first) if !is_array && appends => first.push_str(&new.concat()),
            Some(first) if !is_array => *first = new.concat(),
            _ => values.extend(new),
        }
        self.analyzer.spend(
            values.iter().map(|value| value.len() + 24).sum::<usize>() + self.state.weight() * 4,
        )?;
        let is_inherited = name == "HOME"
            || (self.state.variables.get(&name).is_none()
                && self.analyzer.world.var(&name).is_some());
        self.state.variables.set(&name, values, exports || is_inherited);
        Ok(())
    }

    /// Judges what an expression can run or set, and gives its value if that is a plain number.
    pub fn arithmetic(&mut self, expression: &str) -> Limited<String> {
        let is_number =
            |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
        let expression = expression.trim();
        let value =
            if is_name(expression) { self.scalar(expression) } else { expression.to_owned() };
        if is_number(&value) {
            return Ok(value);
        }
        self.evaluate_names(expression, &mut Vec::new())?;
        Ok(Hole::Name.labelled("$((…))"))
    }

    /// Bash evaluates a variable's value as an expression too, and runs what is in its subscripts.
    fn evaluate_names(&mut self, expression: &str, seen: &mut Vec<String>) -> Limited<()> {
        self.analyzer.spend(expression.len() + seen.len())?;
        if let Some(subscript) = expression
            .find('[')
            .map(|at| &expression[at..])
            .filter(|rest| rest.contains(['$', '`']))
        {
            let word = parse::text(subscript, self.analyzer.depth)?;
            self.nested(|this| this.string(&word))?;
        }
        let assigns = ["++", "--"].iter().any(|step| expression.contains(step))
            || expression.replace("==", "").replace("!=", "").contains('=');
        for name in expression
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .filter(|name| is_name(name))
        {
            if seen.len() < 1000 && !seen.iter().any(|known| known == name) {
                seen.push(name.to_owned());
                let value = self
                    .state
                    .variables
                    .get(name)
                    .map(|variable| variable.values.join(" "))
                    .unwrap_or_default();
                self.nested(|this| this.evaluate_names(&value, seen))?;
                if assigns {
                    self.state.variables.set(
                        name,
                        [Hole::Name.labelled(&format!("${name}"))],
                        false,
                    );
                }
            }
        }
        Ok(())
    }
}
