//! Task, and its Taskfile.yml.

use std::env::consts;

use super::files::{Document, folders_up};
use super::planner::{Planned, Planner, TaskContext, Variables, lookup, quoted};
use super::{blank, template};
use crate::path;
use crate::syntax::document::{Value, entries, items, scalar, texts};
use crate::words::tasks::TASKFILES;

/// One Taskfile, and what its tasks start with.
#[derive(Clone)]
struct Scope<'f> {
    file: &'f Document,
    /// The outermost Taskfile's, if this is another.
    root: Option<&'f Scope<'f>>,
    variables: Variables,
    setting: TaskContext,
}

pub fn plan(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    let given = request.option("--dir").map(|folder| path::absolute(request.folder, &folder));
    let start = if request.has("--global") {
        request.world.home()
    } else {
        given.as_deref().unwrap_or(request.folder)
    };
    let file = match request.option("--taskfile") {
        Some(name) => read(planner, &path::absolute(start, &name))?,
        None => planner.first_document(folders_up(start), TASKFILES)?,
    };
    let Some(file) = file else { return Ok(()) };
    let folder =
        given.filter(|_| request.has("--taskfile")).unwrap_or_else(|| file.folder().to_owned());
    let special = [
        ("CLI_ARGS", quoted(request.arguments)),
        ("ROOT_DIR", folder.clone()),
        ("USER_WORKING_DIR", request.folder.to_owned()),
        ("TASK_EXE", "task".to_owned()),
        ("OS", consts::OS.replace("macos", "darwin")),
        ("exeExt", consts::EXE_SUFFIX.to_owned()),
    ];
    let assignments = request.words.iter().filter_map(|word| word.split_once('='));
    let given: Vec<_> = assignments.map(|(name, value)| (name, value.to_owned())).collect();
    let named = |(name, value): (&str, String)| (name.to_owned(), value);
    let variables = special.into_iter().chain(given.clone()).map(named).collect();
    let mut scope = Scope {
        file: &file,
        root: None,
        variables,
        setting: TaskContext { folder, ..TaskContext::default() },
    };
    scope.enter_file(planner)?;
    // The command line wins over the file's own variables.
    scope.variables.extend(given.into_iter().map(named));
    let mut names: Vec<_> =
        request.words.iter().map(String::as_str).filter(|word| !word.contains('=')).collect();
    names.extend(names.is_empty().then_some("default"));
    names.into_iter().try_for_each(|name| scope.call(planner, name, &Variables::new()))
}

/// A Taskfile, or the one in a folder.
fn read(planner: &mut Planner<'_>, name: &str) -> Planned<Option<Document>> {
    planner.first_document([name], &[&["."], TASKFILES].concat())
}

impl Scope<'_> {
    fn enter_file(&mut self, planner: &mut Planner<'_>) -> Planned {
        self.setting.file.clone_from(&self.file.path);
        self.variables.push(("TASKFILE_DIR".to_owned(), self.file.folder().to_owned()));
        let file = self.file;
        self.take(planner, file)
    }

    /// Takes on the `vars` and `env` of a file or a task.
    fn take(&mut self, planner: &mut Planner<'_>, holder: &Value) -> Planned {
        let variables = self.values(planner, &holder["vars"])?;
        self.variables.extend(variables);
        for (name, value) in self.values(planner, &holder["env"])? {
            if planner.environment(&name).is_none() {
                self.setting.variables.push((name, value));
            }
        }
        Ok(())
    }

    fn values(&self, planner: &mut Planner<'_>, written: &Value) -> Planned<Variables> {
        planner.spend(self.variables.len() * 64)?;
        let mut scope = self.clone();
        for (name, value) in entries(written) {
            let value = match (value["sh"].as_str(), value) {
                (Some(command), _) => {
                    let setting = self.file.place(name, command, &self.setting);
                    let command = scope.render(planner, command)?;
                    planner.output(&command, &setting)?
                }
                (None, Value::Object(_)) => blank::unknown(),
                (None, _) => {
                    let words: Vec<_> = items(value).iter().filter_map(scalar).collect();
                    scope.render(planner, &words.join(" "))?
                }
            };
            scope.variables.push((name.to_owned(), value));
        }
        Ok(scope.variables.split_off(self.variables.len()))
    }

    fn render(&self, planner: &mut Planner<'_>, text: &str) -> Planned<String> {
        let has_dotenv = !self.root.unwrap_or(self).file["dotenv"].is_null();
        template::render(planner, text, &|planner, name| {
            let own =
                lookup(&self.variables, name).or_else(|| lookup(&self.setting.variables, name));
            own.or_else(|| planner.environment(name)).or_else(|| {
                let is_plain =
                    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                let unset = if has_dotenv || name == "ARCH" {
                    planner.variable(name, None)
                } else {
                    String::new()
                };
                is_plain.then_some(unset)
            })
        })
    }

    fn call(&self, planner: &mut Planner<'_>, name: &str, given: &Variables) -> Planned {
        if let Some(name) = name.strip_prefix(':') {
            return self.root.unwrap_or(self).call(planner, name.trim_start_matches(':'), given);
        }
        let tasks = || entries(&self.file["tasks"]);
        let is_named = |(own, task): &(&str, &Value)| {
            *own == name || texts(&task["aliases"]).any(|alias| alias == name)
        };
        let exact = tasks().find(is_named).map(|(own, task)| (own, task, ""));
        let wild = || {
            tasks().find_map(|(own, task)| {
                let (start, end) = own.split_once('*')?;
                Some((own, task, name.strip_prefix(start)?.strip_suffix(end)?))
            })
        };
        let Some((own, task, matched)) = exact.or_else(wild) else {
            return self.call_included(planner, name, given);
        };
        planner.once(
            format!("{} {} {name} {given:?}", self.file.path, self.setting.folder),
            |planner| {
                let mut scope = self.clone();
                scope.variables.extend(given.iter().cloned());
                scope.variables.push(("TASK".to_owned(), name.to_owned()));
                scope.variables.push(("index .MATCH 0".to_owned(), matched.to_owned()));
                scope.run(planner, own, task)
            },
        )
    }

    fn call_included(&self, planner: &mut Planner<'_>, name: &str, given: &Variables) -> Planned {
        for (namespace, include) in entries(&self.file["includes"]) {
            let inside = |prefix: &str| match name.strip_prefix(prefix)? {
                "" => Some("default"),
                rest => rest.strip_prefix(':'),
            };
            let inner = texts(&include["aliases"]).chain([namespace]).find_map(inside);
            let Some(inner) = inner.or((include["flatten"] == true).then_some(name)) else {
                continue;
            };
            let written = include.as_str().or(include["taskfile"].as_str()).unwrap_or_default();
            let written = self.render(planner, written)?;
            let written = path::expand_home(&written, planner.request.world.home());
            let Some(file) = read(planner, &path::absolute(self.file.folder(), &written))? else {
                planner.unread(&self.file.path, &format!("the include {namespace} isn't on disk"));
                continue;
            };
            let mut scope =
                Scope { file: &file, root: Some(self.root.unwrap_or(self)), ..self.clone() };
            if let Some(folder) = include["dir"].as_str() {
                scope.setting.folder =
                    path::join(self.file.folder(), &self.render(planner, folder)?);
            }
            scope.variables.extend(self.values(planner, &include["vars"])?);
            planner.enter()?;
            scope.enter_file(planner)?;
            scope.call(planner, inner, given)?;
            planner.leave();
        }
        Ok(())
    }

    fn run(&mut self, planner: &mut Planner<'_>, name: &str, task: &Value) -> Planned {
        self.take(planner, task)?;
        if let Some(folder) = task["dir"].as_str() {
            let folder = self.render(planner, folder)?;
            let folder = path::expand_home(&folder, planner.request.world.home());
            self.setting.folder = path::join(&self.setting.folder, &folder);
        }
        for dependency in items(&task["deps"]) {
            match dependency.as_str() {
                Some(other) => self
                    .render(planner, other)
                    .and_then(|other| self.call(planner, &other, &Variables::new()))?,
                None => self.repeat(planner, name, dependency)?,
            }
        }
        let lists =
            ["preconditions", "status", "cmd", "cmds"].map(|key| items(&task[key])).concat();
        let commands = if task.is_object() { &lists } else { items(task) };
        commands.iter().try_for_each(|command| self.repeat(planner, name, command))
    }

    /// One command or call, once for each item of its `for`.
    fn repeat(&self, planner: &mut Planner<'_>, task: &str, command: &Value) -> Planned {
        let each = &command["for"];
        let listed = match (each, each["var"].as_str()) {
            (Value::Null, _) => return self.command(planner, task, command),
            (Value::Array(all), _) => all.iter().filter_map(scalar).collect(),
            (_, Some(name)) => {
                let all = lookup(&self.variables, name).unwrap_or_else(blank::unknown);
                all.split(each["split"].as_str().unwrap_or(" ")).map(str::to_owned).collect()
            }
            (_, None) => vec![blank::unknown()],
        };
        listed.into_iter().try_for_each(|item| {
            let mut scope = self.clone();
            scope.variables.push((each["as"].as_str().unwrap_or("ITEM").to_owned(), item));
            scope.command(planner, task, command)
        })
    }

    fn command(&self, planner: &mut Planner<'_>, task: &str, command: &Value) -> Planned {
        let command = command.get("defer").unwrap_or(command);
        if let Some(other) = command["task"].as_str() {
            let (other, given) =
                (self.render(planner, other)?, self.values(planner, &command["vars"])?);
            return self.call(planner, &other, &given);
        }
        let Some(written) =
            [command, &command["cmd"], &command["sh"]].into_iter().find_map(Value::as_str)
        else {
            return Ok(());
        };
        let code = self.render(planner, written)?;
        planner.step(&code, &self.file.place(task, written, &self.setting))
    }
}
