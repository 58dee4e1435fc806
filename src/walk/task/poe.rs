//! Poe the Poet's tasks, in pyproject.toml or a file of their own.

use super::blank;
use super::files::{Document, folders_up};
use super::planner::{Planned, Planner, TaskContext, Variables, quoted};
use crate::path;
use crate::syntax::document::{Value, entries, items, scalar, texts};
use crate::words::tasks::POE_FILES;

/// The project's file, then those that it includes.
struct Poe {
    files: Vec<Document>,
}

pub fn plan(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    for folder in folders_up(request.folder) {
        for name in POE_FILES {
            let file = planner.document(folder, name)?;
            let is_for_poe = |file: &Document| {
                ["tasks", "include", "groups"].iter().any(|key| !settings(file)[key].is_null())
            };
            let Some(file) = file.filter(is_for_poe) else { continue };
            let mut files = Vec::new();
            for include in items(&settings(&file)["include"]) {
                let name = include.as_str().or(include["path"].as_str()).unwrap_or_default();
                files.extend(planner.document(folder, name)?);
            }
            files.insert(0, file);
            let words: Vec<_> = request.words.iter().chain(request.arguments).cloned().collect();
            return Poe { files }.call(
                planner,
                &words,
                &TaskContext { folder: folder.to_owned(), ..TaskContext::default() },
            );
        }
    }
    Ok(())
}

fn settings(file: &Document) -> &Value {
    file["tool"].get("poe").or(file.get("tool.poe")).unwrap_or(file)
}

impl Poe {
    /// `words` are a task's name, then its arguments.
    fn call(&self, planner: &mut Planner<'_>, words: &[String], outer: &TaskContext) -> Planned {
        let [name, arguments @ ..] = words else { return Ok(()) };
        let found = self.files.iter().find_map(|file| {
            let groups = entries(&settings(file)["groups"]).map(|(_, group)| group);
            Some((file, groups.chain([settings(file)]).find_map(|group| group["tasks"].get(name))?))
        });
        let Some((file, task)) = found else { return Ok(()) };
        planner.once(format!("{words:?} {}", outer.folder), |planner| {
            let mut setting = file.place(name, "", outer);
            setting.variables.splice(..0, environment(&settings(file)["env"]));
            let kind = settings(file)["default_task_type"].as_str().unwrap_or("cmd");
            self.run(planner, task, kind, arguments, setting)
        })
    }

    /// `plain` is the kind of a task that is written as a string.
    fn run(
        &self,
        planner: &mut Planner<'_>,
        task: &Value,
        plain: &str,
        arguments: &[String],
        mut setting: TaskContext,
    ) -> Planned {
        let root = self.files[0].folder();
        setting.variables.push(("POE_ROOT".to_owned(), root.to_owned()));
        setting.variables.extend(environment(&task["env"]));
        setting.variables.extend(parameters(&task["args"], arguments));
        if let Some(folder) = task["cwd"].as_str() {
            setting.folder =
                if folder.contains('$') { blank::unknown() } else { path::join(root, folder) };
        }
        let arguments = if task["args"].is_null() { arguments } else { &[] };
        let used = entries(&task["uses"]).filter_map(|(_, other)| other.as_str());
        for other in texts(&task["deps"]).chain(used) {
            self.call(planner, &shlex::split(other).unwrap_or_default(), &setting)?;
        }
        let own = task.is_array().then_some(task);
        let inner = ["sequence", "parallel", "control", "switch"]
            .map(|key| &task[key])
            .into_iter()
            .chain(own);
        let item_kind = task["default_item_type"].as_str().unwrap_or("ref");
        for item in inner.flat_map(items) {
            self.run(
                planner,
                item,
                if task["control"] == *item { "cmd" } else { item_kind },
                &[],
                setting.clone(),
            )?;
        }
        let written = ["cmd", "shell", "script", "ref"]
            .into_iter()
            .find_map(|kind| Some((kind, task[kind].as_str()?)));
        match written.or(task.as_str().map(|text| (plain, text))) {
            Some(("ref", line)) => {
                let words = [&shlex::split(line).unwrap_or_default(), arguments].concat();
                self.call(planner, &words, &setting)
            }
            Some(("cmd", lines)) => {
                let words: Vec<_> = lines
                    .lines()
                    .map(|line| line.split(" #").next().unwrap_or_default().trim())
                    .filter(|line| !line.starts_with('#'))
                    .collect();
                planner.step(
                    &format!("{} {}", words.join(" ").replace(" \\ ", " "), quoted(arguments)),
                    &setting,
                )
            }
            Some(("script", target)) => planner.step(&python(target), &setting),
            Some((_, code)) => {
                planner.script(texts(&task["interpreter"]).next().unwrap_or("sh"), code, &setting)
            }
            None => Ok(()),
        }
    }
}

/// The command that calls `module:function`.
fn python(target: &str) -> String {
    let Some((module, call)) = target.split_once(':') else {
        return quoted(&["python", "-m", target]);
    };
    let brackets = if call.contains('(') { "" } else { "()" };
    quoted(&["python", "-c", &format!("import {module}; {module}.{call}{brackets}")])
}

fn environment(table: &Value) -> impl Iterator<Item = (String, String)> {
    entries(table).map(|(name, value)| {
        let value =
            scalar(value.get("default").unwrap_or(value)).filter(|value| !value.contains('$'));
        (name.to_owned(), value.unwrap_or_else(blank::unknown))
    })
}

/// A task gets its named arguments as variables.
fn parameters(declared: &Value, arguments: &[String]) -> Variables {
    let listed = declared.as_array().into_iter().flatten();
    let listed = listed.filter_map(|one| Some((one.as_str().or(one["name"].as_str())?, one)));
    let mut positional = arguments.iter().take_while(|word| !word.starts_with('-'));
    let value = |(name, parameter): (&str, &Value)| {
        let is_its_flag = |word: &str| {
            word.strip_prefix("--") == Some(name)
                || texts(&parameter["options"]).any(|flag| flag == word)
        };
        let attached = arguments
            .iter()
            .filter_map(|word| word.split_once('='))
            .find(|(flag, _)| is_its_flag(flag));
        let separate = arguments.iter().skip_while(|word| !is_its_flag(word)).nth(1);
        let given = match parameter["positional"] == true {
            true => positional.next().map(String::as_str),
            false => attached.map(|(_, value)| value).or(separate.map(String::as_str)),
        };
        let default = || scalar(&parameter["default"]).filter(|_| parameter["type"] != "boolean");
        (
            name.replace('-', "_"),
            given.map(str::to_owned).or_else(default).unwrap_or_else(blank::unknown),
        )
    };
    listed.chain(entries(declared)).map(value).collect()
}
