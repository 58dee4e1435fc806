//! Actions on paths and hosts.

use std::rc::Rc;

use super::action::{Change, Effect, Origin, Place, Target};
use super::address::Address;
use super::budget::{Limited, MAX_COMMAND_BYTES};
use super::files::{FileTooLarge, Planned, Version};
use super::flow::{Data, Stream};
use super::gap::Cap;
use super::state::Trace;
use crate::catalog::kind::{OpaqueKind, Sink};
use crate::value::{Kind, Node, Text, TextBuf, text};
use crate::world::Entry;

const VERSIONS: Cap = Cap { limit: 8, counts: "possible contents of a file" };
/// What an action costs covers matching a path of this length. A longer one costs more.
const USUAL_PATH_BYTES: usize = 256;
const FILE_BYTES: Cap = Cap { limit: MAX_COMMAND_BYTES, counts: "bytes in a file" };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Itself,
    Beneath,
    /// Everything beneath it if it turns out to be a folder, as with a move.
    Whole,
}

/// Whether a path is a stream and not a file.
fn is_stream(path: &Text) -> bool {
    path.is_any_of(&["/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty"])
        || path.starts_with("/dev/fd/")
        || path.starts_with("/proc/self/fd/")
}

impl<'a> Trace<'a> {
    /// The path, and then what it is if its unknown part turns out to be one of the suspects.
    fn targets(
        &mut self,
        path: &Text,
        reach: Reach,
        follows: bool,
        place: &Place,
    ) -> Limited<Vec<Target>> {
        let mut targets = Vec::from_iter(self.target(path, reach, follows, place)?);
        for suspect in self.unknowns().suspects(path) {
            let path = text![path.known_start(), suspect, path.known_end()];
            targets.extend(self.target(&path, reach, follows, place)?);
        }
        Ok(targets)
    }

    /// The same, and then the path under the name that a link among the user's settings gives it.
    fn with_links(&mut self, path: &Text, reach: Reach, place: &Place) -> Limited<Vec<Target>> {
        let mut targets = self.targets(path, reach, true, place)?;
        let own = targets.first().filter(|target| target.resolved.is_none() && !place.is_remote);
        if let Some(link) = own.and_then(|it| self.world().linked_as(&it.written.known()?)) {
            targets.extend(self.target(&Text::new(&link), reach, true, place)?);
        }
        Ok(targets)
    }

    /// Removing a link is not removing its target, so a delete doesn't follow the last component.
    fn target(
        &mut self,
        path: &Text,
        reach: Reach,
        follows: bool,
        place: &Place,
    ) -> Limited<Option<Target>> {
        let length = place.cwd.len() + path.len();
        self.spend(length * 4 + length.saturating_sub(USUAL_PATH_BYTES) * 32)?;
        let is_everything = path.whole_folder().is_some();
        let path = path.whole_folder().unwrap_or(path);
        let located = place.cwd.locate(path);
        let written = located.normalized();
        if path.is_empty() || is_stream(&written) {
            return Ok(None);
        }
        let files = self.files();
        let real = match located.rsplit_once('/') {
            Some((folder, name)) if !follows && !name.is_any_of(&["", ".", ".."]) => {
                let folder = files.real_path(&text![folder, "/"], place);
                let named = text![folder.trim_end_matches('/'), "/", name].normalized();
                // On Windows the name itself may be short for another.
                match cfg!(windows) && files.entry(&named, place) == Entry::Folder {
                    true => files.real_path(&named, place),
                    false => named,
                }
            }
            _ => files.real_path(&located, place),
        };
        let entry = files.entry(&real, place);
        let (folder, name) = written.rsplit_once('/').unwrap_or((Text::EMPTY, &written));
        let is_partial = !name.is_known() && name.contains(char::is_alphanumeric);
        Ok(Some(Target {
            shortest: is_partial.then(|| text![folder, "/", name.without_unknowns()]),
            recursive: is_everything
                || reach == Reach::Beneath
                || (reach == Reach::Whole && entry == Entry::Folder),
            is_deep: (is_everything || reach != Reach::Itself)
                && matches!(entry, Entry::Folder | Entry::Missing),
            exists: (real.is_known() && !place.is_remote).then_some(entry != Entry::Missing),
            resolved: Some(real).filter(|real| *real != written),
            written,
        }))
    }

    pub fn read(&mut self, path: &Text, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        if let Some(node) = origin.node.filter(|_| self.files().has_plans()) {
            let real = self.files().real_path(path, &origin.place);
            for version in self.files().versions(&real).to_vec() {
                self.spend(version.added.weight())?;
                self.flows_mut().relay(node, &*version.added);
            }
        }
        let targets = self.with_links(path, reach, &origin.place)?;
        targets.into_iter().try_for_each(|target| self.add(Effect::Read(target), origin))
    }

    pub fn write(&mut self, path: &Text, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        let targets = self.with_links(path, reach, &origin.place)?;
        targets.into_iter().try_for_each(|target| self.add(Effect::Write(target), origin))
    }

    pub fn delete(&mut self, path: &Text, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        for target in self.targets(path, reach, false, &origin.place)? {
            let blind =
                (target.recursive && target.written.is_wild()).then(|| target.written.clone());
            self.add(Effect::Delete(target), origin)?;
            blind.map_or(Ok(()), |path| self.opaque(OpaqueKind::Delete, &path, origin))?;
        }
        Ok(())
    }

    pub fn fetch(&mut self, url: &Text, origin: &Origin<'a>) -> Limited<()> {
        if let Some((_, path)) =
            url.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))
        {
            let decoded =
                url.known().and_then(|url| url::Url::parse(&url).ok()?.to_file_path().ok());
            let decoded = decoded.as_deref().and_then(|path| path.to_str()).map(TextBuf::from);
            return self.read(decoded.as_deref().unwrap_or(path), Reach::Itself, origin);
        }
        self.spend(url.len())?;
        self.flows_mut().deliver(origin.node.as_slice(), Sink::Network);
        self.add(Effect::Fetch(Address::new(url)), origin)
    }

    /// Writes `output` to a file, and remembers it for whatever reads or runs the file later.
    pub fn save(
        &mut self,
        path: &Text,
        output: Stream,
        change: Change<'a>,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        let real = self.files().real_path(path, &origin.place);
        if is_stream(&real) {
            if real != "/dev/null" {
                self.flows_mut().deliver(&output, Sink::Screen);
            }
            return Ok(());
        }
        let node = self.flows_mut().add(None);
        self.flows_mut().absorb(node, &output);
        self.flows_mut().deliver(&output, Sink::File);
        self.spend(output.weight())?;
        let replaces = matches!(change, Change::Replace);
        let origin =
            Origin { node: Some(node), change, ..origin.with_content(output.text.clone()) };
        self.write(path, Reach::Itself, &origin)?;
        match (origin.place.is_remote, replaces) {
            (true, _) => Ok(()),
            (_, true) => self.store(real, vec![Version::of(output)]),
            (_, false) => self.append(real, &output),
        }
    }

    fn append(&mut self, real_path: TextBuf, more: &Stream) -> Limited<()> {
        let mut versions = self.files_mut().take_versions(&real_path);
        // A version with a whole line more does all that one without it does.
        let is_subsumed = more.text.ends_with('\n') && versions.len() * 2 > VERSIONS.limit;
        let unchanged =
            if self.branching > 0 && !is_subsumed { versions.clone() } else { Vec::new() };
        for version in &mut versions {
            let is_copied = Rc::strong_count(&version.added) > 1;
            self.spend(more.weight() + if is_copied { version.added.weight() } else { 0 })?;
            Rc::make_mut(&mut version.added).append(more);
        }
        versions.extend(unchanged);
        self.plan_versions(real_path, versions)
    }

    /// Replaces a file's content. Under a branch the earlier content stays too, as this may not run.
    pub fn store(&mut self, real_path: TextBuf, mut versions: Vec<Version>) -> Limited<()> {
        if self.branching > 0 {
            versions.extend(self.files_mut().take_versions(&real_path));
        }
        self.plan_versions(real_path, versions)
    }

    fn plan_versions(&mut self, real_path: TextBuf, mut versions: Vec<Version>) -> Limited<()> {
        if versions.len() > VERSIONS.limit {
            self.spend(versions.iter().map(|version| version.added.weight()).sum())?;
            let gathering = self.flows_mut().add(None);
            for version in &versions {
                self.flows_mut().relay(gathering, &version.added.makers[..]);
            }
            let text = self.give_up(VERSIONS, versions.iter().map(|version| &*version.added.text));
            let added = Rc::new(Stream { text, makers: vec![gathering] });
            versions =
                vec![Version { base: versions.iter().find_map(|it| it.base.clone()), added }];
        }
        self.files_mut().plan(real_path, Planned::File(versions));
        Ok(())
    }

    /// A file's text if the call wrote it. One on disk is left unread, since it may hold secrets:
    /// its text is the output of `node`.
    pub fn text_of_file(&mut self, path: &Text, node: Node, place: &Place) -> Stream {
        let real = self.files().real_path(path, place);
        let on_disk = match self.files().versions(&real) {
            _ if place.is_remote => None,
            [] => Some(real),
            [Version { base: None, added }] => {
                return Stream { text: added.text.clone(), makers: vec![node] };
            }
            [Version { base, added }] if added.text.is_empty() => base.clone(),
            _ => None,
        };
        if let Some(path) = on_disk {
            self.flows_mut().note_file(node, path);
        }
        let label = format!("$(<{})", self.unknowns().show(path));
        Stream::of(self.unknowns().output_of(Kind::Any, node, &label))
    }

    /// Each text that a file may hold, for a program that takes orders from it. They are never shown.
    pub fn texts_in(&mut self, path: &Text, place: &Place) -> Limited<Vec<TextBuf>> {
        let real = self.files().real_path(path, place);
        let versions = match self.files().versions(&real) {
            _ if place.is_remote => Vec::new(),
            [] => vec![Version::on_disk(real)],
            versions => versions.to_vec(),
        };
        let mut texts = Vec::new();
        for Version { base, added } in versions {
            let mut text = match base.map(|base| self.files().text_on_disk(&base)) {
                Some(Err(FileTooLarge)) => self.give_up(FILE_BYTES, []),
                Some(Ok(Some(text))) => text,
                Some(Ok(None)) | None => TextBuf::new(),
            };
            text.push(&added.text);
            self.spend(text.len())?;
            texts.extend((!text.is_empty()).then_some(text));
        }
        Ok(texts)
    }

    /// The texts of the files whose content stands in `text`, as after `cat file |`.
    pub fn texts_behind(&mut self, text: &Text, place: &Place) -> Limited<Vec<TextBuf>> {
        let mut texts = Vec::new();
        for node in text.sources(self.unknowns()) {
            if let Some(file) = self.flows().file(node).map(Text::to_owned) {
                texts.extend(self.texts_in(&file, place)?);
            }
        }
        Ok(texts)
    }
}
