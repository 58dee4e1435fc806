//! Checks a policy's syntax tree and lowers it to the compiled form.

mod expiry;
mod mistake;
pub mod pattern;
pub mod pin;
pub mod program;
mod regex;

use std::collections::{BTreeMap, HashSet};

use rkyv::util::AlignedVec;
use sha2::{Digest, Sha256};

use super::archive::{Header, archive};
use super::compiled::{Choice, Condition, Include, Rule, Subject, TextPattern};
use super::problem::{Code, Problem, Span, choose_from};
use super::syntax::{self, Conditions, Entry, Many, Pattern, Patterns, Spanned};
use super::template::{self, PLACEHOLDERS};
use crate::verdict::Verdict;

/// Compiles all of a policy that can be compiled. It is fit to use only if there are no problems.
pub fn compile(text: &str) -> (AlignedVec, Vec<Problem>) {
    let (file, problems) = lower(text);
    (archive(vec![file]), problems)
}

/// The same, before it becomes bytes.
pub fn lower(text: &str) -> ((Header, Vec<Rule>), Vec<Problem>) {
    let mut problems = Vec::new();
    let policy = syntax::parse(text, &mut problems);
    let mut unread: Vec<_> = problems.iter().map(|problem| problem.span.start).collect();
    unread.sort_unstable();
    let mut compiler = Compiler { problems: &mut problems, unread };
    let (mut rules, mut includes, mut ids) = (Vec::new(), Vec::new(), HashSet::new());
    for entry in &policy.rules {
        match &entry.value {
            Entry::Rule(rule) => {
                if !ids.insert(&rule.id.value) {
                    compiler.report(
                        Code::RepeatedId,
                        rule.id.span,
                        "an earlier rule has this id",
                        "give each rule its own",
                    );
                }
                rules.push(compiler.rule(rule, entry.span));
            }
            Entry::Include(include) => includes.extend(compiler.include(include, rules.len())),
        }
    }
    let has_catalog =
        !policy.programs.is_empty() || !policy.targets.is_empty() || policy.mcp.is_some();
    let header = Header {
        includes,
        catalog: has_catalog.then(|| program::catalog(&[&policy], &mut problems)),
        warnings: policy.warn.as_ref().map(|warn| warn.value).unwrap_or_default(),
        waivers: policy.waivers,
        digest: digest(text),
    };
    problems.sort_by_key(|problem| problem.span.start);
    problems.dedup();
    ((header, rules), problems)
}

/// Git may check a file out with either line ending.
pub fn digest(text: &str) -> [u8; 32] {
    Sha256::digest(text.replace("\r\n", "\n")).into()
}

fn labels(written: &[Spanned<String>]) -> Vec<(String, Span)> {
    written.iter().map(|label| (label.value.clone(), label.span)).collect()
}

struct Compiler<'a> {
    problems: &'a mut Vec<Problem>,
    /// Where the problems in reading the text are, in order.
    unread: Vec<u32>,
}

type Lower<P> = fn(&Pattern) -> Result<Vec<P>, pattern::Mistake>;

impl Compiler<'_> {
    fn report(&mut self, code: Code, span: Span, cause: impl Into<String>, fix: impl Into<String>) {
        self.problems.push(Problem::new(code, span, cause, fix));
    }

    /// Whether a part that is missing from `span` may be one that could not be read.
    fn is_explained(&self, span: Span) -> bool {
        let next = self.unread.get(self.unread.partition_point(|at| *at < span.start));
        next.is_some_and(|at| *at < span.end)
    }

    fn include(&mut self, include: &syntax::Include, position: usize) -> Option<Include> {
        let pin =
            pin::lower(&include.include).map_err(|problem| self.problems.push(problem)).ok()?;
        Some(Include {
            position: position as u32,
            target: include.include.0.path.clone(),
            pin,
            span: include.include.span,
            disable: labels(&include.disable),
            deny: labels(&include.deny),
            ask: labels(&include.ask),
            trial: include.trial,
        })
    }

    fn rule(&mut self, rule: &syntax::RuleEntry, span: Span) -> Rule {
        if rule.id.trim().is_empty() {
            self.report(Code::BadValue, rule.id.span, "the id is empty", "name the rule");
        }
        let verdict = self.verdict(&rule.verdict);
        for example in rule
            .examples
            .iter()
            .flat_map(|examples| examples.matches.iter().chain(&*examples.misses))
        {
            if example.0.command.is_none() && example.0.tool.is_none() {
                self.report(
                    Code::MissingKey,
                    example.span,
                    "the example has no call",
                    "add `command`, or `tool` and `input`",
                );
            }
        }
        Rule {
            id: rule.id.value.clone(),
            line: span.line,
            verdict,
            trial: rule.trial,
            expires: rule
                .expires
                .as_ref()
                .and_then(|date| self.expiry(date, verdict == Verdict::Pass || rule.trial)),
            subjects: self.subjects(rule, span),
            when: self.condition_sets(&rule.when),
            unless: self.condition_sets(&rule.unless),
            class: rule.class.clone(),
            reason: rule.reason.as_ref().map(|text| self.template(text)),
            instead: rule.instead.as_ref().map(|text| self.template(text)),
            owner: rule.owner.clone(),
            url: rule.url.as_ref().map(|url| self.link(url)),
        }
    }

    fn verdict(&mut self, written: &Spanned<String>) -> Verdict {
        let known = [Verdict::Deny, Verdict::Ask, Verdict::Warn, Verdict::Pass];
        if let Some(verdict) =
            known.into_iter().find(|verdict| written.eq_ignore_ascii_case(verdict.as_str()))
        {
            return verdict;
        }
        if ["allow", "approve", "permit"].iter().any(|word| written.eq_ignore_ascii_case(word)) {
            let fix = "write `pass`: no objection, and Claude Code's own permissions decide";
            self.report(Code::Allow, written.span, "demur never allows a call", fix);
        } else {
            self.report(
                Code::BadValue,
                written.span,
                "unknown verdict",
                choose_from(written, &known.map(Verdict::as_str)),
            );
        }
        Verdict::Pass
    }

    fn expiry(&mut self, date: &Spanned<String>, may_expire: bool) -> Option<i64> {
        if !may_expire {
            let cause = "only `pass` and `trial` rules expire, so that no objection lapses unseen";
            self.report(Code::BadValue, date.span, cause, "remove `expires`");
        }
        let end = expiry::parse(date);
        if end.is_none() {
            let fix = "write it as YYYY-MM-DD, or with a time as YYYY-MM-DDTHH:MM+01:00";
            self.report(Code::BadValue, date.span, "not a date", fix);
        }
        end
    }

    fn link(&mut self, url: &Spanned<String>) -> String {
        if !["https://", "http://"].iter().any(|scheme| url.starts_with(scheme)) {
            let fix = "start it with `https://`; to match a host, write `fetch`";
            self.report(Code::BadValue, url.span, "`url` is a link to more about the rule", fix);
        }
        url.trim().to_owned()
    }

    fn template(&mut self, text: &Spanned<String>) -> String {
        for name in template::parts(text)
            .filter_map(|(_, name)| name)
            .filter(|name| !PLACEHOLDERS.contains(name))
        {
            let fix = choose_from(name, &PLACEHOLDERS) + " (`{{` is a literal brace)";
            self.report(Code::BadPlaceholder, text.span, "unknown placeholder", fix);
        }
        text.trim().to_owned()
    }

    fn subjects(&mut self, rule: &syntax::RuleEntry, span: Span) -> Vec<Subject> {
        let subjects = [
            self.choice(&rule.tool, rule, pattern::text).map(Subject::Tool),
            self.choice(&rule.run, rule, pattern::command).map(Subject::Run),
            self.choice(&rule.read, rule, pattern::path).map(Subject::Read),
            self.choice(&rule.write, rule, pattern::path).map(Subject::Write),
            self.choice(&rule.delete, rule, pattern::path).map(Subject::Delete),
            self.choice(&rule.fetch, rule, pattern::url).map(Subject::Fetch),
            rule.opaque.as_ref().map(|kinds| Subject::Opaque(kinds.to_vec())),
        ];
        let subjects: Vec<_> = subjects.into_iter().flatten().collect();
        if subjects.is_empty() && !self.is_explained(span) {
            let fix = "add `tool`, `run`, `read`, `write`, `delete`, `fetch` or `opaque`";
            self.report(Code::MissingKey, rule.id.span, "the rule has no subject", fix);
        }
        if let (Some(except), [Subject::Opaque(_)]) = (&rule.except, &subjects[..]) {
            self.report(
                Code::BadValue,
                except.span,
                "`opaque` takes no `except`",
                "list the kinds, or use `unless`",
            );
        }
        subjects
    }

    fn choice<P>(
        &mut self,
        any: &Option<Patterns>,
        rule: &syntax::RuleEntry,
        lower: Lower<P>,
    ) -> Option<Choice<P>> {
        let any = self.patterns(any.as_ref()?, lower);
        let except = rule.except.as_ref().filter(|except| !except.is_empty());
        Some(Choice {
            any,
            except: except.map(|except| self.patterns(except, lower)).unwrap_or_default(),
        })
    }

    fn patterns<P>(&mut self, patterns: &Patterns, lower: Lower<P>) -> Vec<P> {
        if patterns.is_empty() {
            self.report(
                Code::BadValue,
                patterns.span,
                "an empty list matches nothing",
                "add a pattern",
            );
        }
        let mut lowered = Vec::new();
        for pattern in patterns.iter() {
            // That character stands for bytes that could not be decoded, so it would never match.
            if pattern.text().contains(char::REPLACEMENT_CHARACTER) {
                let cause = "the pattern has a character that is not UTF-8";
                self.report(Code::BadPattern, pattern.span, cause, "save the file as UTF-8");
            }
            match lower(pattern) {
                Ok(more) => lowered.extend(more),
                Err((cause, fix)) => self.report(Code::BadPattern, pattern.span, cause, fix),
            }
        }
        lowered
    }

    fn condition_sets(
        &mut self,
        sets: &Option<Spanned<Many<Spanned<Conditions>>>>,
    ) -> Vec<Vec<Condition>> {
        sets.iter().flat_map(|sets| sets.iter()).map(|set| self.conditions(set)).collect()
    }

    /// Cheap conditions come first, since the first one that fails ends the test.
    fn conditions(&mut self, set: &Spanned<Conditions>) -> Vec<Condition> {
        let mut all = Vec::new();
        all.extend(set.tool.as_ref().map(|any| Condition::Tool(self.patterns(any, pattern::text))));
        all.extend(set.mode.as_ref().map(|any| Condition::Mode(self.patterns(any, pattern::text))));
        all.extend(
            set.agent.as_ref().map(|any| Condition::Agent(self.patterns(any, pattern::text))),
        );
        all.extend(set.host.as_ref().map(|any| Condition::Host(self.patterns(any, pattern::text))));
        all.extend(set.recursive.map(Condition::Recursive));
        all.extend(set.remote.map(Condition::Remote));
        all.extend(
            set.run.as_ref().map(|any| Condition::Run(self.patterns(any, pattern::command))),
        );
        all.extend(self.by_name(&set.input, Condition::Input));
        all.extend(self.by_name(&set.assigned, Condition::Assigned));
        all.extend(self.by_name(&set.env, Condition::Env));
        all.extend(set.to.as_ref().map(|sinks| Condition::To(sinks.to_vec())));
        all.extend(
            set.from.as_ref().map(|any| Condition::From(self.patterns(any, pattern::command))),
        );
        all.extend(
            set.into.as_ref().map(|any| Condition::Into(self.patterns(any, pattern::command))),
        );
        all.extend(
            set.variable.as_ref().map(|any| Condition::Variable(self.patterns(any, pattern::text))),
        );
        all.extend(set.cwd.as_ref().map(|any| Condition::Cwd(self.patterns(any, pattern::path))));
        all.extend(
            set.program.as_ref().map(|any| Condition::Program(self.patterns(any, pattern::path))),
        );
        all.extend(set.exists.map(Condition::Exists));
        all.extend(set.changes.map(Condition::Changes));
        all.extend(set.removes.map(Condition::Removes));
        all.extend(
            set.branch.as_ref().map(|any| Condition::Branch(self.patterns(any, pattern::text))),
        );
        all.extend(set.sql.as_ref().map(|kinds| Condition::Sql(kinds.to_vec())));
        all.extend(
            set.content
                .as_ref()
                .map(|any| Condition::Content(self.patterns(any, pattern::content))),
        );
        all.extend(
            set.holds.as_ref().map(|any| Condition::Holds(self.patterns(any, pattern::content))),
        );
        all.extend(
            set.target.as_ref().map(|any| Condition::Target(self.patterns(any, pattern::text))),
        );
        all.extend(set.rewrites.map(Condition::Rewrites));
        all.extend(set.described.map(Condition::Described));
        all.extend(set.smaller.map(Condition::Smaller));
        all.extend(set.secret.map(Condition::Secret));
        all.extend(set.tracked.map(Condition::Tracked));
        all.extend(set.unsaved.map(Condition::Unsaved));
        all.extend(set.fresh.map(Condition::Fresh));
        if all.is_empty() && !self.is_explained(set.span) {
            self.report(
                Code::BadValue,
                set.span,
                "no conditions",
                "add one, such as `branch: main`, or remove this",
            );
        }
        all
    }

    fn by_name(
        &mut self,
        named: &Option<BTreeMap<String, Patterns>>,
        make: fn(String, Vec<TextPattern>) -> Condition,
    ) -> Vec<Condition> {
        named
            .iter()
            .flatten()
            .map(|(name, any)| make(name.clone(), self.patterns(any, pattern::text)))
            .collect()
    }
}
