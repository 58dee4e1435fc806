//! Values that may be one of several, and the caps on how many are kept apart.

use super::Evaluator;
use super::taint::Taint;
use super::value::Value;
use crate::trace::{Cap, Limited, Trace};

const OPTIONS: Cap = Cap { limit: 64, counts: "possible values of a variable" };
pub const COMBINATIONS: Cap = Cap { limit: 64, counts: "combinations of values" };
pub const COMMAND_LINES: Cap = Cap { limit: 256, counts: "possible forms of a command" };
/// The limit on combinations once exactness has ended.
const FEW: usize = 8;

/// The value, with one that says it was dropped in place of the options past the cap.
pub fn bounded(value: Value, trace: &mut Trace<'_>, taint: &mut Taint) -> Value {
    let Some((kept, rest)) =
        value.options().split_at_checked(OPTIONS.limit).filter(|(_, rest)| rest.len() > 1)
    else {
        return value;
    };
    let dropped = taint.dropped(OPTIONS, rest.iter().filter_map(Value::as_text), trace);
    Value::either(
        kept.iter().cloned().chain([dropped]).chain(value.may_be_absent().then_some(Value::Absent)),
    )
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
            let mut vague = Vec::new();
            for value in values {
                let is_open = matches!(value, Value::Either(_));
                vague.push(if is_open {
                    self.widened(Cap { limit, ..cap }, value.options())?
                } else {
                    value.clone()
                });
            }
            combinations.push(vague);
        }
        Ok(combinations)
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
