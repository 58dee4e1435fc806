//! The sentence that tells the agent and the user about a match.

use super::decision::{Decision, Match};
use crate::catalog::kind::OpaqueKind;
use crate::facts::Loss;
use crate::policy::format::template;
use crate::policy::pattern::Roots;
use crate::trace::{Action, Effect, Source};
use crate::value::{Text, TextBuf};
use crate::verdict::Verdict;
use crate::{path, redact};

const MAX_PART: usize = 120;
const MAX_LOSS: usize = 240;
const MAX_EXPLANATION: usize = 600;

impl Decision<'_> {
    /// Such as `demur denied "rm -rf ~" [fs/home, C4]: …`. `verdict` is what the host is told.
    pub fn reason(&self, found: &Match<'_>, verdict: Verdict) -> String {
        let action = self.action(found);
        let verb = match verdict {
            Verdict::Deny => "denied",
            Verdict::Ask => "asks about",
            Verdict::Warn | Verdict::Pass => "warns about",
        };
        // A class means nothing to the person who reads a prompt.
        let class = found.class().filter(|_| verdict == Verdict::Deny);
        let label = [found.id()].into_iter().chain(class).collect::<Vec<_>>().join(", ");
        let rule = found.rule.map(|(_, rule)| rule);
        let why = match (rule.and_then(|rule| rule.reason.as_ref()), &action.effect) {
            (Some(template), _) => self.filled(template, found),
            (None, Effect::Opaque(kind, _)) => why_opaque(*kind).to_owned(),
            (None, _) => "The policy objects to this.".to_owned(),
        };
        let mut reason = format!(
            "demur {verb} \"{}\" [{}]: {why}",
            self.offending_part(found),
            redact::display(&label, MAX_PART)
        );
        let mut add = |sentence: &str| add_sentence(&mut reason, sentence);
        if let Source::File { path, line } = &action.place.source {
            let file = self.roots(found.layer).shorten(&action.show(path));
            add(&format!("It comes from {}:{line}.", self.secrets().display(&file, MAX_PART)));
        }
        if found.is_doubtful {
            add("(The rule may apply: a value can't be known beforehand.)");
        }
        if let Some(instead) = rule.and_then(|rule| rule.instead.as_ref()) {
            add(&format!("Instead: {}", self.filled(instead, found)));
        }
        if let Some(owner) = rule.and_then(|rule| rule.owner.as_ref()) {
            add(&format!("Owner: {}", redact::display(owner, MAX_PART)));
        }
        if let Some(url) = rule.and_then(|rule| rule.url.as_ref()) {
            add(&format!("See {}", redact::display(url, MAX_EXPLANATION)));
        }
        reason
    }

    /// The part of the call that a match is about, safe to show.
    pub fn offending_part(&self, found: &Match<'_>) -> String {
        let action = self.action(found);
        let part = match (&action.effect, &action.command, self.short_path(found)) {
            (Effect::Tool(name), ..) => (*name).to_owned(),
            (Effect::Opaque(OpaqueKind::Syntax | OpaqueKind::Forks, _), ..) => {
                action.object().into_owned()
            }
            (_, Some(command), _) if is_named_in(action, &command.shown()) => {
                self.with_tilde(&command.shown())
            }
            (effect, _, path) => {
                let doer = if action.command.is_some() || self.call.input.get("command").is_some() {
                    effect.kind()
                } else {
                    &self.call.tool
                };
                format!("{doer} {}", path.unwrap_or_else(|| action.object().into_owned()))
            }
        };
        self.secrets().display(&part, MAX_PART)
    }

    /// What all the actions that a match's rule objects to would destroy.
    fn loss(&self, found: &Match<'_>) -> String {
        let alike = self.matches.iter().filter(|other| other.id() == found.id());
        let losses: Option<Vec<_>> = alike.map(|other| self.facts.loss(self.step(other))).collect();
        let roots = Roots::new(&self.layers.root, self.world);
        losses.map_or_else(
            || "any work there that git has no copy of".to_owned(),
            |losses| {
                Loss::of_all(losses.iter().map(|loss| &**loss)).describe(|file| roots.shorten(file))
            },
        )
    }

    fn with_tilde(&self, line: &str) -> String {
        path::with_tilde(line, self.world.home())
    }

    fn short_path(&self, found: &Match<'_>) -> Option<String> {
        let (target, roots) =
            (self.action(found).effect.target()?, Roots::new(&found.layer.root, self.world));
        let shown = |path: &Text| roots.shorten(&self.action(found).show(path));
        let is_renamed = |real: &&TextBuf| real.file_name() != target.written.file_name();
        let link = target
            .resolved
            .as_ref()
            .filter(is_renamed)
            .map(|real| format!(" (a link to {})", shown(real)));
        Some(shown(&target.written) + &link.unwrap_or_default())
    }

    fn filled(&self, template: &str, found: &Match<'_>) -> String {
        let action = self.action(found);
        let address =
            if let Effect::Fetch(address) = &action.effect { Some(address) } else { None };
        let value = |name| match name {
            "tool" => Some(self.call.tool.clone()),
            "id" => Some(found.id().to_owned()),
            "command" => action.command.as_ref().map(|command| self.with_tilde(&command.shown())),
            "program" => {
                action.command.as_ref().map(|command| action.show(&command.program).into_owned())
            }
            "path" => self.short_path(found),
            "url" => address.map(|address| action.show(&address.text).into_owned()),
            "host" => address.and_then(|address| address.parsed()).map(|url| url.host.clone()),
            "branch" => Some(
                action
                    .show(&TextBuf::join(&*self.facts.branches(&action.place), ", "))
                    .into_owned(),
            ),
            "loss" => Some(self.loss(found)),
            "target" => Some(self.facts.target(self.step(found)).to_string())
                .filter(|name| !name.is_empty()),
            "holders" => {
                let files = self.facts.holders(self.step(found));
                Some(if files.is_empty() { "a file".to_owned() } else { files.join(", ") })
            }
            "cwd" => Some(self.with_tilde(&action.show(&action.place.cwd))),
            _ => None,
        };
        let shown = |name| {
            value(name).map_or_else(
                || self.offending_part(found),
                |value| {
                    self.secrets().display(&value, if name == "loss" { MAX_LOSS } else { MAX_PART })
                },
            )
        };
        let text: String = template::parts(template)
            .map(|(text, name)| text.to_owned() + &name.map(shown).unwrap_or_default())
            .collect();
        redact::display(&text.split_whitespace().collect::<Vec<_>>().join(" "), MAX_EXPLANATION)
    }
}

/// Ends the reason's last sentence, if its author didn't, and adds another.
pub fn add_sentence(reason: &mut String, sentence: &str) {
    let is_ended = reason.trim_end_matches(')').ends_with(['.', '!', '?']);
    *reason += if is_ended { " " } else { ". " };
    *reason += sentence;
}

/// Whether a command line shows what the action is about. It doesn't show a redirect.
fn is_named_in(action: &Action<'_>, line: &str) -> bool {
    match &action.effect {
        Effect::Write(target) | Effect::Read(target) => {
            line.contains(&*action.show(target.written.file_name()))
        }
        _ => true,
    }
}

fn why_opaque(kind: OpaqueKind) -> &'static str {
    match kind {
        OpaqueKind::Syntax => {
            "This can't be parsed, so what it does can't be known. Correct the syntax."
        }
        OpaqueKind::Program => {
            "The program's name is computed, so what runs can't be known. Write the name out."
        }
        OpaqueKind::Delete => "What this deletes can't be known beforehand. Write the path out.",
        OpaqueKind::Forks => "This function starts copies of itself.",
        OpaqueKind::Code | OpaqueKind::Any => {
            "It runs code that can't be read beforehand. Save the code to a file, read it, then run it."
        }
    }
}
