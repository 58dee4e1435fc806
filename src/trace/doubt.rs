//! The ways in which known text becomes unknown.

use super::action::{Effect, Origin};
use super::budget::Limited;
use super::flow::Stream;
use super::gap::{Cap, Gap};
use super::state::Trace;
use crate::catalog::kind::OpaqueKind;
use crate::value::{Node, Text, TextBuf, text};

impl<'a> Trace<'a> {
    /// An unknown value that carries on the data in all of `texts`.
    pub fn join<'t>(&mut self, label: &str, texts: impl IntoIterator<Item = &'t Text>) -> TextBuf {
        /// With more sources than this, one node gathers them, so that a join in a loop stays small.
        const FEW_NODES: usize = 16;
        let (mut nodes, mut variables): (Vec<Node>, Vec<_>) = Default::default();
        for text in texts {
            nodes.extend(self.unknowns().nodes(text));
            variables.extend(self.unknowns().variables(text));
        }
        // The next step that spends finds out if this was too much.
        let work = (nodes.len() + variables.len()) * 16;
        self.budget.work_left = self.budget.work_left.saturating_sub(work);
        nodes.sort_unstable();
        nodes.dedup();
        variables.sort_unstable();
        variables.dedup();
        if nodes.len() > FEW_NODES {
            let gathering = self.flows_mut().add(None);
            self.flows_mut().relay(gathering, &nodes[..]);
            nodes = vec![gathering];
        }
        self.unknowns().made_from(label, nodes, variables)
    }

    /// Passes a cap. The unknown value that comes back stands for what is `dropped`.
    pub fn give_up<'t>(
        &mut self,
        cap: Cap,
        dropped: impl IntoIterator<Item = &'t Text>,
    ) -> TextBuf {
        self.note(Gap::Capped(cap));
        self.any_of(dropped)
    }

    /// An unknown value that may be any of `texts`, or any word in them.
    pub fn any_of<'t>(&mut self, texts: impl IntoIterator<Item = &'t Text>) -> TextBuf {
        let texts: Vec<_> = texts.into_iter().collect();
        text![self.join("$…", texts.iter().copied()), self.suspects_in(&texts)]
    }

    /// Gives up on a stream's text, but not on where it came from.
    pub fn forget(&self, stream: &mut Stream) {
        stream.text = text![stream.text.derived(), self.suspects_in(&[&stream.text])];
        if !stream.makers.is_empty() {
            stream.text.push(&self.unknowns().made_from("", stream.makers.clone(), Vec::new()));
        }
    }

    /// Whether an unknown value would be a poor stand-in for a word: as a path, it has a name that
    /// some rule watches, or is among the settings in the home folder.
    pub fn is_suspect(&self, word: &Text) -> bool {
        let is_setting =
            word.strip_prefix(self.world().home()).is_some_and(|rest| rest.starts_with("/."));
        is_setting
            || self.watched()(word.parent().unwrap_or_default().marked(), word.file_name().marked())
    }

    /// An unknown that remembers the suspects in `texts`. It is empty if there are none.
    fn suspects_in(&self, texts: &[&Text]) -> TextBuf {
        /// The latest are kept. The value is unknown all the same.
        const MOST: usize = 64;
        let mut suspects = Vec::new();
        for text in texts {
            suspects.extend(self.unknowns().suspects(text));
            let words = text.split([' ', '\t', '\n', '\0', '=', ',']);
            let known = words.filter(|word| !word.is_empty() && word.is_known());
            suspects.extend(known.filter(|word| self.is_suspect(word)).map(Text::to_owned));
        }
        suspects.drain(..suspects.len().saturating_sub(MOST));
        suspects.sort_unstable();
        suspects.dedup();
        if suspects.is_empty() { TextBuf::new() } else { self.unknowns().suspecting(suspects) }
    }

    /// Says that a part of the call can't be known, which a policy may object to.
    pub fn opaque(&mut self, kind: OpaqueKind, part: &Text, origin: &Origin<'a>) -> Limited<()> {
        const MAX_SHOWN: usize = 2000;
        let shown = &part[..part.marked().floor_char_boundary(MAX_SHOWN)];
        self.add(Effect::Opaque(kind, shown.to_owned()), origin)
    }

    /// For `explain`.
    pub fn note(&mut self, gap: Gap) {
        let here = (self.found.list.len(), gap);
        if self.found.gaps.last() != Some(&here) {
            self.found.gaps.push(here);
        }
    }
}
