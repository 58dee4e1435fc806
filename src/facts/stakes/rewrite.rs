//! Where the text of a file goes once it is read. To write a file anew from its own text is to edit it.

use foldhash::{HashMap, HashSet};

use super::deed::{Deed, last_of_command};
use super::paths::known;
use crate::catalog::kind::Sink;
use crate::trace::{Action, Actions, Effect, Target};
use crate::value::Node;
use crate::words::listed;
use crate::words::stakes::{ARCHIVERS, SOAKERS};

/// The writes of a call.
pub struct Writes<'c, 'a> {
    actions: &'c Actions<'a>,
    by_node: HashMap<Node, Vec<usize>>,
    by_file: HashMap<String, Vec<usize>>,
}

fn file_of(action: &Action<'_>) -> Option<String> {
    known(action.effect.target()?.real())
}

fn program_of<'c>(action: &'c Action<'_>) -> &'c str {
    action.command.as_ref().map_or("", |command| command.program.marked())
}

impl<'c, 'a> Writes<'c, 'a> {
    pub fn of(actions: &'c Actions<'a>) -> Self {
        let mut writes = Self { actions, by_node: HashMap::default(), by_file: HashMap::default() };
        let all = actions.list.iter().enumerate();
        for (at, action) in all.filter(|(_, action)| matches!(action.effect, Effect::Write(_))) {
            action.node.into_iter().for_each(|it| writes.by_node.entry(it).or_default().push(at));
            file_of(action)
                .into_iter()
                .for_each(|it| writes.by_file.entry(it).or_default().push(at));
        }
        writes
    }

    /// The deed of the read at this place.
    pub fn read(&self, at: usize, target: &Target) -> Option<Deed> {
        let (list, flows) = (&self.actions.list, &self.actions.flows);
        let (read, file, node) = (&list[at], known(target.real())?, list[at].node?);
        let program = program_of(read);
        let reaches = |sink| flows.reaches(node, sink);
        let own = self
            .by_file
            .get(&file)
            .map_or(&[][..], |all| &all[all.partition_point(|it| *it < at)..]);
        // As in `sort list > list`, the file is empty before it is read.
        let empties = |write: &Action<'_>| {
            let (start, end) = write.order.overlaps;
            (start..end).contains(&at) && !listed(SOAKERS, program_of(write))
        };
        if own.first().is_some_and(|write| empties(&list[*write])) {
            return None;
        }
        if listed(ARCHIVERS, program) && (reaches(Sink::File) || reaches(Sink::Network)) {
            return Some(Deed::Archives(file));
        }
        let last = last_of_command(at, self.actions);
        if program == "cat" && matches!(last.effect, Effect::Write(_)) && reaches(Sink::File) {
            return Some(Deed::Archives(file));
        }
        (!own.is_empty() && !target.is_deep).then_some(())?;
        let fed = flows.downstream(node).into_iter().filter_map(|it| self.by_node.get(&it));
        let into: HashSet<_> = fed.flatten().filter_map(|it| file_of(&list[*it])).collect();
        Some(Deed::Reads { file, into: into.into_iter().collect() })
    }
}
