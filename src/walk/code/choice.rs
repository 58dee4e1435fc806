//! Values that may be one of several, and the caps on how many are kept apart.

use super::Evaluator;
use super::effort::Precision;
use super::taint::Taint;
use super::value::{RecordId, Value};
use crate::trace::{Cap, Limited, Trace};

const OPTIONS: Cap = Cap { limit: 64, counts: "possible values of a variable" };
pub const COMBINATIONS: Cap = Cap { limit: 64, counts: "combinations of values" };
pub const COMMAND_LINES: Cap = Cap { limit: 256, counts: "possible forms of a command" };
/// The limit on combinations once exactness has ended, and on a variable's values after that.
const FEW: usize = 8;

const UNCERTAIN_ITEMS: Cap = Cap { limit: 256, counts: "items that a list may or may not have" };
/// These two hold once exactness has ended.
const OBJECTS: Cap = Cap { limit: 4, counts: "lists, objects or functions that a variable may be" };
const FEW_UNCERTAIN_ITEMS: Cap = Cap { limit: 4, ..UNCERTAIN_ITEMS };

/// The value, with one that says it was dropped in place of the options past a cap.
pub fn bounded(
    value: Value,
    precision: Precision,
    trace: &mut Trace<'_>,
    taint: &mut Taint,
) -> Value {
    let is_exact = precision == Precision::Exact;
    let most = if precision == Precision::Coarse { FEW } else { OPTIONS.limit };
    if value.options().len() <= OBJECTS.limit {
        return value;
    }
    let (mut kept, mut rest, mut objects) = (Vec::new(), Vec::new(), 0);
    for option in value.options() {
        let is_object = !is_exact && matches!(option, Value::Record(_) | Value::Function(_));
        objects += usize::from(is_object);
        let has_room = kept.len() < most && !(is_object && objects > OBJECTS.limit);
        if has_room || *option == Value::Absent { &mut kept } else { &mut rest }.push(option);
    }
    if rest.is_empty() {
        return value;
    }
    let cap = if objects > OBJECTS.limit { OBJECTS } else { Cap { limit: most, ..OPTIONS } };
    let dropped = taint.dropped(cap, rest.into_iter().filter_map(Value::as_text), trace);
    Value::either(kept.into_iter().cloned().chain([dropped]))
}

impl Evaluator<'_, '_> {
    /// Each way to settle the choices in `values`, without those that are absent. Past the cap, every
    /// option still comes up once, and an unknown stands for its other combinations.
    pub(super) fn combinations(&mut self, values: &[Value], cap: Cap) -> Limited<Vec<Vec<Value>>> {
        let counts = || values.iter().map(|value| value.options().len());
        let (product, longest) =
            (counts().fold(1, usize::saturating_mul), counts().max().unwrap_or(1));
        let limit = if self.is_exact() { cap.limit } else { FEW };
        let is_whole = product <= limit.max(longest);
        let count = if is_whole { product } else { longest };
        self.trace.spend(count * values.len() * 16)?;
        let combination = |mut number: usize| {
            let pick = |value: &Value| {
                let options = value.options();
                let picked = options[number % options.len()].clone();
                number /= if is_whole { options.len() } else { 1 };
                picked
            };
            values.iter().map(pick).filter(|value| *value != Value::Absent).collect()
        };
        let mut combinations: Vec<Vec<_>> = (0..count).map(combination).collect();
        if !is_whole {
            // From the first value that may be absent, not even their number is known.
            let (certain, rest) =
                values.split_at(values.iter().take_while(|it| !it.may_be_absent()).count());
            let (cap, mut vague) = (Cap { limit, ..cap }, Vec::new());
            for value in certain {
                let is_open = matches!(value, Value::Either(_));
                vague.push(if is_open {
                    self.widened(cap, value.options())?
                } else {
                    value.clone()
                });
            }
            if !rest.is_empty() {
                combinations.extend(rest.iter().all(Value::may_be_absent).then(|| vague.clone()));
                vague.push(self.widened(cap, rest)?);
            }
            combinations.push(vague);
        }
        Ok(combinations)
    }

    /// Keeps a list short: from its first uncertain item on, one item stands for any of them.
    pub(super) fn summarize(&mut self, list: RecordId) -> Limited<()> {
        let cap = if self.is_exact() { UNCERTAIN_ITEMS } else { FEW_UNCERTAIN_ITEMS };
        if self.heap.length_bound(list) <= cap.limit {
            return Ok(());
        }
        let (cells, items) = (self.heap.item_cells(list), self.heap.items(list));
        if items.iter().filter(|item| item.may_be_absent()).count() <= cap.limit {
            return Ok(());
        }
        let first = items.iter().take_while(|item| !item.may_be_absent()).count();
        self.trace.spend(items.iter().map(Value::weight).sum())?;
        let more = self.widened(cap, &items[first..])?;
        let summary = Value::either(items[first..].iter().cloned()).or(more);
        self.heap.replace_items(list, &cells[first..], summary);
        Ok(())
    }

    /// Computes with each combination. `compute` changes no state.
    pub(super) fn combined(
        &mut self,
        values: &[Value],
        mut compute: impl FnMut(&mut Self, &[Value]) -> Limited<Value>,
    ) -> Limited<Value> {
        if !values.iter().any(|value| matches!(value, Value::Either(_) | Value::Absent)) {
            return compute(self, values);
        }
        let mut results = Vec::new();
        for values in self.combinations(values, COMBINATIONS)? {
            results.push(compute(self, &values)?);
        }
        Ok(Value::either(results))
    }
}
