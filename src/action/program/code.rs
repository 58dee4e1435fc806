//! Code that a program is given: in an argument, on its input, or in a file.

use std::io::Read;

use super::Run;
use super::select::{Chosen, is_positional};
use super::spec::{ArchivedVerb, Language};
use crate::action::Place;
use crate::action::analyzer::{Analyzer, Context, Origin};
use crate::action::command::program_name;
use crate::action::files::{Version, is_standard_input};
use crate::action::flow::Stream;
use crate::action::kind::{OpaqueKind, Sink};
use crate::action::limit::{Limited, MAX_COMMAND_BYTES, Nesting};
use crate::action::shell::state::State;
use crate::action::unknown::{self, Hole};
use crate::world::{self, Entry};

/// A script's share of the work. One that needs more is opaque, and not a fault.
const MAX_SCRIPT_WORK: usize = 48 << 20;
const HEAD_BYTES: u64 = 256;

pub struct Script {
    /// The file's real path.
    pub name: String,
    pub code: String,
    pub language: Language,
    /// It comes from disk, and not from the call.
    pub is_scripted: bool,
}

impl<'a> Analyzer<'a> {
    pub(super) fn code(
        &mut self,
        run: &mut Run<'a>,
        chosen: &Chosen<'a>,
        language: Language,
        remote: bool,
    ) -> Limited<()> {
        let (state, context) = self.inside(run, remote);
        // A regex may have picked out something that is no code.
        let is_guess = chosen.effect.matching.is_some();
        let is_separate = !chosen.is_main_job()
            || chosen.effect.select.len() == 1 && !is_positional(&chosen.effect.select[0]);
        let pieces =
            if is_separate { chosen.values.clone() } else { vec![chosen.values.join(" ")] };
        let state = state.child(if chosen.is_main_job() { &chosen.rest } else { &[] });
        run.delegates |= chosen.is_main_job() && language == Language::Shell;
        for piece in pieces {
            let (code, context) = match (piece.as_str(), &context.stdin) {
                ("-", Some(stdin)) => {
                    ((**stdin).clone(), Context { stdin: None, ..context.clone() })
                }
                // Git marks a setting as shell code with `!`.
                _ if !chosen.effect.keys.is_empty() => {
                    (Stream::of(piece.trim_start_matches('!')), context.clone())
                }
                _ => (Stream::of(piece), context.clone()),
            };
            for (code, is_scripted) in self.known_code(&code, language, &run.origin)? {
                let context = Context { is_scripted: is_scripted || is_guess, ..context.clone() };
                self.branch_if(!chosen.is_main_job(), |this| {
                    this.interpret(&code, language, &state, &context)
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn script(
        &mut self,
        run: &mut Run<'a>,
        chosen: &Chosen<'a>,
        language: Language,
    ) -> Limited<()> {
        let Some(file) = chosen.values.first() else { return Ok(()) };
        let arguments = [std::slice::from_ref(file), &chosen.rest].concat();
        self.run_scripts(run, &arguments, Some(language), chosen.is_main_job())
    }

    /// A program that is named by its path may be a script.
    pub(super) fn run_file(&mut self, run: &mut Run<'a>) -> Limited<()> {
        let command = run.command.clone();
        let is_installed = !command.specs.is_empty()
            && command.argv[0].starts_with(['/', '~'])
            && self.files.count() == 0;
        if !command.argv[0].contains('/') || is_installed {
            return Ok(());
        }
        self.run_scripts(run, &command.argv, None, command.specs.is_empty())
    }

    fn run_scripts(
        &mut self,
        run: &mut Run<'a>,
        argv: &[String],
        language: Option<Language>,
        delegates: bool,
    ) -> Limited<()> {
        let stdin = run.context.stdin.clone().filter(|_| !is_standard_input(&argv[0]));
        let scripts = self.scripts(&argv[0], language, &run.origin, &run.context)?;
        for script in &scripts {
            run.delegates |= delegates && script.language == Language::Shell && !script.is_scripted;
            let (state, context) = (
                run.state.child(argv),
                Context {
                    is_scripted: script.is_scripted,
                    stdin: stdin.clone(),
                    ..run.context.clone()
                },
            );
            self.branch_if(scripts.len() > 1, |this| {
                this.within_script(script, &run.origin, |this| {
                    this.interpret(&script.code, script.language, &state, &context)
                })
            })?;
        }
        Ok(())
    }

    pub fn interpret(
        &mut self,
        code: &str,
        language: Language,
        state: &State,
        context: &Context<'a>,
    ) -> Limited<()> {
        self.nested(|this| match language {
            Language::Shell => this.shell(code, state.clone(), context),
            Language::Powershell => this.powershell(code, state, context),
            Language::EncodedPowershell => this.encoded_powershell(code, state, context),
            Language::Cmd => this.cmd(code, state, context),
            Language::Other => Ok(()),
            Language::Python
            | Language::Javascript
            | Language::Ruby
            | Language::Perl
            | Language::Php => this.inline(code, language, state, context),
        })
    }

    /// Walks a script, unless it is already being walked.
    pub fn within_script<T>(
        &mut self,
        script: &Script,
        origin: &Origin<'a>,
        walk: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        if self.control.running.iter().filter(|(name, _)| *name == script.name).count()
            > usize::from(!script.is_scripted)
        {
            return Ok(None);
        }
        if !script.is_scripted {
            return self.running(&script.name, walk).map(Some);
        }
        let reserve = self.work_left.saturating_sub(MAX_SCRIPT_WORK);
        self.work_left -= reserve;
        let result = self.running(&script.name, walk);
        self.work_left += reserve;
        match result {
            Ok(found) => Ok(Some(found)),
            Err(limit) if origin.place.is_scripted => Err(limit),
            Err(_) => self.opaque(OpaqueKind::Code, &script.name, origin).map(|()| None),
        }
    }

    /// What can be read of some code, and whether each piece is from disk. The rest is opaque.
    pub fn known_code(
        &mut self,
        code: &Stream,
        language: Language,
        origin: &Origin<'a>,
    ) -> Limited<Vec<(String, bool)>> {
        self.spend(code.text.len() + code.makers.len() * 16)?;
        if let Some(node) = origin.node {
            self.actions.flows.absorb(node, code.sources(), Some(Sink::Code));
        }
        if !unknown::is_wholly_unknown(&code.text) || !unknown::is_wild(&code.text) {
            return Ok(vec![(code.text.clone(), origin.place.is_scripted)]);
        }
        let files: Option<Vec<_>> = unknown::nodes(&code.text)
            .map(|node| self.actions.flows.file(node).map(str::to_owned))
            .collect();
        let texts: Option<Vec<_>> = files
            .filter(|files| (1..=8).contains(&files.len()))
            .and_then(|files| files.iter().map(|file| self.text_on_disk(file)).collect());
        match texts {
            Some(texts) => Ok(texts
                .into_iter()
                .filter(|_| language != Language::Other)
                .map(|text| (text, true))
                .collect()),
            None => self.opaque(OpaqueKind::Code, &code.text, origin).map(|()| Vec::new()),
        }
    }

    /// The code that a file may hold when it runs. Without a language, its first line says.
    pub fn scripts(
        &mut self,
        file: &str,
        language: Option<Language>,
        origin: &Origin<'a>,
        context: &Context<'a>,
    ) -> Limited<Vec<Script>> {
        let name = self.real_path(file, &origin.place);
        let versions = match (is_standard_input(file), self.files.versions(&name)) {
            (true, _) => context
                .stdin
                .iter()
                .map(|stdin| Version { base: None, added: stdin.clone() })
                .collect(),
            _ if origin.place.is_remote => Vec::new(),
            (_, [])
                if let Some(node) = self.files.filler(&name)
                    && self.world.entry(&name) == Entry::Missing =>
            {
                vec![Version {
                    base: None,
                    added: Stream::of(Hole::Any.output_of(node, &unknown::show(file))).into(),
                }]
            }
            (_, []) => vec![Version { base: Some(name.clone()), added: Default::default() }],
            (_, versions) => versions.to_vec(),
        };
        let mut scripts = Vec::new();
        for Version { base, added } in versions {
            let mut pieces = self.known_code(&added, language.unwrap_or_default(), origin)?;
            if let Some(base) = base {
                pieces
                    .extend(self.script_on_disk(&base, language, origin)?.map(|code| (code, true)));
            }
            for (code, is_scripted) in pieces.into_iter().filter(|(code, _)| !code.is_empty()) {
                let language = language.unwrap_or_else(|| self.language_of(&code));
                let name = if is_standard_input(file) {
                    format!("input {}", self.depth)
                } else {
                    name.clone()
                };
                scripts.push(Script { name, code, language, is_scripted });
            }
        }
        Ok(scripts)
    }

    /// Only shell scripts are read from disk: a program in another language is too much to judge.
    fn script_on_disk(
        &mut self,
        path: &str,
        language: Option<Language>,
        origin: &Origin<'a>,
    ) -> Limited<Option<String>> {
        let is_read = |language| matches!(language, Language::Shell | Language::Powershell);
        let opened = language.is_none_or(is_read).then(|| self.world.open(path).ok()).flatten();
        let (Some((file, size)), mut head) = (opened, Vec::new()) else { return Ok(None) };
        let head = file
            .take(HEAD_BYTES)
            .read_to_end(&mut head)
            .map(|_| world::decode(&head))
            .unwrap_or_default();
        if head.contains('\0') || !is_read(language.unwrap_or_else(|| self.language_of(&head))) {
            return Ok(None);
        }
        if size > MAX_COMMAND_BYTES as u64 {
            self.opaque(OpaqueKind::Code, path, origin)?;
        }
        self.spend((size as usize).min(MAX_COMMAND_BYTES))?;
        Ok(self.text_on_disk(path))
    }

    pub(super) fn text_on_disk(&self, path: &str) -> Option<String> {
        let text = self.world.read_text(path, MAX_COMMAND_BYTES).ok()?;
        Some(unknown::sanitize(&text).replace("\r\n", "\n").replace('\0', ""))
    }

    /// The texts of the files whose content stands in `texts`, as after `cat file |`.
    pub(super) fn texts_behind(&self, texts: &[String], place: &Place) -> Vec<String> {
        const MAX_FILES: usize = 8;
        texts
            .iter()
            .flat_map(|text| unknown::nodes(text))
            .filter_map(|node| self.actions.flows.file(node))
            .take(MAX_FILES)
            .flat_map(|file| self.texts_in(file, place))
            .collect()
    }

    /// Each text that a file may hold.
    pub(super) fn texts_in(&self, file: &str, place: &Place) -> Vec<String> {
        let real = self.real_path(file, place);
        match self.files.versions(&real) {
            _ if place.is_remote => Vec::new(),
            [] => self.text_on_disk(&real).into_iter().collect(),
            versions => {
                let base = |version: &Version| {
                    version
                        .base
                        .as_ref()
                        .and_then(|base| self.text_on_disk(base))
                        .unwrap_or_default()
                };
                versions.iter().map(|version| base(version) + &version.added.text).collect()
            }
        }
    }

    /// The language of the interpreter that a `#!` line names. Without one, a shell runs the file.
    fn language_of(&self, code: &str) -> Language {
        let Some(line) = code.lines().next().and_then(|line| line.strip_prefix("#!")) else {
            return Language::Shell;
        };
        let specs = line
            .split_whitespace()
            .take(4)
            .filter_map(|word| self.catalogs.find(&program_name(word)));
        let mut verbs = specs.flat_map(|spec| spec.effects.iter().map(|effect| &effect.verb));
        verbs
            .find_map(|verb| {
                if let ArchivedVerb::Script(language) = verb { Some(*language) } else { None }
            })
            .unwrap_or(Language::Other)
    }
}
