//! Unknown values, the data that they carry, and whether it comes to be shown.

use foldhash::HashSet;

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::member::qualified;
use super::value::Value;
use crate::trace::{Cap, Limited, Stream, Trace, WORD_WORK};
use crate::value::{self, Node, Text, TextBuf, text};
use crate::walk::bridge;

const CONTENTS: &str = "contents";
const COMPUTED: &str = "<computed>";
/// It holds once exactness has ended.
const PARTS: Cap = Cap { limit: 64, counts: "parts of a value that is computed with" };

#[derive(Default)]
pub struct Taint {
    /// What the call's own code has read from files and commands.
    taken_in: Vec<Node>,
    /// The paths of all the files that have been read.
    pub files_read: HashSet<TextBuf>,
    has_read_input: bool,
    /// Whether the call's own code prints anything unknown, or hands it to code that might.
    may_show: bool,
    /// The source of every value that stands for some that were dropped unseen.
    dropped: Option<Node>,
    /// The source of every value that a loop or a product was widened to.
    widened: Option<Node>,
}

fn given_up<'t>(
    source: &mut Option<Node>,
    cap: Cap,
    texts: impl IntoIterator<Item = &'t Text>,
    trace: &mut Trace<'_>,
) -> Value {
    let source = *source.get_or_insert_with(|| trace.flows_mut().add(None));
    text![trace.give_up(cap, texts), trace.unknowns().output_of(value::Kind::Any, source, "")]
        .into()
}

impl Taint {
    pub fn new(may_show: bool) -> Self {
        Self { may_show, ..Self::default() }
    }

    /// Notes that standard input is read, and says whether that is new.
    pub fn reads_input(&mut self) -> bool {
        !std::mem::replace(&mut self.has_read_input, true)
    }

    /// Stands for values that nothing has judged. To act on it is opaque.
    pub fn dropped<'t>(
        &mut self,
        cap: Cap,
        texts: impl IntoIterator<Item = &'t Text>,
        trace: &mut Trace<'_>,
    ) -> Value {
        given_up(&mut self.dropped, cap, texts, trace)
    }

    pub fn is_widened(&self, value: &Value, trace: &Trace<'_>) -> bool {
        let Value::Text(text) = value else { return false };
        let is_given_up = |node: &Node| [self.widened, self.dropped].contains(&Some(*node));
        text.is_anything() && trace.unknowns().nodes(text).iter().any(is_given_up)
    }

    pub fn holds_dropped(&self, text: &Text, trace: &Trace<'_>) -> bool {
        self.dropped.is_some_and(|dropped| trace.unknowns().nodes(text).contains(&dropped))
    }
}

impl Evaluator<'_, '_> {
    /// The values in `values` that are no lists, maps or objects, however deep they lie.
    pub(super) fn leaves(&mut self, values: &[Value]) -> Limited<Vec<Value>> {
        self.leaves_within(values, usize::MAX)
    }

    /// The same, for a value that is computed from them. Past the cap, it may hold anything.
    fn some_leaves(&mut self, values: &[Value]) -> Limited<Vec<Value>> {
        self.leaves_within(values, if self.is_exact() { usize::MAX } else { PARTS.limit })
    }

    fn leaves_within(&mut self, values: &[Value], most: usize) -> Limited<Vec<Value>> {
        let (mut parts, mut is_cut) = (0, false);
        let (mut waiting, mut seen, mut leaves) = (values.to_vec(), HashSet::default(), Vec::new());
        while let Some(value) = waiting.pop() {
            self.trace.spend(WORD_WORK / 2)?;
            parts += 1;
            match value {
                Value::Either(options) => waiting.extend_from_slice(&options),
                Value::Record(_) if parts > most => is_cut = true,
                Value::Record(id) if seen.insert(id) => match self.heap.record(id).kind {
                    RecordKind::List => waiting.extend(self.heap.items(id)),
                    RecordKind::Map | RecordKind::Instance => {
                        for (key, value) in self.heap.fields(id) {
                            let key = Text::from_marked(&key);
                            waiting.extend(
                                [value].into_iter().chain((!key.is_known()).then(|| key.into())),
                            );
                        }
                    }
                    _ => {}
                },
                Value::Text(_) | Value::Object(..) | Value::Name(_) => leaves.push(value),
                _ => {}
            }
        }
        leaves.reverse();
        if is_cut {
            self.taint.may_show |= !self.code.is_on_disk();
            leaves.push(given_up(&mut self.taint.widened, PARTS, [], self.trace));
        }
        Ok(leaves)
    }

    /// Some value that carries on the data in `values`. In a file on disk only what is certain
    /// counts, and it is not certain that any of the data is left in it.
    pub(super) fn made_from(&mut self, values: &[Value]) -> Limited<Value> {
        let leaves = if self.code.is_on_disk() { Vec::new() } else { self.some_leaves(values)? };
        Ok(self.trace.join(COMPUTED, leaves.iter().filter_map(Value::as_text)).into())
    }

    /// What an unknown function gives: it holds what came from files and hosts. A variable's value
    /// is more likely a setting, such as a client's key, so that is not carried on.
    pub(super) fn result_of(&mut self, values: &[Value]) -> Limited<Value> {
        let made = self.made_from(values)?;
        if self.code.is_on_disk() {
            return Ok(made);
        }
        let nodes = self.trace.unknowns().nodes(made.as_text().unwrap_or_default());
        Ok(self.trace.unknowns().made_from(COMPUTED, nodes, Vec::new()).into())
    }

    /// Stands for more values like these, which have been judged.
    pub(super) fn widened(&mut self, cap: Cap, values: &[Value]) -> Limited<Value> {
        let leaves = self.some_leaves(values)?;
        Ok(given_up(
            &mut self.taint.widened,
            cap,
            leaves.iter().filter_map(Value::as_text),
            self.trace,
        ))
    }

    /// Whether some of a text was downloaded, decoded, printed by a command or given up on.
    pub(super) fn is_from_outside(&self, text: &Text) -> bool {
        self.trace
            .unknowns()
            .nodes(text)
            .iter()
            .any(|node| self.trace.flows().file(*node).is_none())
    }

    pub(super) fn take_in(&mut self, nodes: impl IntoIterator<Item = Node>) {
        if !self.code.is_on_disk() {
            self.taint.taken_in.extend(nodes);
        }
    }

    /// The values go to code that is out of sight, which may print them.
    pub(super) fn hand_on(&mut self, values: &[Value]) -> Limited<()> {
        if !self.taint.may_show && !self.code.is_on_disk() {
            let is_wild = |leaf: &Value| leaf.as_text().is_none_or(Text::is_wild);
            self.taint.may_show |= self.some_leaves(values)?.iter().any(is_wild);
        }
        Ok(())
    }

    pub(super) fn show(&mut self, values: &[Value]) -> Limited<()> {
        self.hand_on(values)?;
        let leaves = self.leaves(values)?.into_iter().map(|leaf| self.contents(&leaf));
        let leaves = leaves.collect::<Limited<Vec<_>>>()?;
        if leaves.iter().any(|leaf| matches!(leaf, Value::Object("Environment", _))) {
            self.run(&["printenv".into()], &Arguments::default(), false)?;
        }
        let texts = leaves.iter().filter_map(Value::as_text).filter(|text| text.is_wild());
        let shown = TextBuf::concat(texts);
        if shown.is_empty() {
            return Ok(());
        }
        let (environment, context) = (self.environment.clone(), self.context_here());
        bridge::show_variables(self.trace, &shown, &environment, &context)?;
        let makers = self.trace.unknowns().nodes(&shown);
        self.trace.print(&Stream { text: TextBuf::new(), makers })
    }

    /// What is seen of a value that is shown whole. A library's class may have a property for that.
    pub(super) fn contents(&mut self, value: &Value) -> Limited<Value> {
        match value {
            Value::Object(class, _)
                if self.library.property(&qualified(class, CONTENTS)).is_some() =>
            {
                self.attribute(value, CONTENTS)
            }
            _ => Ok(value.clone()),
        }
    }

    /// Data may take ways that are not followed, so a read counts as shown if anything unknown is.
    pub(super) fn show_what_was_read(self) -> Limited<()> {
        let makers = if self.taint.may_show { self.taint.taken_in } else { Vec::new() };
        self.trace.print(&Stream { text: TextBuf::new(), makers })
    }
}
