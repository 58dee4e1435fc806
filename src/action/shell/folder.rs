//! The builtins that change the working folder.

use super::builtin::Invocation;
use super::state::{Outcome, State};
use crate::action::analyzer::Analyzer;
use crate::action::files::full_path;
use crate::action::limit::Limited;
use crate::action::unknown::Hole;

impl<'a> Analyzer<'a> {
    pub(super) fn cd(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        let folder = match call.options.operands.first().map(String::as_str) {
            None => self.expander(&mut state, call.context).scalar("HOME"),
            Some("-") => self.expander(&mut state, call.context).scalar("OLDPWD"),
            Some(folder) => folder.to_owned(),
        };
        let outcome = self.enter(&folder, call, state)?;
        // With more than one operand, bash stays where it is and zsh does not.
        Ok(if call.options.operands.len() > 1 { Outcome::either(outcome.all()) } else { outcome })
    }

    pub(super) fn pushd(&mut self, call: &Invocation<'a, '_>, state: State) -> Limited<Outcome> {
        let (left, top) = (state.cwd.clone(), state.extras.folder_stack.last().cloned());
        let (folder, swaps) = match (call.options.flags, call.options.operands, top) {
            ([], [folder, ..], _) => (folder.clone(), false),
            ([], [], Some(top)) => (top.to_string(), true),
            ([], [], None) => return Ok(Outcome::either(state)),
            _ => (Hole::Any.labelled("$PWD"), false),
        };
        let mut outcome = self.enter(&folder, call, state)?;
        for state in &mut outcome.ok.0 {
            let stack = &mut state.extras_mut().folder_stack;
            stack.pop_if(|_| swaps);
            stack.push(left.clone());
        }
        Ok(outcome)
    }

    pub(super) fn popd(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        match state.extras_mut().folder_stack.pop() {
            None => Ok(Outcome::either(state)),
            Some(_) if !call.options.flags.is_empty() => {
                self.enter(&Hole::Any.labelled("$PWD"), call, state)
            }
            Some(folder) => Ok(Outcome::ok(self.enter(&folder, call, state)?.ok)),
        }
    }

    /// A folder that isn't there yet may be by then, so both success and failure count.
    fn enter(
        &mut self,
        folder: &str,
        call: &Invocation<'a, '_>,
        before: State,
    ) -> Limited<Outcome> {
        self.spend(before.cwd.len() * 4)?;
        let place = &call.origin.place;
        let has_search_path =
            before.variables.get("CDPATH").is_some_and(|path| !path.values.concat().is_empty());
        let cwd = match folder {
            _ if has_search_path && !folder.starts_with(['/', '.']) => {
                Hole::Any.labelled("$CDPATH") + "/" + folder
            }
            _ if call.options.has("P") => self.real_path(folder, place),
            _ => full_path(&before.cwd, folder),
        };
        // `cd missing/..` fails, though it names a folder that is there.
        let passed = folder.match_indices("/..").map(|(at, _)| &folder[..at]);
        let is_sure = call.context.is_scripted
            || call.context.is_remote
            || (self.is_folder(&cwd, place)
                && passed.take(8).all(|passed| self.is_folder(passed, place)));
        let mut after = State { cwd: cwd.into(), ..before.clone() };
        after.variables.set("OLDPWD", [before.cwd.to_string()], true);
        after.variables.restore("PWD", None);
        let mut outcome = Outcome::ok(after);
        if !is_sure {
            outcome.failed = before.into();
        }
        Ok(outcome)
    }
}
