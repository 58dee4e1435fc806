//! What the waivers in force make of a decision.

use serde_json::{Value, json};

use super::store::{Held, Store};
use super::{Lifts, short};
use crate::call::Request;
use crate::engine::{self, Decision, Fault, Match};
use crate::host::event::wiring_mark;
use crate::record::{Hash, WaivedRule};
use crate::verdict::Verdict;
use crate::world::World;

/// The fields of a command's call that an agent rewords when it tries again.
const INCIDENTAL: [&str; 2] = ["description", "timeout"];

pub struct Waived<'a> {
    /// Without the objections that were lifted.
    pub decision: Decision<'a>,
    pub used: Vec<WaivedRule>,
    /// Present if objections remain, and a person could waive them all.
    pub fingerprint: Option<Hash>,
}

impl Waived<'_> {
    /// What to give to `demur waive`.
    pub fn code(&self) -> Option<&str> {
        self.fingerprint.as_ref().map(short)
    }
}

/// Uses up the call's own waiver, if it has one. `tool_use_id` is the host's id for the call.
pub fn apply<'a>(
    decision: Decision<'a>,
    requests: &[Request<'a>],
    tool_use_id: Option<&str>,
) -> Result<Waived<'a>, Fault> {
    if objections(&decision).any(Match::is_waivable) {
        // Where waivers can't be kept there are none, and the record's own error tells the user.
        if let Ok(store) = Store::open(decision.world) {
            return apply_from(&store, decision, requests, tool_use_id);
        }
    }
    Ok(Waived { decision, used: Vec::new(), fingerprint: None })
}

#[cold]
fn apply_from<'a>(
    store: &Store<'_>,
    decision: Decision<'a>,
    requests: &[Request<'a>],
    tool_use_id: Option<&str>,
) -> Result<Waived<'a>, Fault> {
    let (mut held, world) = (store.all(), decision.world);
    held.retain(|held| world.resolve(&held.waiver.project) == world.resolve(&decision.layers.root));

    let mut used = Vec::new();
    let of_rule = |id: &str| {
        held.iter().find(|held| matches!(&held.waiver.lifts, Lifts::Rule(rule) if rule == id))
    };
    let decision = lift(&decision, requests, &mut used, of_rule)?.unwrap_or(decision);
    if decision.verdict() == Verdict::Pass || !objections(&decision).all(Match::is_waivable) {
        return Ok(Waived { decision, used, fingerprint: None });
    }

    let fingerprint = fingerprint(&decision, store);
    for own in held.iter().filter(|held| held.waiver.lifts == Lifts::Call(fingerprint)) {
        let mut with_own = used.clone();
        let lifted = lift(&decision, requests, &mut with_own, |_| Some(own))?;
        if let Some(decision) = lifted.filter(|lifted| lifted.verdict() == Verdict::Pass)
            && claim(own, store, tool_use_id, decision.world)
        {
            return Ok(Waived { decision, used: with_own, fingerprint: None });
        }
    }
    Ok(Waived { decision, used, fingerprint: Some(fingerprint) })
}

fn objections<'d, 'a>(decision: &'d Decision<'a>) -> impl Iterator<Item = &'d Match<'a>> {
    decision.matches.iter().filter(|found| !found.is_trial && found.verdict != Verdict::Pass)
}

/// Judges the call again for as long as a rule objects that has a waiver, since one rule can stand
/// before another. `None` if there was no such rule.
fn lift<'a, 'h>(
    first: &Decision<'a>,
    requests: &[Request<'a>],
    used: &mut Vec<WaivedRule>,
    waiver_of: impl Fn(&str) -> Option<&'h Held>,
) -> Result<Option<Decision<'a>>, Fault> {
    let mut latest = None;
    loop {
        let before = used.len();
        for found in objections(latest.as_ref().unwrap_or(first)).filter(|it| it.is_waivable()) {
            let is_new = used.iter().all(|known| known.rule != found.id());
            let waiver = waiver_of(found.id()).filter(|_| is_new);
            used.extend(waiver.map(|held| WaivedRule {
                rule: found.id().to_owned(),
                waiver: held.id().to_owned(),
            }));
        }
        if used.len() == before {
            return Ok(latest);
        }
        let ids: Vec<_> = used.iter().map(|waived| &*waived.rule).collect();
        latest =
            Some(engine::judge_lifting(first.call, requests, first.layers, first.world, &ids)?);
    }
}

/// Covers the objections too, so a script that is changed after its denial is another call.
fn fingerprint(decision: &Decision<'_>, store: &Store<'_>) -> Hash {
    let call = decision.call;
    let mut input = call.input.clone();
    if let Value::Object(fields) = &mut input
        && fields.contains_key("command")
        && !call.tool.starts_with("mcp__")
    {
        fields.retain(|name, _| !INCIDENTAL.contains(&name.as_str()));
    }
    input.sort_all_objects();
    let objection =
        |found: &Match<'_>| (found.id().to_owned(), decision.action(found).object().into_owned());
    let mut objections: Vec<_> = objections(decision).map(objection).collect();
    objections.sort();
    store.keyed(json!([call.tool, call.cwd, input, objections]).to_string().as_bytes())
}

/// A waiver for one call holds once. Where the hook is wired twice, in two ways, each is shown the
/// same call, and it holds for both.
fn claim(held: &Held, store: &Store<'_>, tool_use_id: Option<&str>, world: &World) -> bool {
    let wiring = format!("{:?} {:?}", std::env::args_os(), wiring_mark(world));
    let [call, wiring] =
        [tool_use_id.unwrap_or_default(), &wiring].map(|text| store.keyed(text.as_bytes()));
    let (call, by) = (short(&call), [short(&call), short(&wiring)].concat());
    let is_twin = |other: &Held| {
        let user = other.used_by.as_deref().filter(|_| other.id() == held.id());
        user.is_some_and(|user| user.starts_with(call) && user != by)
    };
    store.use_up(held, &by) || (tool_use_id.is_some() && store.all().iter().any(is_twin))
}
