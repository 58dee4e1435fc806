//! Whether what an action would show, send or commit holds a secret.
//!
//! There are three answers: a secret is recognised, all of it is plainly no secret, or neither.
//! Text that can't be read is never plain, unless the filters on its way leave only names.

mod commit;
mod file;
mod filter;
mod history;
mod marked;
mod plain;
mod route;

use std::borrow::Cow;
use std::io;

use self::file::{MAX_BYTES, file_stream, is_env_file};
use self::filter::{Fidelity, Stream};
use self::history::Showing;
pub use self::marked::Exposure;
use super::step::Step;
use crate::call::Call;
use crate::trace::{Command, Effect, Target};
use crate::value::Text;
use crate::words::listed;
use crate::words::secrets::ENVIRONMENT_PRINTERS;
use crate::world::{self, World};
use crate::{path, redact};

/// Where the text of files and variables comes from.
#[derive(Clone, Copy)]
pub enum Texts<'a> {
    Machine(&'a World),
    /// An example's text for its files, if it has one, and its variables.
    Stated(Option<&'a str>, &'a World),
    Unknown,
}

pub struct Inquiry<'a> {
    pub step: Step<'a>,
    pub call: &'a Call,
    pub texts: Texts<'a>,
    /// The answer that is asked about. Another one need not be exact, which saves work.
    pub wanted: Exposure,
}

impl Inquiry<'_> {
    /// `None` if there is too much to look through for a secret. That much is never plain.
    pub fn holds(&self) -> Option<bool> {
        match self.answer() {
            None if self.wanted == Exposure::Secret => None,
            answer => Some(answer == Some(self.wanted)),
        }
    }

    /// The files in which a git command would take in or show a secret.
    pub fn holders(&self) -> Option<Vec<String>> {
        match (self.texts, commit::intake(self.step)) {
            (Texts::Machine(world), Some(intake)) if !intake.cwd.is_empty() => {
                commit::holders(self.step, &intake, world)
            }
            (Texts::Stated(text, _), Some(intake)) => {
                Some(commit::named(&intake, |_| text.map(str::to_owned)))
            }
            (_, Some(intake)) => Some(commit::named(&intake, |_| None)),
            (Texts::Machine(world), None) => {
                Some(Showing::of(self.step).and_then(|it| it.holders(world)).unwrap_or_default())
            }
            (_, None) => Some(Vec::new()),
        }
    }

    fn answer(&self) -> Option<Exposure> {
        if commit::intake(self.step).is_some() {
            return Some(if self.holders()?.is_empty() {
                Exposure::Unclear
            } else {
                Exposure::Secret
            });
        }
        let action = self.step.action();
        let content = || action.content.as_deref().map(|text| action.show(text));
        let found_in = |text: &str| match redact::credentials(text).is_empty() {
            true => Exposure::Unclear,
            false => Exposure::Secret,
        };
        Some(match &action.effect {
            Effect::Read(target) => self.of_file(target)?,
            Effect::Run(command) if prints_environment(command) => self.of_environment(command),
            Effect::Run(_) if !self.holders()?.is_empty() => Exposure::Secret,
            Effect::Run(_) | Effect::Fetch(_) => {
                let line =
                    action.command.as_ref().map_or_else(|| action.object(), |it| it.shown().into());
                found_in(&line)
                    .max(found_in(&content().unwrap_or_default()))
                    .max(self.of_variables())
            }
            Effect::Write(_) => {
                content().map_or(Exposure::Unclear, |text| plain::marked(&text).worst())
            }
            Effect::Tool(_) => found_in(&self.call.input.to_string()),
            Effect::Delete(_) | Effect::Opaque(..) => Exposure::Unclear,
        })
    }

    fn of_file(&self, target: &Target) -> Option<Exposure> {
        let is_there = target.exists == Some(true) && !self.step.action().place.is_remote;
        let forms: Vec<_> = target.forms().filter_map(Text::known).collect();
        let bytes = match self.texts {
            Texts::Machine(world) if is_there && !forms.is_empty() => {
                match world.read(&forms[0], MAX_BYTES) {
                    Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return None,
                    read => read.unwrap_or_default(),
                }
            }
            Texts::Stated(Some(text), _) => text.into(),
            _ => Vec::new(),
        };
        let is_env_file = forms.iter().any(|form| is_env_file(form));
        let text = world::decode(&bytes);
        if self.wanted == Exposure::Secret && !is_env_file && redact::credentials(&text).is_empty()
        {
            return Some(Exposure::Unclear);
        }
        // Some programs see a byte-order mark as text. A file under /proc only seems to be empty.
        let raw = String::from_utf8_lossy(&bytes);
        let readings = [Some(&*text), (raw != text).then_some(&*raw)].into_iter().flatten();
        let mut streams: Vec<_> = readings.map(|text| file_stream(text, is_env_file)).collect();
        if bytes.is_empty() || self.may_change(&forms) {
            streams.push(Stream::stand_in());
        }
        streams.into_iter().map(|stream| route::of_read(self.step, self.call, stream)).max()
    }

    /// Whether the call itself may put other text in the file.
    fn may_change(&self, forms: &[Cow<'_, str>]) -> bool {
        let holds_it = |path: &Text| {
            path.known().is_none_or(|path| {
                forms.iter().any(|own| path::ancestors(own).any(|it| it == path))
            })
        };
        self.step.all().any(|other| matches!(&other.action().effect, Effect::Write(target) if target.forms().any(holds_it)))
    }

    /// The variables that the command would get, as far as they are known.
    fn variables(&self) -> Vec<(String, String)> {
        let place = &self.step.action().place;
        let mut all = match self.texts {
            _ if place.is_remote || place.variables.is_cleared => Vec::new(),
            Texts::Machine(world) | Texts::Stated(_, world) => world.vars(),
            Texts::Unknown => Vec::new(),
        };
        all.retain(|(name, _)| place.variables.get(name).is_none());
        let own = place.variables.exported();
        all.extend(
            own.filter_map(|(name, value)| Some((name.to_owned(), value.known()?.into_owned()))),
        );
        all
    }

    /// The shell may have more variables than the hook, so the stand-in counts too.
    fn of_environment(&self, command: &Command<'_>) -> Exposure {
        let variables = self.variables();
        let lines = variables.iter().flat_map(|(name, value)| plain::variable(name, value).lines());
        let real = Stream { lines: lines.collect(), fidelity: Fidelity::Lines };
        let mut streams = vec![Stream::stand_in(), real.clone()];
        if !command.program.is_any_of(&["env", "printenv", "set"]) {
            streams.push(real.with_prefix("declare -x "));
        }
        let shown = streams.into_iter().map(|stream| route::of_output(self.step, stream));
        shown.max().unwrap_or(Exposure::Unclear)
    }

    /// The inherited variables in a command's arguments or input, or that it prints by name.
    fn of_variables(&self) -> Exposure {
        let action = self.step.action();
        let (Texts::Machine(world) | Texts::Stated(_, world)) = self.texts else {
            return Exposure::Unclear;
        };
        let expanded = action.node.iter().flat_map(|node| self.step.flows().variables(*node));
        let printer = action.command.iter().filter(|command| command.program == "printenv");
        let named = printer.flat_map(|command| {
            command.arguments().iter().filter_map(|it| command.text(it).known())
        });
        let is_secret = |name: &str| {
            world.var(name).is_some_and(|value| redact::is_secret_setting(name, &value))
        };
        let has_secret = !action.place.is_remote
            && expanded.map(|name| Cow::from(&**name)).chain(named).any(|name| is_secret(&name));
        if has_secret { Exposure::Secret } else { Exposure::Unclear }
    }
}

fn prints_environment(command: &Command<'_>) -> bool {
    let has_options = command.program == "set" && command.argv.len() > 1;
    listed(ENVIRONMENT_PRINTERS, &command.show(&command.program))
        && command.operands.is_empty()
        && !has_options
}
