//! The keys that say which demur can read a policy. They are read before any other.

use crate::policy::format::problem::{Code, Problem, Span};
use crate::policy::format::yaml::Node;

pub const VERSION: u32 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
const UPGRADE: &str = "the user must upgrade demur, and the policy stays as it is";

/// Whether the rest is worth reading. In a policy for a newer demur, what looks wrong may be right.
pub fn check(root: &Node, problems: &mut Vec<Problem>) -> bool {
    let mut report = |span, cause: &str, fix: &str| {
        problems.push(Problem::new(Code::Version, span, cause, fix));
    };
    if let Some(node) = root.get("requires") {
        let text = node.text().unwrap_or_default().trim();
        match release(text) {
            None => report(node.span, "not a release's number", "write it as `requires: \"0.2\"`"),
            needed if needed > release(RELEASE) => {
                let cause = format!("this policy needs demur {text}, and this is {RELEASE}");
                report(node.span, &cause, UPGRADE);
                return false;
            }
            Some(_) => {}
        }
    }
    let Some(node) = root.get("version") else {
        let start = Span { end: root.span.start, ..root.span };
        report(start, "`version` is missing", "start the file with `version: 1`, then `rules:`");
        return true;
    };
    match node.text().and_then(|text| text.parse::<f64>().ok()) {
        Some(version) if version == f64::from(VERSION) => {}
        Some(version) if version > f64::from(VERSION) => {
            report(node.span, "this policy is for a newer demur", UPGRADE);
            return false;
        }
        _ => report(node.span, "unknown version", "write `version: 1`"),
    }
    true
}

/// Such as `0.2` or `1.4.2`.
fn release(text: &str) -> Option<[u32; 3]> {
    let mut numbers = [0; 3];
    for (at, part) in text.split('.').enumerate() {
        *numbers.get_mut(at)? = part.parse().ok()?;
    }
    Some(numbers)
}
