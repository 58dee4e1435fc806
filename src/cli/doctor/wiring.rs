//! Whether Claude Code would load the hook, show it every call, and get a denial from it.

use super::finding::{Finding, Status};
use crate::host::claude::settings::client::{Client, FIRST_WITH_ON_FAILURE};
use crate::host::claude::settings::probe::{Failure, Session};
use crate::host::claude::settings::{self, Handler, Scope, Source};
use crate::world::World;

const SUBFOLDER_FIX: &str = "`demur init --user` wires your own settings, which every session \
    loads; the hook finds the project's policy from any subfolder";

struct Inspection<'a> {
    sources: &'a [Source],
    session: Session<'a>,
    client: Option<Client>,
    findings: Vec<Finding>,
    /// Faults that do no harm as long as some other handler works.
    flaws: Vec<Finding>,
    /// The scopes of the handlers that work.
    guards: Vec<Scope>,
    needs_on_failure: bool,
}

pub fn check(world: &World, folder: &str, sources: &[Source]) -> Vec<Finding> {
    let mut inspection = Inspection {
        sources,
        session: Session::new(folder, sources),
        client: Client::find(),
        findings: Vec::new(),
        flaws: Vec::new(),
        guards: Vec::new(),
        needs_on_failure: false,
    };
    sources.iter().for_each(|source| inspection.source(source));
    let client = inspection.client();
    let Inspection { mut findings, flaws, guards, .. } = inspection;

    if sources.iter().all(|source| source.handlers().is_empty()) {
        findings.push(not_wired(world, folder));
    }
    let status = if guards.is_empty() { Status::Failed } else { Status::Warning };
    findings.extend(flaws.into_iter().map(|flaw| flaw.with_status(status)));
    if !guards.is_empty() && guards.iter().all(|scope| *scope == Scope::Project) {
        let message = "a session started in a subfolder skips this project's hooks";
        findings.push(Status::Note.finding("subfolder", message).fix(SUBFOLDER_FIX));
    }
    findings.push(client);
    findings
}

impl Inspection<'_> {
    fn source(&mut self, source: &Source) {
        let (path, handlers) = (&source.path, source.handlers());
        if let Some(mistake) = self.mistake(source, !handlers.is_empty()) {
            let message = format!("Claude Code ignores all of {path}, which is invalid: {mistake}");
            let finding = Status::Warning.finding("invalid-settings", message);
            let list = if handlers.is_empty() { &mut self.findings } else { &mut self.flaws };
            return list.push(finding.fix("correct or remove that entry"));
        }
        let switch = settings::switched_off(self.sources, source.scope);
        if let Some((switch, key)) = switch.filter(|_| !handlers.is_empty()) {
            let message = format!("\"{key}\" in {} turns off the hook in {path}", switch.path);
            let finding = Status::Failed.finding("hooks-disabled", message);
            return self.flaws.push(finding.fix("remove it, or wire the hook in managed settings"));
        }
        handlers.iter().for_each(|handler| self.handler(source, handler));
    }

    fn mistake(&mut self, source: &Source, is_wired: bool) -> Option<String> {
        let file = match source.valid() {
            Ok(file) => file,
            Err(mistake) => return Some(mistake),
        };
        // Managed settings and plugins have formats of their own, and an old `claude doctor` is
        // interactive.
        let is_ordinary = !matches!(source.scope, Scope::Managed | Scope::Plugin);
        let client = self.client.as_ref().filter(|client| client.version >= FIRST_WITH_ON_FAILURE);
        client.filter(|_| is_wired && is_ordinary)?.objection(file).unwrap_or_else(|error| {
            let message = format!("`claude doctor` could not validate {}: {error}", source.path);
            self.findings.push(Status::Warning.finding("settings-unchecked", message));
            None
        })
    }

    fn handler(&mut self, source: &Source, handler: &Handler) {
        let about = format!("the hook `{}` in {}", handler.launch, source.path);
        let gaps = handler.gaps();
        let mend = match source.scope {
            Scope::Project => "run `demur init`",
            Scope::User => "run `demur init --user`",
            _ => {
                "give it the matcher \"*\" and \"onFailure\": \"block\", and no \"if\" or \"async\""
            }
        };
        for gap in &gaps {
            self.flaws.push(Status::Failed.finding("gap", format!("{about}: {gap}")).fix(mend));
        }
        self.needs_on_failure |= !handler.launch.exits_on_failure();
        self.findings.push(match self.session.probe(handler) {
            Ok(()) => {
                self.guards.extend(gaps.is_empty().then_some(source.scope));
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

    fn client(&self) -> Finding {
        let first = FIRST_WITH_ON_FAILURE;
        match &self.client {
            None => Status::Warning
                .finding("client-unknown", "no `claude` on PATH, so the client was not checked")
                .fix(format!("make sure that Claude Code is {first} or newer")),
            Some(Client { version, .. }) if *version < first && self.needs_on_failure => {
                let message = format!(
                    "Claude Code {version} is too old for \"onFailure\", so calls go through if \
                     demur is missing or dies"
                );
                let fix = format!("upgrade to {first} or newer: `claude update`");
                Status::Failed.finding("client-too-old", message).fix(fix)
            }
            Some(client) => Status::Ok.finding("client", format!("Claude Code {}", client.version)),
        }
    }
}

fn not_wired(world: &World, folder: &str) -> Finding {
    let root = settings::project_root(world, folder);
    let at_root = Source::read(world, Scope::Project, Scope::Project.path(world, &root));
    match at_root.filter(|source| !source.handlers().is_empty()) {
        Some(Source { path, .. }) => {
            let message = format!("a session started in this subfolder skips the hook in {path}");
            Status::Failed.finding("subfolder", message).fix(SUBFOLDER_FIX)
        }
        None => Status::Failed
            .finding("not-wired", "no settings file that Claude Code loads here runs `demur hook`")
            .fix("run `demur init`, or `demur init --user` for every project"),
    }
}
