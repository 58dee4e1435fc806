//! The values of a justfile's expressions, and the code of its recipes.

use std::env::consts;

use super::{Module, attribute};
use crate::path;
use crate::syntax::just::{Expression, Recipe};
use crate::walk::task::blank;
use crate::walk::task::files::folder_of;
use crate::walk::task::planner::{Planned, Planner, TaskContext, Variables, lookup, quoted};

pub struct Scope<'m> {
    pub module: &'m Module,
    pub variables: Variables,
    pub setting: TaskContext,
}

impl Scope<'_> {
    /// Takes on a recipe's parameters, folder and environment.
    pub fn enter(
        &mut self,
        planner: &mut Planner<'_>,
        recipe: &Recipe,
        arguments: &[String],
    ) -> Planned {
        let mut positional = vec![recipe.name.clone()];
        for (at, parameter) in recipe.parameters.iter().enumerate() {
            let end = if parameter.is_variadic { arguments.len() } else { at + 1 };
            let values = match (arguments.get(at..end), &parameter.value) {
                (Some(given @ [_, ..]), _) => given.to_vec(),
                (_, Some(default)) => vec![self.evaluate(planner, default)?],
                (_, None) => Vec::new(),
            };
            self.variables.push((parameter.name.clone(), values.join(" ")));
            positional.extend(values);
        }
        let module = self.module;
        let declared =
            module.files.iter().flat_map(|(_, file)| &file.variables).chain(&recipe.parameters);
        for variable in declared.filter(|variable| variable.is_exported || module.is_on("export")) {
            let value = self.variable(planner, &variable.name)?;
            self.setting.variables.push((variable.name.clone(), value));
        }
        let name = "positional-arguments";
        if module.is_on(name) || attribute(recipe, name).is_some() {
            self.setting.arguments = positional;
        }
        if attribute(recipe, "no-cd").is_some() || module.is_on("no-cd") {
            planner.request.folder.clone_into(&mut self.setting.folder);
        }
        if let Some([folder]) = attribute(recipe, "working-directory") {
            self.setting.folder = path::join(&module.folder, &self.evaluate(planner, folder)?);
        }
        Ok(())
    }

    pub fn body(&mut self, planner: &mut Planner<'_>, recipe: &Recipe) -> Planned {
        let mut lines: Vec<(usize, String)> = Vec::new();
        for (number, line) in &recipe.body {
            self.setting.line = *number;
            lines.push((*number, self.evaluate(planner, line)?));
        }
        let Some((number, first)) = lines.first() else { return Ok(()) };
        let interpreter = match (first.strip_prefix("#!"), attribute(recipe, "script")) {
            (Some(interpreter), _) => Some(interpreter.to_owned()),
            (None, Some([])) => Some(self.command(planner, "script-interpreter")?),
            (None, Some(words)) => Some(self.each(planner, words)?.join(" ")),
            (None, None) => None,
        };
        if let Some(interpreter) = interpreter {
            let code: Vec<_> = lines.iter().map(|(_, line)| line.as_str()).collect();
            return planner.script(
                &interpreter,
                &code.join("\n"),
                &TaskContext { line: *number, ..self.setting.clone() },
            );
        }
        let shell = self.command(planner, "shell")?;
        for continued in lines.chunk_by(|(_, line), _| line.ends_with('\\')) {
            let pieces = continued.iter().map(|(_, line)| line.trim_start().trim_end_matches('\\'));
            let (code, line) = (pieces.collect::<String>(), continued[0].0);
            let code = code.trim_start_matches(['@', '-', '?']);
            let setting = TaskContext { line, ..self.setting.clone() };
            match Planner::is_shell(&shell) {
                true => planner.step(code, &setting)?,
                false => planner.step(&format!("{shell} {}", quoted(&[code])), &setting)?,
            }
        }
        Ok(())
    }

    /// The command line that a setting such as `shell` gives.
    fn command(&mut self, planner: &mut Planner<'_>, setting: &str) -> Planned<String> {
        self.module
            .setting(setting)
            .map_or(Ok("sh".to_owned()), |words| self.evaluate(planner, words))
    }

    /// A path from the folder of the file that names it.
    pub fn path(&mut self, planner: &mut Planner<'_>, name: &Expression) -> Planned<String> {
        let name = self.evaluate(planner, name)?;
        let name = path::expand_home(&name, planner.request.world.home());
        Ok(path::absolute(folder_of(&self.setting.file), &name))
    }

    pub fn variable(&mut self, planner: &mut Planner<'_>, name: &str) -> Planned<String> {
        planner.spend(self.variables.len())?;
        if let Some(value) = lookup(&self.variables, name) {
            return Ok(value);
        }
        let mut declared =
            self.module.files.iter().flat_map(|(_, file)| file.variables.iter().rev());
        let value = match declared
            .find(|known| known.name == name)
            .and_then(|known| known.value.as_ref())
        {
            Some(written) => self.evaluate(planner, written)?,
            None => blank::unknown(),
        };
        self.variables.push((name.to_owned(), value.clone()));
        Ok(value)
    }

    pub fn each(&mut self, planner: &mut Planner<'_>, all: &[Expression]) -> Planned<Vec<String>> {
        all.iter().map(|one| self.evaluate(planner, one)).collect()
    }

    pub fn evaluate(
        &mut self,
        planner: &mut Planner<'_>,
        expression: &Expression,
    ) -> Planned<String> {
        planner.enter()?;
        let value = match expression {
            Expression::Text(text) => text.clone(),
            Expression::Name(name) => self.variable(planner, name)?,
            Expression::Backtick(command) => planner.output(command, &self.setting)?,
            Expression::Joined(pieces) => self.each(planner, pieces)?.concat(),
            Expression::List(items) => self.each(planner, items)?.join(" "),
            Expression::If(parts) => {
                let test = self.evaluate(planner, &parts[0])?;
                let chosen = if planner.are_equal(&test, "") { 2 } else { 1 };
                self.evaluate(planner, &parts[chosen])?
            }
            Expression::Call(name, arguments) => {
                let arguments = self.each(planner, arguments)?;
                let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
                self.function(planner, name, &arguments)?
            }
            Expression::Unreadable => blank::unknown(),
        };
        planner.leave();
        planner.spend(value.len()).map(|()| value)
    }

    fn function(
        &self,
        planner: &mut Planner<'_>,
        name: &str,
        arguments: &[&str],
    ) -> Planned<String> {
        let truth = |holds: bool| if holds { "true" } else { "" }.to_owned();
        let (request, root) = (planner.request, self.module.files[0].0.as_str());
        let loads_dotenv = || {
            ["dotenv-load", "dotenv-filename", "dotenv-path"]
                .iter()
                .any(|name| self.module.setting(name).is_some())
        };
        let name = name.replace("directory", "dir");
        Ok(match (name.as_str(), arguments) {
            ("+" | "++", _) => arguments.concat(),
            ("/" | "join", _) => arguments.join("/"),
            ("==" | "!=", [left, right]) => truth(planner.are_equal(left, right) == (name == "==")),
            ("||" | "&&", [left, right]) => {
                let is_settled = planner.are_equal(left, "") == (name == "&&");
                (*if is_settled { left } else { right }).to_owned()
            }
            ("env" | "env_var" | "env_var_or_default", [name, default @ ..]) => {
                match (planner.environment(name), default) {
                    (Some(value), _) => value,
                    (None, [default]) if !loads_dotenv() || planner.guess(name) => {
                        (*default).to_owned()
                    }
                    (None, _) => planner.variable(name, None),
                }
            }
            ("shell", [command, ..]) => planner.output(command, &self.setting)?,
            ("quote", _) => quoted(arguments),
            ("require" | "which", [program]) => (*program).to_owned(),
            ("x", [text]) if !text.contains('$') => {
                path::expand_home(text, request.world.home()).into()
            }
            ("os", []) => consts::OS.to_owned(),
            ("os_family", []) => consts::FAMILY.to_owned(),
            ("arch", []) => consts::ARCH.to_owned(),
            ("just_executable", []) => "just".to_owned(),
            ("justfile", []) => root.to_owned(),
            ("justfile_dir", []) => folder_of(root).to_owned(),
            ("source_dir", []) => folder_of(&self.setting.file).to_owned(),
            ("invocation_dir" | "invocation_dir_native", []) => request.folder.to_owned(),
            ("home_dir", []) => request.world.home().to_owned(),
            _ if !arguments.iter().all(|text| blank::is_known(text)) => blank::unknown(),
            ("absolute_path", [name]) => path::absolute(&self.setting.folder, name),
            ("parent_dir", [name]) => folder_of(name).to_owned(),
            ("file_name", [name]) => path::file_name(name).to_owned(),
            ("lowercase", [text]) => text.to_lowercase(),
            ("uppercase", [text]) => text.to_uppercase(),
            ("trim", [text]) => text.trim().to_owned(),
            ("replace", [text, from, to]) => {
                planner.spend(text.len() * to.len())?;
                text.replace(from, to)
            }
            _ => blank::unknown(),
        })
    }
}
