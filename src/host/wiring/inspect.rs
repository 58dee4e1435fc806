//! Whether a host would load the hook, show it every call, and get a denial from it.

use super::probe::{Failure, Prober};
use super::{Finding, Handler, Scope, Session, Source, Status, project_root};
use crate::host::{DEFAULT, Host};

struct Inspection<'a> {
    prober: &'a Prober<'a>,
    findings: Vec<Finding>,
    /// Faults that do no harm as long as some other handler works.
    flaws: Vec<Finding>,
    /// The handlers that work.
    guards: Vec<(Scope, Handler)>,
}

pub fn inspect(prober: &Prober) -> Vec<Finding> {
    let Prober { host, session, .. } = prober;
    let mut inspection =
        Inspection { prober, findings: Vec::new(), flaws: Vec::new(), guards: Vec::new() };
    session.sources.iter().for_each(|source| inspection.source(source));
    let Inspection { mut findings, flaws, guards, .. } = inspection;

    if !is_wired(&session.sources) {
        findings.push(not_wired(*host, session));
    }
    let status = if guards.is_empty() { Status::Failed } else { Status::Warning };
    findings.extend(flaws.into_iter().map(|flaw| flaw.with_status(status)));
    let is_project_only =
        !guards.is_empty() && guards.iter().all(|(scope, _)| *scope == Scope::Project);
    let from_below = || host.wiring().sources(&format!("{}/-", session.folder), session.world);
    if is_project_only && !is_wired(&from_below()) {
        let message = "a session started in a subfolder skips this project's hooks";
        findings.push(Status::Note.finding("subfolder", message).fix(subfolder_fix(*host)));
    }
    findings.extend(host.wiring().remarks(&guards));
    findings
}

/// One of demur's commands, for a host.
pub fn command_line(subcommand: &str, host: &dyn Host, is_user: bool) -> String {
    let named = if host.name() == DEFAULT.name() {
        String::new()
    } else {
        format!(" --host {}", host.name())
    };
    format!("demur {subcommand}{named}{}", if is_user { " --user" } else { "" })
}

fn is_wired(sources: &[Source]) -> bool {
    sources.iter().any(|source| !source.handlers().is_empty())
}

fn subfolder_fix(host: &dyn Host) -> String {
    format!(
        "`{}` wires your own settings, which every session loads; the hook finds the project's \
         policy from any subfolder",
        command_line("init", host, true)
    )
}

impl Inspection<'_> {
    fn source(&mut self, source: &Source) {
        let (host, handlers) = (self.prober.host, source.handlers());
        if let Some(mistake) = self.mistake(source, !handlers.is_empty()) {
            let (title, path) = (host.title(), &source.path);
            let message = format!("{title} ignores all of {path}, which is invalid: {mistake}");
            let finding = Status::Warning.finding("invalid-settings", message);
            let list = if handlers.is_empty() { &mut self.findings } else { &mut self.flaws };
            return list.push(finding.fix("correct or remove that entry"));
        }
        match handlers.first().and_then(|_| host.wiring().obstacle(source, &self.prober.session)) {
            Some(obstacle) => self.flaws.push(obstacle),
            None => handlers.into_iter().for_each(|handler| self.handler(source, handler)),
        }
    }

    fn mistake(&mut self, source: &Source, is_wired: bool) -> Option<String> {
        if let Err(mistake) = source.valid() {
            return Some(mistake);
        }
        is_wired.then(|| self.prober.host.wiring().objection(source))?.unwrap_or_else(|error| {
            let message = format!("the client could not validate {}: {error}", source.path);
            self.findings.push(Status::Warning.finding("settings-unchecked", message));
            None
        })
    }

    fn handler(&mut self, source: &Source, handler: Handler) {
        let about = format!("the hook `{}` in {}", handler.launch, source.path);
        let init = |is_user| command_line("init", self.prober.host, is_user);
        let mend = match source.scope {
            Scope::Project | Scope::Borrowed => format!("run `{}`", init(false)),
            Scope::User => format!("run `{}`", init(true)),
            _ => format!("make it like the entry that `{} --dry-run` shows", init(false)),
        };
        for gap in &handler.gaps {
            self.flaws.push(Status::Failed.finding("gap", format!("{about}: {gap}")).fix(&mend));
        }
        if handler.is_dated
            && handler.gaps.is_empty()
            && matches!(source.scope, Scope::Project | Scope::User)
        {
            let message = match handler.launch.advice() {
                Some(_) => format!("{about} starts a shell that it doesn't need"),
                None => format!("{about} doesn't say what to install when demur is missing"),
            };
            self.findings.push(Status::Note.finding("dated", message).fix(&mend));
        }
        self.findings.push(match self.prober.probe(&handler) {
            Ok(()) => {
                self.guards.extend(handler.gaps.is_empty().then_some((source.scope, handler)));
                Status::Ok.finding("hook", format!("{about} denied a test call"))
            }
            Err(failure) => {
                let (code, fix) = match failure {
                    Failure::Missing => ("binary-missing", "install demur, and put it on PATH"),
                    Failure::Fault(_) => {
                        ("hook-fault", "every call is refused until that is mended")
                    }
                    _ => ("hook-broken", "reinstall demur, and check which `demur` is on PATH"),
                };
                Status::Failed.finding(code, format!("{about}: {failure}")).fix(fix)
            }
        });
    }
}

fn not_wired(host: &dyn Host, session: &Session) -> Finding {
    let Session { folder, world, .. } = *session;
    let at_root = host.wiring().sources(&project_root(world, folder), world);
    match at_root.into_iter().find(|source| !source.handlers().is_empty()) {
        Some(Source { path, .. }) => {
            let message = format!("a session started in this subfolder skips the hook in {path}");
            Status::Failed.finding("subfolder", message).fix(subfolder_fix(host))
        }
        None => {
            let [project, user] = [false, true].map(|is_user| command_line("init", host, is_user));
            let message =
                format!("no settings file that {} loads here runs `demur hook`", host.title());
            let fix = format!("run `{project}`, or `{user}` for every project");
            Status::Failed.finding("not-wired", message).fix(fix)
        }
    }
}
