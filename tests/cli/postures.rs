//! The cautious built-in policies, against the default one's cases.

use rayon::prelude::*;

use crate::cases::scenes;
use crate::sandbox::{Answer, DEMUR, feed};

/// Every case would triple the slowest test.
const SAMPLE_EVERY: usize = 8;

#[test]
fn strict_and_read_only_are_never_looser_than_the_default() {
    let scenes = scenes();
    let stopped: Vec<_> = scenes
        .iter()
        .filter(|scene| !scene.sandbox.project.join(".demur.yaml").exists())
        .flat_map(|scene| scene.cases.iter().map(|case| (&scene.sandbox, case)))
        // These have policies in other places.
        .filter(|(_, case)| !case.place.starts_with("layers.txt"))
        .filter(|(_, case)| {
            ["deny", "ask", "stop"].iter().any(|stop| case.expected.starts_with(stop))
        })
        .step_by(SAMPLE_EVERY)
        .collect();
    for policy in ["builtin:strict", "builtin:read-only"] {
        stopped.par_iter().for_each(|(sandbox, case)| {
            let mut hook = sandbox.command(DEMUR);
            let event = case.event.to_string();
            let answer =
                Answer::of(&feed(hook.args(["hook", "--policy", policy]), event.as_bytes()));
            let is_enough = answer.verdict() == "deny"
                || answer.verdict() == "ask" && !case.expected.starts_with("deny");
            assert!(is_enough && answer.code == Some(0), "{policy}, {}", case.place);
        });
    }
}
