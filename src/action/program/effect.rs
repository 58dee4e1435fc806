//! Turns each described effect into actions.

use super::Run;
use super::select::{self, Chosen};
use super::spec::ArchivedVerb as Verb;
use crate::action::address::split_host;
use crate::action::analyzer::Analyzer;
use crate::action::files::{self, Planned, Reach, full_path, is_standard_input};
use crate::action::limit::Limited;
use crate::action::unknown::Hole;
use crate::world::Entry;

impl<'a> Analyzer<'a> {
    /// The effects that set the scene for the others.
    pub(super) fn prepare(&mut self, run: &mut Run<'a>, effects: &[Chosen<'a>]) -> Limited<()> {
        let mut content: Vec<String> =
            run.context.stdin.iter().map(|stdin| stdin.text.clone()).collect();
        for Chosen { effect, values, .. } in effects {
            for value in values {
                match effect.verb {
                    Verb::Chdir => run.state.cwd = full_path(&run.state.cwd, value).into(),
                    Verb::Unset if value == "*" => run.state.variables.clear(),
                    Verb::Unset => run.state.variables.set(value, [], false),
                    Verb::Login => run.logins.push(value.clone()),
                    Verb::Feed => content.push(value.clone()),
                    _ => {}
                }
            }
        }
        if !effects.is_empty() {
            run.origin.place = self.origin(&run.state, &run.context).place;
        }
        for Chosen { effect, values, .. } in effects {
            match effect.verb {
                Verb::Prints(output) => run.output = run.output.or(Some(output)),
                Verb::Push => run.origin.place.branches = Some(self.destinations(values, run)),
                Verb::FeedFile => values
                    .iter()
                    .for_each(|file| content.extend(self.texts_in(file, &run.origin.place))),
                _ => {}
            }
        }
        if effects.iter().any(|chosen| matches!(chosen.effect.verb, Verb::Feed | Verb::FeedFile)) {
            content.extend(self.texts_behind(&content, &run.origin.place));
        }
        if !content.is_empty() {
            // A semicolon keeps apart statements that are fed separately.
            let content = content.join("\n;\n");
            self.spend(content.len())?;
            run.origin = run.origin.with_content(content);
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, run: &mut Run<'a>, chosen: &Chosen<'a>) -> Limited<()> {
        let Chosen { effect, values, reach, .. } = chosen;
        let place = run.origin.place.clone();
        let exists = |this: &Self, path: &str| {
            this.entry(&this.real_path(path, &place), &place) != Entry::Missing
        };
        let paths: Vec<_> =
            values.iter().filter(|path| !effect.existing || exists(self, path)).collect();
        match &effect.verb {
            Verb::Read => {
                paths.into_iter().try_for_each(|path| self.read_operand(run, path, chosen))
            }
            Verb::Write => {
                paths.into_iter().try_for_each(|path| self.write_operand(run, path, *reach))
            }
            Verb::Delete => self.delete_operands(run, &paths, chosen),
            Verb::Transfer { kind, to } => self.transfer(run, *kind, to, chosen),
            Verb::Download { to } => self.download(run, to, chosen),
            Verb::Mkdir => paths.into_iter().try_for_each(|path| {
                if !exists(self, path) {
                    self.write(path, Reach::Itself, &run.origin)?;
                    let folder = self.real_path(path, &place);
                    if run.fetches {
                        self.files.fill(folder.clone(), run.node);
                    }
                    self.files.plan(folder, Planned::Folder);
                }
                Ok(())
            }),
            Verb::Fetch => {
                let mut urls =
                    values.iter().filter(|url| !effect.hosts || split_host(url).is_some());
                urls.try_for_each(|url| self.contact(run, url))
            }
            Verb::Exec { .. } if run.found_task => Ok(()),
            Verb::Exec { remote } => self.exec(run, chosen, *remote),
            Verb::Code { language, remote } => self.code(run, chosen, *language, *remote),
            Verb::Script(language) => self.script(run, chosen, *language),
            Verb::Patch => values.iter().try_for_each(|file| self.patch(run, file)),
            Verb::Task => self.task(run, chosen),
            Verb::Switch => {
                let branch = paths.first().filter(|name| {
                    !exists(self, name) || !effect.select.iter().any(select::is_positional)
                });
                let branch = branch.map(|name| {
                    if *name == "-" { Hole::Any.labelled("-") } else { (*name).clone() }
                });
                run.switches_to = run.switches_to.take().or(branch);
                Ok(())
            }
            Verb::Prints(_)
            | Verb::Chdir
            | Verb::Unset
            | Verb::Login
            | Verb::Feed
            | Verb::FeedFile
            | Verb::Push => Ok(()),
        }
    }

    pub(super) fn contact(&mut self, run: &mut Run<'a>, url: &str) -> Limited<()> {
        run.fetches = true;
        self.fetch(url, &run.origin)
    }

    fn read_operand(&mut self, run: &mut Run<'a>, path: &str, chosen: &Chosen<'a>) -> Limited<()> {
        run.files_read.push(path.to_owned());
        if is_standard_input(path) {
            return Ok(());
        }
        self.read(path, chosen.reach, &run.origin)?;
        match (files::whole_folder(path), chosen.reach) {
            (Some(folder), _) => self.grep(run, folder),
            (None, Reach::Beneath) => self.grep(run, path),
            (None, _) => Ok(()),
        }
    }
}
