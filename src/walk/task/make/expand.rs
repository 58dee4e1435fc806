//! References to variables, and the functions that decide what else is expanded.

use super::Make;
use super::function;
use super::variable::Origin;
use crate::syntax::make::{Piece, pieces, split_outer};
use crate::walk::task::blank;
use crate::walk::task::planner::Planned;

impl Make<'_, '_> {
    pub(super) fn expand(&mut self, text: &str) -> Planned<String> {
        self.planner.spend(text.len())?;
        if !text.contains('$') {
            return Ok(text.to_owned());
        }
        self.planner.enter()?;
        let mut expanded = String::new();
        for piece in pieces(text) {
            match piece {
                Piece::Text(text) => expanded += text,
                Piece::Reference(inside) => {
                    let value = self.reference(inside)?;
                    self.planner.spend(value.len() + 64)?;
                    expanded += &value;
                }
            }
        }
        self.planner.leave();
        Ok(expanded)
    }

    pub(super) fn value(&mut self, name: &str) -> Planned<String> {
        match self.variable(name) {
            Some(variable) if variable.is_recursive => self.expand(&variable.value),
            Some(variable) => Ok(variable.value),
            None if !blank::is_known(name) => Ok(blank::unknown()),
            None if self.is_partial => Ok(self.planner.variable(name, None)),
            None => Ok(String::new()),
        }
    }

    pub(super) fn is_true(&mut self, text: &str) -> bool {
        let has_text = text.chars().any(|c| c.is_ascii_graphic());
        has_text || !self.planner.are_equal(text.trim(), "")
    }

    fn reference(&mut self, inside: &str) -> Planned<String> {
        if let Some((name, arguments)) = inside.split_once([' ', '\t'])
            && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        {
            return self.function(name, arguments.trim_start());
        }
        let inside = self.expand(inside)?;
        let substitution =
            inside.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('=')?)));
        match (substitution, inside.as_bytes()) {
            (Some((name, (from, to))), _) => {
                let stem = if from.contains('%') { "" } else { "%" };
                let arguments = [format!("{stem}{from}"), format!("{stem}{to}"), self.value(name)?];
                self.on_text("patsubst", &arguments)
            }
            (None, [b'@' | b'<' | b'^' | b'*', part @ (b'D' | b'F')]) => {
                let (name, paths) =
                    (if *part == b'D' { "dir" } else { "notdir" }, self.value(&inside[..1])?);
                Ok(self.on_text(name, &[paths])?.trim_end_matches('/').to_owned())
            }
            (None, _) => self.value(&inside),
        }
    }

    fn function(&mut self, name: &str, text: &str) -> Planned<String> {
        let written = split_outer(text, ',', function::most_arguments(name));
        match (name, &written[..]) {
            ("if", [test, branches @ ..]) => {
                let test = self.expand(test)?;
                let chosen = usize::from(!self.is_true(&test));
                self.expand(branches.get(chosen).unwrap_or(&""))
            }
            ("or" | "and", _) => {
                let mut value = String::new();
                for argument in written {
                    value = self.expand(argument.trim())?;
                    if self.is_true(&value) == (name == "or") {
                        break;
                    }
                }
                Ok(value)
            }
            ("foreach", [variable, list, body]) => {
                let (variable, mut values) = (self.expand(variable.trim())?, Vec::new());
                for word in self.expand(list)?.split_whitespace() {
                    self.variables.bind(&variable, word.to_owned());
                    values.push(self.expand(body)?);
                    self.variables.local.pop();
                }
                Ok(values.join(" "))
            }
            _ => {
                let arguments: Planned<Vec<_>> =
                    written.iter().map(|text| self.expand(text)).collect();
                self.apply(name, &arguments?)
            }
        }
    }

    fn apply(&mut self, name: &str, arguments: &[String]) -> Planned<String> {
        let first = arguments.first().map_or("", |first| first.trim());
        match name {
            "call" => self.call(first, arguments),
            "shell" => self.planner.output(first, &self.setting()),
            "eval" => self.read(&format!("{first}\n")).map(|()| String::new()),
            "value" => Ok(self.variable(first).map(|variable| variable.value).unwrap_or_default()),
            "origin" => Ok(match self.variable(first).map(|variable| variable.origin) {
                None => "undefined",
                Some(Origin::Default) => "default",
                Some(Origin::Environment) => "environment",
                Some(Origin::File) => "file",
                Some(Origin::CommandLine) => "command line",
                Some(Origin::Override) => "override",
            }
            .to_owned()),
            // `error` would stop make, but only if every value here is as make will find it.
            "info" | "warning" | "error" => Ok(String::new()),
            _ => self.on_text(name, arguments),
        }
    }

    fn call(&mut self, name: &str, arguments: &[String]) -> Planned<String> {
        /// An outer call's arguments must not show through.
        const USUAL_ARGUMENTS: usize = 10;
        let outer = self.variables.local.len();
        for at in 0..arguments.len().max(USUAL_ARGUMENTS) {
            self.variables.bind(&at.to_string(), arguments.get(at).cloned().unwrap_or_default());
        }
        let value = self.value(name);
        self.variables.local.truncate(outer);
        value
    }
}
