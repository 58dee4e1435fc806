//! Scripts in package.json, as package managers and Turborepo run them.

use super::files::{Document, folders_up};
use super::planner::{Planned, Planner, TaskContext, quoted};
use super::workspace::Workspace;
use crate::glob;
use crate::syntax::document::{entries, texts};

pub fn scripts(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    // After `yarn workspace NAME`, the `run` is optional.
    let (names, arguments) = match (request.words, request.arguments) {
        ([run], [name, rest @ ..]) if run == "run" && !request.packages.is_empty() => {
            (std::slice::from_ref(name), rest)
        }
        given => given,
    };
    let run_all = |planner: &mut Planner<'_>, package: &Document| {
        names.iter().try_for_each(|name| run(planner, package, name, arguments))
    };
    let names_root = request.has("--workspace-root");
    if request.packages.is_empty() && !names_root {
        let package = planner.first_document(folders_up(request.folder), &["package.json"])?;
        return package.map_or(Ok(()), |package| run_all(planner, &package));
    }
    let Some(workspace) = Workspace::find(planner)? else { return Ok(()) };
    if names_root || request.has("--include-workspace-root") {
        run_all(planner, workspace.root())?;
    }
    workspace
        .select(request.packages, request.folder)
        .into_iter()
        .try_for_each(|package| run_all(planner, package))
}

/// Runs the scripts that a name, a glob or pnpm's `/regex/` stands for.
fn run(
    planner: &mut Planner<'_>,
    package: &Document,
    wanted: &str,
    arguments: &[String],
) -> Planned {
    planner.spend(package["scripts"].as_object().map_or(0, |scripts| scripts.len()) * 16)?;
    let regex = wanted
        .strip_prefix('/')
        .and_then(|rest| regex_lite::Regex::new(rest.strip_suffix('/')?).ok());
    let is_wanted = |name: &&str| {
        *name == wanted
            || regex
                .as_ref()
                .map_or_else(|| glob::matches(wanted, name), |regex| regex.is_match(name))
    };
    for name in entries(&package["scripts"]).map(|(name, _)| name).filter(is_wanted) {
        planner.once(format!("{} {name}", package.path), |planner| {
            for (stage, arguments) in [("pre", &[][..]), ("", arguments), ("post", &[])] {
                let name = format!("{stage}{name}");
                let Some(code) = package["scripts"][&name].as_str() else { continue };
                let setting =
                    TaskContext { folder: package.folder().to_owned(), ..TaskContext::default() };
                planner.step(
                    &format!("{code} {}", quoted(arguments)),
                    &package.place(&name, code, &setting),
                )?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

pub fn turbo(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    let Some(workspace) = Workspace::find(planner)? else { return Ok(()) };
    let settings =
        planner.first_document([workspace.root().folder()], &["turbo.json", "turbo.jsonc"])?;
    let turbo = Turbo { workspace: &workspace, settings };
    let mut packages = workspace.select(request.packages, request.folder);
    for task in request.words {
        let is_at_root =
            turbo.dependencies(&format!("//#{task}")).is_some() || workspace.members().is_empty();
        packages.extend(is_at_root.then_some(workspace.root()));
        packages
            .iter()
            .try_for_each(|package| turbo.run(planner, package, task, request.arguments))?;
        packages.truncate(packages.len() - usize::from(is_at_root));
    }
    Ok(())
}

struct Turbo<'w> {
    workspace: &'w Workspace,
    settings: Option<Document>,
}

impl Turbo<'_> {
    fn dependencies(&self, task: &str) -> Option<impl Iterator<Item = &str> + use<'_>> {
        let settings = self.settings.as_ref()?;
        let task = settings["tasks"].get(task).or(settings["pipeline"].get(task))?;
        Some(texts(&task["dependsOn"]).chain(texts(&task["with"])))
    }

    fn run(
        &self,
        planner: &mut Planner<'_>,
        package: &Document,
        task: &str,
        arguments: &[String],
    ) -> Planned {
        let (package, task) = match task.split_once('#') {
            Some(("//", task)) => (Some(self.workspace.root()), task),
            Some((name, task)) => (self.workspace.named(name), task),
            None => (Some(package), task),
        };
        let Some(package) = package else { return Ok(()) };
        planner.once(format!("turbo {} {task}", package.path), |planner| {
            let is_root = package.path == self.workspace.root().path;
            let name = if is_root { "//" } else { package["name"].as_str().unwrap_or_default() };
            let needed =
                self.dependencies(&format!("{name}#{task}")).or_else(|| self.dependencies(task));
            for other in needed
                .into_iter()
                .flatten()
                .filter(|_| !planner.request.has("--only"))
                .collect::<Vec<_>>()
            {
                match other.strip_prefix('^') {
                    Some(task) => self
                        .workspace
                        .used_by(package)
                        .try_for_each(|used| self.run(planner, used, task, &[]))?,
                    None => self.run(planner, package, other, &[])?,
                }
            }
            run(planner, package, task, arguments)
        })
    }
}
