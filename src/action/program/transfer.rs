//! Programs that write, delete, copy, move, link and download files.

use super::Run;
use super::select::{Chosen, View, is_positional};
use super::spec::{ArchivedSelector, Output, Transfer};
use crate::action::address::{Address, split_host};
use crate::action::analyzer::{Analyzer, Origin};
use crate::action::files::{Planned, Reach, Version, full_path};
use crate::action::flow::Stream;
use crate::action::kind::Sink;
use crate::action::limit::Limited;
use crate::action::unknown::{self, Hole};
use crate::path;
use crate::world::Entry;

/// A folder with more names than this is copied as a whole.
const MAX_NAMES_COPIED: usize = 1000;

impl<'a> Analyzer<'a> {
    pub(super) fn write_operand(
        &mut self,
        run: &mut Run<'a>,
        path: &str,
        reach: Reach,
    ) -> Limited<()> {
        if path == "-" {
            return Ok(());
        }
        run.writes = true;
        let input = run.context.stdin.as_deref().cloned();
        if let (Some(input), Some(Output::Input)) = (&input, run.output) {
            return self.save(path, input.clone(), true, &run.origin);
        }
        let real = self.real_path(path, &run.origin.place);
        if self.entry(&real, &run.origin.place) == Entry::Folder {
            let is_new = |file: &String| {
                !self.files.versions(&self.real_path(file, &run.origin.place)).is_empty()
            };
            if run.fetches || input.is_some() || run.files_read.iter().any(is_new) {
                self.files.fill(real, run.node);
            }
            self.actions.flows.deliver([run.node], Sink::File);
            return self.write(path, reach, &run.origin);
        }
        let changes_new_file =
            run.origin.content.is_some() && !self.files.versions(&real).is_empty();
        if reach == Reach::Itself
            && (run.fetches || input.is_some() || changes_new_file || real.starts_with("/dev/"))
        {
            return self.save(
                path,
                run.unknown_output(Hole::Any, run.node),
                !run.fetches,
                &run.origin,
            );
        }
        self.actions.flows.deliver([run.node], Sink::File);
        self.write(path, reach, &run.origin)?;
        if self.files.get(&real).is_none() && !run.files_read.is_empty() {
            self.store(real.clone(), vec![made_from(real, run)]);
        }
        Ok(())
    }

    pub(super) fn delete_operands(
        &mut self,
        run: &mut Run<'a>,
        paths: &[&String],
        chosen: &Chosen<'a>,
    ) -> Limited<()> {
        let mut emptied = Vec::new();
        for path in paths.iter().filter(|path| !chosen.effect.hosts || split_host(path).is_none()) {
            self.delete(path, chosen.reach, &run.origin)?;
            let located = full_path(&run.state.cwd, path);
            let folder = self
                .control
                .swept
                .iter()
                .take(64)
                .find(|folder| Some(folder.as_str()) == path::parent(&located));
            emptied.extend(
                folder
                    .filter(|folder| chosen.reach == Reach::Beneath && !emptied.contains(*folder))
                    .cloned(),
            );
        }
        // `rm -r folder/*` is as good as removing the folder.
        emptied
            .iter()
            .try_for_each(|folder| self.delete(&format!("{folder}/"), Reach::Beneath, &run.origin))
    }

    pub(super) fn download(
        &mut self,
        run: &mut Run<'a>,
        to: &[ArchivedSelector],
        chosen: &Chosen<'a>,
    ) -> Limited<()> {
        let folder = destination(run, to, chosen).unwrap_or_else(|| ".".to_owned());
        for url in &chosen.values {
            let address = Address::new(url);
            let name = address
                .text
                .split(['?', '#'])
                .next()
                .and_then(|url| url.splitn(4, '/').nth(3))
                .map(path::file_name);
            run.fetches = true;
            self.write_operand(
                run,
                &format!(
                    "{folder}/{}",
                    name.filter(|name| !name.is_empty()).unwrap_or("index.html")
                ),
                Reach::Itself,
            )?;
        }
        Ok(())
    }

    pub(super) fn transfer(
        &mut self,
        run: &mut Run<'a>,
        kind: Transfer,
        to: &[ArchivedSelector],
        chosen: &Chosen<'a>,
    ) -> Limited<()> {
        let Some(destination) = destination(run, to, chosen) else { return Ok(()) };
        let is_elsewhere = |path: &str| chosen.effect.hosts && split_host(path).is_some();
        let place = run.origin.place.clone();
        let is_into = chosen.values.len() > 1
            || destination.ends_with('/')
            || !to.iter().any(is_positional)
            || self.is_folder(&destination, &place);
        run.writes = true;
        if is_elsewhere(&destination) {
            self.contact(run, &destination)?;
        }
        for source in &chosen.values {
            let real = self.real_path(source, &place);
            let is_folder = self.entry(&real, &place) == Entry::Folder;
            let reach = match kind {
                Transfer::Copy if self.entry(&real, &place) != Entry::File => chosen.reach,
                Transfer::Move | Transfer::Link if is_folder => Reach::Beneath,
                _ => Reach::Itself,
            };
            match kind {
                _ if is_elsewhere(source) => self.contact(run, source)?,
                Transfer::Copy => self.read(source, reach, &run.origin)?,
                Transfer::Move => self.delete(source, Reach::Whole, &run.origin)?,
                Transfer::Link => {}
            }
            if is_elsewhere(&destination) {
                continue;
            }
            let name = path::file_name(
                split_host(source)
                    .filter(|_| is_elsewhere(source))
                    .map_or(source, |(_, path)| path),
            );
            // `cp -r a/. b` and `rsync -r a/ b` copy what is in the folder.
            let copies_content = reach == Reach::Beneath
                && (name == "." || (chosen.effect.hosts && source.ends_with('/')));
            let names: Vec<_> = if copies_content && is_folder {
                self.world.list(&real).take(MAX_NAMES_COPIED).collect()
            } else {
                Vec::new()
            };
            if (1..MAX_NAMES_COPIED).contains(&names.len()) {
                for name in names {
                    self.put(
                        run,
                        kind,
                        &path::join(source, &unknown::sanitize(&name)),
                        &format!("{destination}/{}", unknown::sanitize(&name)),
                        reach,
                    )?;
                }
            } else {
                let target = if is_into && !copies_content {
                    format!("{destination}/{name}")
                } else {
                    destination.clone()
                };
                self.put(run, kind, source, &target, reach)?;
            }
        }
        Ok(())
    }

    fn put(
        &mut self,
        run: &mut Run<'a>,
        kind: Transfer,
        source: &str,
        target: &str,
        reach: Reach,
    ) -> Limited<()> {
        let place = run.origin.place.clone();
        let (from, real) = (self.real_path(source, &place), self.real_path(target, &place));
        if reach == Reach::Itself && (run.fetches || real.starts_with("/dev/")) {
            return self.write_operand(run, target, reach);
        }
        self.actions.flows.deliver([run.node], Sink::File);
        let origin: Origin<'a> =
            run.origin.with_content(run.unknown_output(Hole::Any, run.node).text);
        self.write(target, reach, &origin)?;
        match (kind, self.files.versions(&from).to_vec()) {
            _ if place.is_remote => {}
            (Transfer::Link, _) => {
                self.files.plan(full_path(&place.cwd, target), Planned::Link(source.into()))
            }
            _ if reach == Reach::Beneath => self.files.plan(real, Planned::Folder),
            (_, versions) if versions.is_empty() => self.store(real, vec![made_from(from, run)]),
            (_, versions) => self.store(real, versions),
        }
        Ok(())
    }
}

fn destination(run: &Run<'_>, to: &[ArchivedSelector], chosen: &Chosen<'_>) -> Option<String> {
    View { command: &run.command, state: &run.state, level: chosen.level }.select(to).pop()
}

fn made_from(base: String, run: &Run<'_>) -> Version {
    Version {
        base: Some(base),
        added: Stream { text: String::new(), makers: vec![run.node] }.into(),
    }
}
