//! The facts of a call that isn't being made now: an example, or one from the past.

use std::rc::Rc;

use super::present::Present;
use super::questions::Facts;
use super::secret::{Inquiry, Texts};
use super::step::Step;
use super::{Exposure, Loss, Reached};
use crate::call::Stated;
use crate::trace::{Place, Target};
use crate::value::TextBuf;

pub struct Supposed<'a> {
    stated: Stated,
    /// Whether there is work to lose where an example doesn't say. Nobody knows for a past call.
    has_work: Option<bool>,
    present: Present<'a>,
}

impl<'a> Supposed<'a> {
    /// An example whose paths are there has tracked files in them, with the user's changes.
    pub fn example(stated: Stated, present: Present<'a>) -> Self {
        Self { stated, has_work: Some(present.call.exists != Some(false)), present }
    }

    pub fn past(present: Present<'a>) -> Self {
        Self { stated: Stated::default(), has_work: None, present }
    }

    pub fn without_stakes(mut self) -> Self {
        let stated = &mut self.stated;
        (stated.unsaved, stated.fresh, stated.tracked) = (Some(false), Some(true), Some(false));
        stated.holds = Some(String::new());
        self
    }
}

impl Facts for Supposed<'_> {
    fn var(&self, name: &str) -> Option<String> {
        self.present.var(name)
    }

    fn resolve(&self, path: &str) -> String {
        self.present.resolve(path)
    }

    fn branches(&self, place: &Place) -> Rc<[TextBuf]> {
        self.present.branches(place)
    }

    fn exists(&self, target: &Target) -> Option<bool> {
        self.present.exists(target)
    }

    fn text(&self, step: Step<'_>) -> Option<Rc<str>> {
        match &self.stated.holds {
            Some(text) => Some(text.as_str().into()),
            None => self.has_work.and_then(|_| self.present.text(step)),
        }
    }

    fn target(&self, step: Step<'_>) -> Rc<Reached> {
        match (&self.stated.target, self.has_work) {
            (Some(name), _) => Reached::stated(name).into(),
            (None, Some(_)) => self.present.target(step),
            (None, None) => Reached::by(step, None).into(),
        }
    }

    fn size(&self, _: Step<'_>) -> Option<u64> {
        self.has_work.map(|_| self.stated.holds.as_ref().map_or(0, |text| text.len() as u64))
    }

    fn exposes(&self, step: Step<'_>, wanted: Exposure) -> Option<bool> {
        let texts = match (self.stated.secret, self.has_work) {
            (Some(is_secret), _) => return Some(is_secret == (wanted == Exposure::Secret)),
            (None, Some(_)) => Texts::Stated(self.stated.holds.as_deref(), self.present.world),
            (None, None) => Texts::Unknown,
        };
        Inquiry { step, call: self.present.call, texts, wanted }.holds()
    }

    fn holders(&self, step: Step<'_>) -> Vec<String> {
        let (texts, wanted) = (Texts::Unknown, Exposure::Secret);
        Inquiry { step, call: self.present.call, texts, wanted }.holders().unwrap_or_default()
    }

    fn is_tracked(&self, _: Step<'_>) -> Option<bool> {
        self.stated.tracked.or(self.has_work)
    }

    fn loss(&self, step: Step<'_>) -> Option<Rc<Loss>> {
        let is_any =
            self.present.stakes.may_destroy(step) && self.stated.unsaved.or(self.has_work)?;
        Some(Loss::stated(is_any).into())
    }

    fn is_fresh(&self, _: Step<'_>) -> Option<bool> {
        self.stated.fresh.or(self.has_work.map(|_| false))
    }
}
