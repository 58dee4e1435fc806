//! The text that a write takes out and puts in.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;

use crate::facts::{Facts, Step};
use crate::policy::format::compiled::ArchivedTextPattern;
use crate::trace::{Change, Effect};

pub struct Edit<'a> {
    old: Rc<str>,
    new: Cow<'a, str>,
}

impl<'a> Edit<'a> {
    /// `None` unless both texts are known.
    pub fn of(step: Step<'a>, facts: &dyn Facts) -> Option<Self> {
        let action = step.action();
        let new = action.content.as_deref()?.known()?;
        if let Effect::Tool(_) = action.effect {
            // A tool's content is that of the write that it asks for.
            let is_source = |later: &Step<'_>| later.action().content == action.content;
            return Self::of(step.later().find(is_source)?, facts);
        }
        let old = match &action.change {
            Change::Edit(old) => Rc::from(old.known()?),
            Change::Replace => {
                let is_there = action.effect.target()?.exists == Some(true);
                facts.text(step).filter(|text| is_there || !text.is_empty())?
            }
            _ => return None,
        };
        Some(Self { old, new })
    }

    pub fn changes(&self) -> bool {
        *self.old != *self.new
    }

    pub fn shortens_by(&self, lines: usize) -> bool {
        self.old.lines().count().saturating_sub(self.new.lines().count()) >= lines
    }

    /// Whether the old text has at least this many lines, and most of them go.
    pub fn rewrites(&self, lines: usize) -> bool {
        let (old, new) = (self.old.lines().map(str::trim), self.new.lines().map(str::trim));
        let old = old.filter(|line| !line.is_empty());
        let count = old.clone().count();
        self.old.lines().count() >= lines && 2 * unmatched(old, new).count() > count
    }

    /// Whether a pattern that matches the new text owes that to the edit.
    pub fn adds(&self, pattern: &ArchivedTextPattern) -> bool {
        let spans_lines = || !self.new.lines().any(|line| pattern.matches(line));
        !pattern.matches(&self.old)
            || unmatched(self.new.lines(), self.old.lines()).any(|line| pattern.matches(line))
            || (self.changes() && spans_lines())
    }
}

/// The `lines` that are left when each of the `others` has cancelled one like it.
fn unmatched<'t>(
    lines: impl Iterator<Item = &'t str>,
    others: impl Iterator<Item = &'t str>,
) -> impl Iterator<Item = &'t str> {
    let mut spare = HashMap::<&str, usize>::default();
    others.for_each(|line| *spare.entry(line).or_default() += 1);
    lines.filter(move |line| match spare.get_mut(line) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    })
}
