//! `just`: recipes with their parameters, dependencies, imports and modules.

mod evaluate;

use self::evaluate::Scope;
use super::files::{folder_of, folders_up};
use super::planner::{Planned, Planner, TaskContext, Variables};
use crate::path;
use crate::syntax::just::{self, Applied, Expression, Justfile, Recipe};
use crate::words::tasks::JUSTFILES;

/// A justfile with all that it imports, each with its path.
struct Module {
    files: Vec<(String, Justfile)>,
    /// Where its recipes run.
    folder: String,
    variables: Variables,
}

pub fn plan(planner: &mut Planner<'_>) -> Planned {
    let request = planner.request;
    let mut words: Vec<_> = request.words.iter().chain(request.arguments).cloned().collect();
    let count = words.iter().take_while(|word| word.contains('=')).count();
    let overrides = words.drain(..count).chain((request.flag)("--set"));
    let overrides = overrides.filter_map(|word| {
        word.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()))
    });
    let overrides: Variables = overrides.collect();
    // `just web/build` is `build` in the folder `web`.
    let mut start = request.folder.to_owned();
    if let Some((folder, name)) = words.first().and_then(|word| word.rsplit_once('/')) {
        start = path::absolute(&start, folder);
        words[0] = name.to_owned();
        words.retain(|word| !word.is_empty());
    }
    let mut starts = match request.option("--justfile") {
        Some(file) => vec![(start.clone(), vec![file])],
        None if request.has("--global-justfile") => {
            let names = [".config/just/justfile", ".justfile", "justfile"].map(str::to_owned);
            vec![(request.world.home().to_owned(), names.to_vec())]
        }
        None => {
            let names: Vec<_> = JUSTFILES.iter().map(|name| (*name).to_owned()).collect();
            folders_up(&start).map(|folder| (folder.to_owned(), names.clone())).collect()
        }
    };
    for (folder, names) in starts.drain(..) {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let Some((file, text)) = planner.first_text([&*folder], &names)? else { continue };
        let given =
            request.option("--working-directory").map(|dir| path::absolute(request.folder, &dir));
        let module = Module::load(planner, file, &text, given, &overrides)?;
        let falls_back = module.is_on("fallback")
            && words.first().is_some_and(|name| module.recipe(name).is_none());
        if !falls_back {
            return module.invoke_all(planner, &words);
        }
    }
    Ok(())
}

impl Module {
    fn load(
        planner: &mut Planner<'_>,
        file: String,
        text: &str,
        folder: Option<String>,
        overrides: &Variables,
    ) -> Planned<Self> {
        let folder = folder.unwrap_or_else(|| folder_of(&file).to_owned());
        let mut module =
            Self { files: vec![(file, just::parse(text))], folder, variables: overrides.clone() };
        let mut next = 0;
        while let Some((file, parsed)) = module.files.get(next) {
            if let Some(line) = parsed.errors.first() {
                planner.unread(&format!("{file}:{line}"), "this line can't be parsed");
            }
            let mut scope = module.scope(file);
            let names: Planned<Vec<_>> =
                parsed.imports.iter().map(|name| scope.path(planner, name)).collect();
            for import in names? {
                if module.files.iter().all(|(known, _)| *known != import) {
                    module
                        .files
                        .extend(planner.text(&import)?.map(|text| (import, just::parse(&text))));
                }
            }
            next += 1;
        }
        let mut scope = module.scope(&module.files[0].0);
        if let Some(folder) = module.setting("working-directory") {
            scope.setting.folder = path::join(&module.folder, &scope.evaluate(planner, folder)?);
        }
        for variable in module.files.iter().flat_map(|(_, file)| &file.variables) {
            scope.variable(planner, &variable.name)?;
        }
        (module.folder, module.variables) = (scope.setting.folder, scope.variables);
        Ok(module)
    }

    fn scope(&self, file: &str) -> Scope<'_> {
        let setting = TaskContext {
            file: file.to_owned(),
            line: 1,
            folder: self.folder.clone(),
            ..TaskContext::default()
        };
        Scope { module: self, variables: self.variables.clone(), setting }
    }

    fn setting(&self, name: &str) -> Option<&Expression> {
        let mut settings = self.files.iter().flat_map(|(_, file)| &file.settings);
        settings.find(|(known, _)| known == name).map(|(_, value)| value)
    }

    fn is_on(&self, name: &str) -> bool {
        matches!(self.setting(name), Some(Expression::Name(value)) if value == "true")
    }

    /// Those that exist on this platform, each with its file.
    fn recipes(&self) -> impl Iterator<Item = (&str, &Recipe)> {
        let is_here = |recipe: &&Recipe| {
            let platforms = ["unix", "linux", "macos", "windows", "openbsd", "freebsd"];
            let own = [std::env::consts::OS, std::env::consts::FAMILY];
            let has = |name: &&str| attribute(recipe, name).is_some();
            !platforms.iter().any(has) || own.iter().any(has)
        };
        self.files.iter().flat_map(move |(path, file)| {
            file.recipes.iter().rev().filter(is_here).map(move |recipe| (path.as_str(), recipe))
        })
    }

    fn recipe(&self, name: &str) -> Option<(&str, &Recipe)> {
        self.recipes().find(|(_, recipe)| recipe.name == name)
    }

    fn submodule(&self, planner: &mut Planner<'_>, name: &str) -> Planned<Option<Self>> {
        for (file, parsed) in &self.files {
            let Some((_, given)) = parsed.modules.iter().find(|(known, _)| known == name) else {
                continue;
            };
            let start = match given {
                Some(given) => self.scope(file).path(planner, given)?,
                None => path::join(folder_of(file), name),
            };
            let beside = format!("{start}.just");
            let names = [&[".", &beside, "mod.just"], JUSTFILES].concat();
            if let Some((file, text)) = planner.first_text([&*start], &names)? {
                return Self::load(planner, file, &text, None, &Variables::new()).map(Some);
            }
        }
        Ok(None)
    }

    fn invoke_all(&self, planner: &mut Planner<'_>, mut words: &[String]) -> Planned {
        if words.is_empty() {
            let marked = self.recipes().find(|(_, recipe)| attribute(recipe, "default").is_some());
            let (file, root) = &self.files[0];
            let default = marked.or(root.recipes.first().map(|recipe| (file.as_str(), recipe)));
            return default.map_or(Ok(()), |(file, recipe)| self.run(planner, file, recipe, &[]));
        }
        while let [name, rest @ ..] = words {
            words = &rest[self.invoke(planner, name, rest)?..];
        }
        Ok(())
    }

    /// Runs a recipe, and says how many of the words it took as arguments.
    fn invoke(&self, planner: &mut Planner<'_>, name: &str, words: &[String]) -> Planned<usize> {
        let mut aliases = self.files.iter().flat_map(|(_, file)| &file.aliases);
        let name = aliases.find(|(alias, _)| alias == name).map_or(name, |(_, target)| target);
        if let Some((file, recipe)) = self.recipe(name) {
            let is_variadic = recipe.parameters.iter().any(|parameter| parameter.is_variadic);
            let count =
                if is_variadic { words.len() } else { recipe.parameters.len().min(words.len()) };
            return self.run(planner, file, recipe, &words[..count]).map(|()| count);
        }
        let (first, inner) = name.split_once("::").unwrap_or((name, ""));
        planner.enter()?;
        let count = match (self.submodule(planner, first)?, words) {
            (Some(module), _) if !inner.is_empty() => module.invoke(planner, inner, words)?,
            (Some(module), [name, rest @ ..]) => 1 + module.invoke(planner, name, rest)?,
            (Some(module), []) => module.invoke_all(planner, &[]).map(|()| 0)?,
            (None, _) => 0,
        };
        planner.leave();
        Ok(count)
    }

    fn run(
        &self,
        planner: &mut Planner<'_>,
        file: &str,
        recipe: &Recipe,
        arguments: &[String],
    ) -> Planned {
        planner.once(format!("{file} {} {arguments:?}", recipe.name), |planner| {
            let mut scope = self.scope(file);
            scope.enter(planner, recipe, arguments)?;
            self.depend(planner, &mut scope, &recipe.before)?;
            scope.body(planner, recipe)?;
            self.depend(planner, &mut scope, &recipe.after)
        })
    }

    fn depend(
        &self,
        planner: &mut Planner<'_>,
        scope: &mut Scope<'_>,
        dependencies: &[Applied],
    ) -> Planned {
        for (name, arguments) in
            dependencies.iter().filter(|_| !planner.request.has("--no-deps")).collect::<Vec<_>>()
        {
            let arguments = scope.each(planner, arguments)?;
            self.invoke(planner, name, &arguments)?;
        }
        Ok(())
    }
}

fn attribute<'r>(recipe: &'r Recipe, name: &str) -> Option<&'r [Expression]> {
    recipe.attributes.iter().find(|(known, _)| known == name).map(|(_, arguments)| &arguments[..])
}
