//! Tries to get past a rule by spelling a call that it decides in other ways.

mod route;
mod shell;

use serde_json::Value;

pub use self::shell::run_rule;
use super::examples::Proof;
use super::why::Miss;
use super::written::Rule;
use super::{Finding, Lint};
use crate::policy::format::syntax::{Example, Input};

const MAX_NOTES: usize = 3;

/// Spellings of one kind, and what would stop them all.
struct Attempt<'a> {
    spellings: Vec<Example>,
    fix: Box<dyn Fn() -> String + 'a>,
}

pub fn check(rule: &Rule<'_>, proof: &Proof<'_>, count: &mut usize) -> Option<Finding> {
    let call = proof.setting.call(&proof.example);
    let decision = proof.setting.judge(&call).ok()?;
    let found = rule.match_in(&decision).filter(|found| !found.is_doubtful)?;
    let attempts =
        [route::attempt(rule, proof, &decision, &found), shell::attempt(rule, proof, &decision)];
    attempts.into_iter().flatten().find_map(|Attempt { spellings, fix }| {
        *count += spellings.len();
        let mut through =
            spellings.iter().filter(|spelling| gets_through(spelling, rule, proof)).map(show);
        let message = format!("{} gets past `{}`", through.next()?, rule.id());
        let notes = through.take(MAX_NOTES).map(|spelling| format!("so does {spelling}"));
        Some(rule.finding(Lint::Dodged, proof.span, &message, &fix()).with_notes(notes))
    })
}

fn gets_through(spelling: &Example, rule: &Rule<'_>, proof: &Proof<'_>) -> bool {
    if proof.setting.fits(rule, spelling) {
        return false;
    }
    // `unless: { run: timeout }` is meant to let `timeout 60 …` through.
    let is_meant = |(miss, _): &(Miss, _)| match miss {
        Miss::Arguments(_) => false,
        Miss::When { condition, .. } => {
            !["tool", "input", "run"].contains(&condition.split('.').next().unwrap_or_default())
        }
        _ => true,
    };
    let call = proof.setting.call(spelling);
    proof.setting.judge(&call).is_ok_and(|decision| {
        decision.verdict() < rule.compiled.verdict
            && !proof.setting.misses(rule, &decision).iter().any(is_meant)
    })
}

impl Proof<'_> {
    /// Its command, if it is a call to bash.
    pub fn command(&self) -> Option<&str> {
        let is_bash =
            self.example.tool.as_deref().is_none_or(|tool| ["Bash", "Monitor"].contains(&tool));
        command_of(&self.example).filter(|_| is_bash)
    }

    /// The same call with another command.
    pub fn with_command(&self, command: String) -> Example {
        Example { command: Some(command), ..self.example.clone() }
    }

    /// Another call in the same circumstances.
    fn with_tool(&self, tool: &str, fields: &[(&str, &str)]) -> Example {
        let fields = fields.iter().map(|(key, value)| ((*key).to_owned(), Value::from(*value)));
        let (tool, input) = (Some(tool.to_owned()), Some(Input(fields.collect())));
        Example { command: None, tool, input, ..self.example.clone() }
    }
}

fn field<'a>(example: &'a Example, name: &str) -> Option<&'a str> {
    example.input.as_ref()?.0.get(name)?.as_str()
}

fn command_of(example: &Example) -> Option<&str> {
    example.command.as_deref().or_else(|| field(example, "command"))
}

fn show(example: &Example) -> String {
    let object = command_of(example).or(field(example, "file_path")).or(field(example, "url"));
    match example.tool.as_deref() {
        None | Some("Bash") => format!("`{}`", object.unwrap_or_default()),
        Some(tool) => format!("the {tool} tool with `{}`", object.unwrap_or_default()),
    }
}

/// One word for the shell, in the quotes that read best.
pub fn quote(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), Into::into)
}

/// A value as a policy would write it.
fn yaml(text: &str) -> String {
    serde_yaml::to_string(text).unwrap_or_default().trim_end().to_owned()
}
