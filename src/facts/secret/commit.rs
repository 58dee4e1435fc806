//! The secrets that `git add` and `git commit` would put in a repository.

use std::borrow::Cow;

use super::file::{MAX_BYTES, is_env_file};
use super::{Exposure, plain};
use crate::facts::step::Step;
use crate::trace::Effect;
use crate::value::Text;
use crate::words::listed;
use crate::words::secrets::SECRET_FILES;
use crate::world::git::{Intake, Status, Taken};
use crate::world::{self, World};
use crate::{path, redact};

/// What a git command takes in. Its folder is empty if it is computed, or on another machine.
pub fn intake(step: Step<'_>) -> Option<Intake> {
    let (action, place) = (step.action(), &step.action().place);
    let Effect::Run(command) = &action.effect else { return None };
    (command.program == "git").then_some(())?;
    let is_listed_elsewhere =
        command.flags.iter().any(|flag| flag.name.starts_with("--pathspec-from"));
    let has_paths = is_listed_elsewhere || !command.arguments().is_empty();
    let (staged, changed) = match &*command.text(command.operands.first()?).known()? {
        "add" | "stage" if command.has_flag("-u") => (false, Some(Status::Tracked)),
        "hash-object" if has_paths => (false, Some(Status::Ignored)),
        "add" | "stage" if command.has_flag("-f") => (false, Some(Status::Ignored)),
        "add" | "stage" => (false, Some(Status::Untracked)),
        "commit" if has_paths => (command.has_flag("-i"), Some(Status::Tracked)),
        "commit" => (true, command.has_flag("-a").then_some(Status::Tracked)),
        _ => return None,
    };
    // A path that is computed could be any.
    let word = |text: &Text| text.known().map_or_else(|| ":/".to_owned(), Cow::into_owned);
    let paths = command.arguments().iter().map(|it| word(command.text(it))).collect();
    let cwd = place.cwd.known().filter(|_| !place.is_remote).unwrap_or_default().into_owned();
    Some(Intake { cwd, paths, staged, changed })
}

/// The files that the command names, that their names give away, and that aren't known to be plain.
pub fn named(intake: &Intake, text_of: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let is_secret = |given: &&String| {
        let is_plain =
            |text: String| !text.is_empty() && plain::marked(&text).worst() == Exposure::Plain;
        (is_env_file(given) || listed(SECRET_FILES, path::file_name(given)))
            && !text_of(&path::absolute(&intake.cwd, given)).is_some_and(is_plain)
    };
    intake.paths.iter().filter(is_secret).cloned().collect()
}

/// The files that would bring a secret which the repository doesn't have yet.
pub fn holders(step: Step<'_>, intake: &Intake, world: &World) -> Option<Vec<String>> {
    let mut holders = named(intake, |file| world.read_text(file, MAX_BYTES).ok());
    holders.extend(written_earlier(step, intake, world));
    let finished = intake.each(world, &mut |Taken { path, bytes, before }| {
        let text = world::decode(bytes);
        let secrets = if text.contains('\0') { Vec::new() } else { secrets_in(path, &text) };
        if secrets.is_empty() {
            return;
        }
        let before = before();
        let before: Vec<_> = before.iter().map(|bytes| world::decode(bytes)).collect();
        if secrets.iter().any(|secret| !before.iter().any(|text| text.contains(secret))) {
            holders.push(path.to_owned());
        }
    });
    holders.sort();
    holders.dedup();
    (finished.is_some() || !holders.is_empty()).then_some(holders)
}

fn secrets_in<'t>(path: &str, text: &'t str) -> Vec<&'t str> {
    let settings = is_env_file(path).then(|| text.lines().filter(|line| plain::sets_secret(line)));
    let credentials = redact::credentials(text).into_iter().map(|range| &text[range]);
    credentials.chain(settings.into_iter().flatten()).collect()
}

/// The files in which the call itself has put a secret by then, and that aren't on disk so yet.
fn written_earlier(step: Step<'_>, intake: &Intake, world: &World) -> Vec<String> {
    let root = world.project_root(&intake.cwd);
    let paths = intake.pathspec(&root);
    let holder = |earlier: Step<'_>| {
        let (Effect::Write(target), Some(content)) =
            (&earlier.action().effect, &earlier.action().content)
        else {
            return None;
        };
        let written = target.written.known()?;
        let name = path::below(&root, &written).filter(|_| intake.changed.is_some())?;
        let has_secret = || !redact::credentials(&earlier.action().show(content)).is_empty();
        (paths.matches(name) && has_secret()).then(|| name.to_owned())
    };
    step.earlier().filter_map(holder).collect()
}
