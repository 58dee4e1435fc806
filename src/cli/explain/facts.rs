//! What the conditions `unsaved`, `secret` and `target` find out about an action.

use crate::engine::Decision;
use crate::facts::{Exposure, Step};
use crate::policy::pattern::Roots;
use crate::trace::Effect;

const MAX_SHOWN: usize = 400;

pub fn of(step: Step<'_>, decision: &Decision<'_>) -> Vec<String> {
    let (facts, effect) = (&decision.facts, &step.action().effect);
    let roots = Roots::new(&decision.layers.root, decision.world);
    let loss = facts.loss(step).filter(|loss| !loss.is_empty()).map(|loss| {
        let label = if facts.is_fresh(step) == Some(true) { "unsaved, fresh" } else { "unsaved" };
        (label, loss.describe(|path| roots.shorten(path)))
    });
    let has_secret =
        !matches!(effect, Effect::Tool(_)) && facts.exposes(step, Exposure::Secret) == Some(true);
    let secret = has_secret.then(|| match &facts.holders(step)[..] {
        [] => ("secret", "in its text".to_owned()),
        files => ("secret", format!("in {}", files.join(", "))),
    });
    let target =
        matches!(effect, Effect::Run(_)).then(|| ("target", facts.target(step).to_string()));
    let found = [loss, secret, target].into_iter().flatten().filter(|(_, text)| !text.is_empty());
    found
        .map(|(label, text)| format!("{label}: {}", decision.secrets().display(&text, MAX_SHOWN)))
        .collect()
}
