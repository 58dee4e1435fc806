//! `$(…)`, `<(…)` and `>(…)`.

use super::expander::Expander;
use crate::syntax::shell::ast::{RedirectKind, Statement, Word};
use crate::trace::{Context, Limited, Planned, Stream, Tracing, Version};
use crate::value::{Kind, TextBuf, text};
use crate::walk::shell::redirect;

impl Expander<'_, '_, '_> {
    pub(super) fn output(&mut self, body: &Statement) -> Limited<Stream> {
        self.seen.ran_commands = true;
        if let Some(file) = only_input(body) {
            let path = self.nested(|this| this.string(file))?;
            let origin = self.shell.origin(self.state, self.context);
            return redirect::input_file(self.trace(), &path, &origin);
        }
        let (state, context) = (self.state.clone(), self.context);
        // Bash turns `set -e` off inside a substitution.
        let ((), output) = self.shell.tested(|shell| {
            shell.capture(|shell| shell.nested(|shell| shell.subshell(body, state, context)))
        })?;
        Ok(output)
    }

    /// The path that `<(…)` or `>(…)` stands for.
    pub(super) fn process(&mut self, body: &Statement, reads: bool) -> Limited<TextBuf> {
        let node = self.trace().flows_mut().add(None);
        let path = text!["/dev/fd/", self.trace().unknowns().output_of(Kind::Name, node, "63")];
        if reads {
            let stdin = Some(Stream::of(self.unknown(Kind::Any, ">(…)")).into());
            let (state, context) = (self.state.clone(), Context { stdin, ..self.context.clone() });
            self.shell
                .nested(|shell| shell.branch(|shell| shell.subshell(body, state, &context)))?;
        } else {
            let output = self.output(body)?;
            self.trace().flows_mut().relay(node, &output);
            self.trace().files_mut().plan(path.clone(), Planned::File(vec![Version::of(output)]));
        }
        Ok(path)
    }
}

/// The file in `$(< file)`.
fn only_input(body: &Statement) -> Option<&Word> {
    let Statement::List(commands) = body else { return None };
    let [Statement::Redirected(command, redirects)] = &commands[..] else { return None };
    let Statement::Simple { assignments, words, .. } = &**command else { return None };
    let [redirect] = &redirects[..] else { return None };
    let RedirectKind::Read(file) = &redirect.kind else { return None };
    (assignments.is_empty() && words.is_empty()).then_some(file)
}
