//! mise's tasks, in its configuration and as files.

use super::files::{Document, folders_up};
use super::planner::{Planned, Planner, TaskContext, Variables, lookup, quoted};
use super::{blank, template};
use crate::syntax::document::{self, Value, entries, items, scalar, texts};
use crate::words::tasks::{MISE_FILES, MISE_FOLDERS};
use crate::{glob, path};

/// The configuration files that apply, the nearest first, each with the folder that it is for.
struct Mise {
    files: Vec<(String, Document)>,
}

pub fn plan(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    let environment = request.option("--env").or_else(|| (request.assigned)("MISE_ENV"));
    let special = environment.map(|name| format!("mise.{name}.toml"));
    let mut files = Vec::new();
    for folder in folders_up(request.folder) {
        for name in special.as_deref().iter().chain(MISE_FILES) {
            files.extend(planner.document(folder, name)?.map(|file| (folder.to_owned(), file)));
        }
    }
    let mise = Mise { files };
    let words: Vec<_> = request.words.iter().chain(request.arguments).cloned().collect();
    words.split(|word| word == ":::").try_for_each(|words| mise.call(planner, words))
}

impl Mise {
    /// `words` are a task's name or a pattern, then its arguments.
    fn call(&self, planner: &mut Planner<'_>, words: &[String]) -> Planned {
        let (wanted, arguments) =
            words.split_first().map_or(("default", words), |(name, rest)| (name, rest));
        let arguments = arguments.strip_prefix(&["--".to_owned()]).unwrap_or(arguments);
        for (root, file) in &self.files {
            for (name, task) in entries(&file["tasks"]) {
                if texts(&task["alias"]).chain([name]).any(|name| glob::matches(wanted, name)) {
                    // The nearest file that has a name decides, so the key leaves out the file.
                    planner.once(format!("{name} {arguments:?}"), |planner| {
                        let setting =
                            TaskContext { folder: root.clone(), ..TaskContext::default() };
                        self.run(planner, task, arguments, setting, &|code, setting| {
                            file.place(name, code, setting)
                        })
                    })?;
                }
            }
        }
        self.call_file(planner, wanted, arguments)
    }

    fn call_file(&self, planner: &mut Planner<'_>, wanted: &str, arguments: &[String]) -> Planned {
        for root in folders_up(planner.request.folder) {
            let listed = self.files.iter().filter(|(own, _)| own == root);
            let listed = listed.flat_map(|(_, file)| texts(&file["task_config"]["includes"]));
            for folder in
                listed.chain(MISE_FOLDERS.iter().copied()).map(|name| path::absolute(root, name))
            {
                if folder.ends_with(".toml") {
                    self.call_listed(planner, (root, &folder), wanted, arguments)?;
                } else if planner.exists(&folder) {
                    for ending in ["", ".*", "/_default"] {
                        for name in
                            planner.matching(&folder, &(wanted.replace(':', "/") + ending))?
                        {
                            self.run_file(planner, root, &path::join(&folder, &name), arguments)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// From a file that holds nothing but tasks.
    fn call_listed(
        &self,
        planner: &mut Planner<'_>,
        (root, file): (&str, &str),
        wanted: &str,
        arguments: &[String],
    ) -> Planned {
        let Some(file) = planner.document(root, file)? else { return Ok(()) };
        entries(&file).filter(|(name, _)| glob::matches(wanted, name)).try_for_each(
            |(name, task)| {
                planner.once(format!("{name} {arguments:?}"), |planner| {
                    let setting = TaskContext { folder: root.to_owned(), ..TaskContext::default() };
                    self.run(planner, task, arguments, setting, &|code, setting| {
                        file.place(name, code, setting)
                    })
                })
            },
        )
    }

    fn run_file(
        &self,
        planner: &mut Planner<'_>,
        root: &str,
        file: &str,
        arguments: &[String],
    ) -> Planned {
        let Some(text) = planner.text(file)? else { return Ok(()) };
        let header = text.lines().filter_map(|line| {
            let comment = line.strip_prefix('#').or(line.strip_prefix("//"))?.trim_start();
            comment.strip_prefix("MISE ").or(comment.strip_prefix("[MISE] "))
        });
        let header = header.collect::<Vec<_>>().join("\n");
        let mut task = document::parse(".toml", &header).unwrap_or_default();
        task["file"] = file.into();
        planner.once(format!("{file} {arguments:?}"), |planner| {
            let setting = TaskContext { folder: root.to_owned(), ..TaskContext::default() };
            let place = |_: &str, setting: &TaskContext| TaskContext {
                file: file.to_owned(),
                line: 1,
                ..setting.clone()
            };
            self.run(planner, &task, arguments, setting, &place)
        })
    }

    fn run(
        &self,
        planner: &mut Planner<'_>,
        task: &Value,
        arguments: &[String],
        mut setting: TaskContext,
        place: &dyn Fn(&str, &TaskContext) -> TaskContext,
    ) -> Planned {
        let root = setting.folder.clone();
        let values = self.values(planner, task, &root)?;
        let exported = values.iter().filter_map(|(name, value)| {
            Some((name.strip_prefix("env.")?.to_owned(), value.clone()))
        });
        setting.variables = exported.collect();
        if let Some(folder) = task["dir"].as_str() {
            setting.folder = path::join(&root, &render(planner, folder, &values, arguments)?);
        }
        self.call_each(planner, &task["depends"])?;
        let commands = if task.is_object() { items(&task["run"]) } else { items(task) };
        for (at, command) in commands.iter().enumerate() {
            let Some(written) = command.as_str() else {
                self.call_each(planner, command.get("tasks").unwrap_or(command))?;
                continue;
            };
            let (mut code, mut setting) =
                (render(planner, written, &values, arguments)?, place(written, &setting));
            let takes_arguments =
                at + 1 == commands.len() && task["usage"].is_null() && !written.contains("arg(");
            let interpreter =
                code.trim_start().strip_prefix("#!").and_then(|rest| rest.lines().next());
            let interpreter = interpreter.map(str::to_owned);
            if interpreter.is_some() {
                setting.arguments = [&["sh".to_owned()], arguments].concat();
            } else if takes_arguments {
                code = format!("{} {}", code.trim_end(), quoted(arguments));
            }
            match (interpreter, task["shell"].as_str().filter(|shell| !Planner::is_shell(shell))) {
                (Some(interpreter), _) => planner.script(&interpreter, &code, &setting)?,
                (None, Some(shell)) => {
                    planner.step(&format!("{shell} {}", quoted(&[code])), &setting)?
                }
                (None, None) => planner.step(&code, &setting)?,
            }
        }
        if let Some(file) = task["file"].as_str() {
            let words = [&[path::join(&root, file)], arguments].concat();
            planner.step(&quoted(&words), &place(file, &setting))?;
        }
        self.call_each(planner, &task["depends_post"])
    }

    fn call_each(&self, planner: &mut Planner<'_>, tasks: &Value) -> Planned {
        items(tasks).iter().try_for_each(|task| {
            let line = task.as_str().or(task["task"].as_str());
            let mut words = line
                .and_then(shlex::split)
                .unwrap_or_else(|| texts(task).map(str::to_owned).collect());
            words.extend(texts(&task["args"]).map(str::to_owned));
            let start = words.iter().position(|word| !word.contains('='));
            start.map_or(Ok(()), |start| self.call(planner, &words[start..]))
        })
    }

    /// What templates can name, such as `vars.region`.
    fn values(&self, planner: &mut Planner<'_>, task: &Value, root: &str) -> Planned<Variables> {
        let places = [("config_root", root), ("cwd", planner.request.folder)];
        let mut values: Variables =
            places.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        for holder in self.files.iter().rev().map(|(_, file)| &**file).chain([task]) {
            for table in ["vars", "env"] {
                for (name, value) in entries(&holder[table]).filter(|(name, _)| *name != "_") {
                    let written =
                        scalar(value.get("value").unwrap_or(value)).unwrap_or_else(blank::unknown);
                    let value = render(planner, &written, &values, &[])?;
                    values.push((format!("{table}.{name}"), value));
                }
            }
        }
        Ok(values)
    }
}

fn render(
    planner: &mut Planner<'_>,
    text: &str,
    values: &Variables,
    arguments: &[String],
) -> Planned<String> {
    // With several, which argument is which depends on a grammar that isn't read here.
    let only_argument = arguments.first().filter(|_| text.matches("arg(").count() == 1);
    template::render(planner, text, &|planner, name| {
        lookup(values, name).or_else(|| match name.strip_prefix("env.") {
            Some(name) => planner.environment(name).or_else(|| Some(planner.variable(name, None))),
            None => only_argument.filter(|_| name.starts_with("arg(")).cloned(),
        })
    })
}
