//! The facts as they are now.

use std::rc::Rc;

use super::questions::Facts;
use super::secret::{Inquiry, Texts};
use super::stakes::Stakes;
use super::step::Step;
use super::{Exposure, Loss, Reached};
use crate::call::Call;
use crate::path;
use crate::trace::{Place, Target};
use crate::value::TextBuf;
use crate::world::{Entry, World};

const MAX_TEXT_BYTES: usize = 64 << 20;

pub struct Present<'a> {
    pub(super) call: &'a Call,
    pub(super) world: &'a World,
    pub(super) stakes: Stakes<'a>,
}

impl<'a> Present<'a> {
    pub fn new(call: &'a Call, project: &'a str, world: &'a World) -> Self {
        Self { call, world, stakes: Stakes::new(call, project, world) }
    }

    /// What is in a folder and in its subfolders, one path a line. A folder's ends in a slash.
    fn outline(&self, folder: &str) -> String {
        let list = |prefix: String| {
            let entries = self.world.list_kinds(&path::join(folder, &prefix));
            entries.map(move |(name, kind)| {
                [&*prefix, &name, if kind.is_dir() { "/" } else { "" }].concat()
            })
        };
        let mut names: Vec<_> = list(String::new()).collect();
        names.extend(names.clone().into_iter().filter(|name| name.ends_with('/')).flat_map(list));
        names.join("\n")
    }
}

impl Facts for Present<'_> {
    fn var(&self, name: &str) -> Option<String> {
        self.world.var(name)
    }

    fn resolve(&self, path: &str) -> String {
        self.world.resolve(path)
    }

    fn branches(&self, place: &Place) -> Rc<[TextBuf]> {
        place.current_branches(self.world)
    }

    fn exists(&self, target: &Target) -> Option<bool> {
        target.exists.map(|exists| self.call.exists.unwrap_or(exists))
    }

    fn text(&self, step: Step<'_>) -> Option<Rc<str>> {
        let Some(target) = step.action().effect.target() else { return Some("".into()) };
        // It is unknown for a path that is computed, or on another machine.
        target.exists?;
        let path = target.written.known()?;
        match self.world.target(&path) {
            Entry::File => Some(self.world.read_text(&path, MAX_TEXT_BYTES).ok()?.into()),
            Entry::Folder if target.is_deep => Some(self.outline(&path).into()),
            _ => Some("".into()),
        }
    }

    fn target(&self, step: Step<'_>) -> Rc<Reached> {
        Reached::by(step, Some(self.world)).into()
    }

    fn size(&self, step: Step<'_>) -> Option<u64> {
        let target = step.action().effect.target().filter(|target| target.exists == Some(true))?;
        self.world.size(&target.written.known()?)
    }

    fn exposes(&self, step: Step<'_>, wanted: Exposure) -> Option<bool> {
        Inquiry { step, call: self.call, texts: Texts::Machine(self.world), wanted }.holds()
    }

    fn holders(&self, step: Step<'_>) -> Vec<String> {
        let (texts, wanted) = (Texts::Machine(self.world), Exposure::Secret);
        Inquiry { step, call: self.call, texts, wanted }.holders().unwrap_or_default()
    }

    fn is_tracked(&self, step: Step<'_>) -> Option<bool> {
        let target = step.action().effect.target()?;
        self.stakes.is_tracked(&target.exists.and(target.real().known())?)
    }

    fn loss(&self, step: Step<'_>) -> Option<Rc<Loss>> {
        Some(self.stakes.loss(step))
    }

    fn is_fresh(&self, step: Step<'_>) -> Option<bool> {
        Some(self.stakes.is_fresh(step))
    }
}
