//! What a program prints, as far as that can be known.

use super::Run;
use super::spec::Output;
use crate::action::Place;
use crate::action::analyzer::Analyzer;
use crate::action::files::{Planned, Version, full_path, is_standard_input, locate};
use crate::action::flow::{Node, Stream};
use crate::action::limit::{Limit, Limited};
use crate::action::shell::parse::ansi_c;
use crate::action::unknown::{self, Hole};
use crate::path;

impl<'a> Analyzer<'a> {
    pub(super) fn give_output(&mut self, run: &Run<'a>) -> Limited<()> {
        if run.delegates && run.output.is_none() {
            return Ok(());
        }
        let input = || {
            run.context
                .stdin
                .as_deref()
                .cloned()
                .unwrap_or_else(|| run.unknown_output(Hole::Any, run.node))
        };
        let mut output = match run.output.or(run.writes.then_some(Output::Summary)) {
            None | Some(Output::Arguments) => run.unknown_output(Hole::Any, run.node),
            Some(Output::Input) => input(),
            Some(Output::Files) if run.files_read.is_empty() => input(),
            Some(Output::Files) => {
                let mut all = Stream::default();
                for file in &run.files_read {
                    // A node for each file, so that each can be told apart if it is run as code.
                    let node = self.actions.flows.add(None);
                    self.actions.flows.relay(node, [run.node].into_iter());
                    all.append(&if is_standard_input(file) {
                        input()
                    } else {
                        self.text_of_file(file, node, &run.origin.place)
                    });
                    self.work_left.checked_sub(all.text.len()).ok_or(Limit::Work)?;
                }
                all
            }
            Some(Output::Echo) => Stream::of(echo(&run.command.argv[1..])),
            Some(Output::Printf) => Stream::of(printf(&run.command.argv[1..], self.work_left)),
            Some(kind) => return self.give_fact(run, kind),
        };
        output.makers.push(run.node);
        self.print(&output)
    }

    /// Output that holds nothing of what the program took in.
    fn give_fact(&mut self, run: &Run<'a>, kind: Output) -> Limited<()> {
        if !self.is_capturing() {
            return Ok(());
        }
        let node = self.actions.flows.add(None);
        self.actions.flows.absorb(node, [run.node].into_iter(), None);
        let (place, arguments) = (&run.origin.place, run.command.arguments());
        let operand = |at: usize| arguments.get(at).map(|operand| run.command.text(operand));
        let hole = |kind| run.unknown_output(kind, node).text;
        let line = match kind {
            Output::Name => Some(hole(Hole::Name)).filter(|_| {
                !run.command.argv[1..]
                    .iter()
                    .any(|word| word.contains(['/', '~']) || word.contains(".."))
            }),
            Output::Settings => Some(hole(Hole::Settings)),
            Output::Temporary => Some(self.temporary(run, operand(0), &hole(Hole::Name))),
            Output::Listing => {
                let paths: Vec<_> =
                    arguments.iter().map(|operand| run.command.text(operand)).collect();
                let is_itself =
                    |path: &&str| run.command.has_flag("-d") || !self.is_folder(path, place);
                (!paths.is_empty() && paths.iter().all(is_itself)).then(|| paths.join("\n"))
            }
            Output::Folder => Some(place.cwd.to_string()),
            Output::Repository => self
                .world
                .repository(&place.cwd)
                .filter(|_| !place.is_remote && !unknown::is_wild(&place.cwd))
                .map(|found| found.root.clone()),
            Output::Branch => place.current_branches(self.world).first().cloned(),
            Output::Parent => {
                operand(0).filter(|path| !unknown::is_wild(path::file_name(path))).map(|path| {
                    path::parent(path.trim_end_matches('/'))
                        .unwrap_or(if path.starts_with('/') { "/" } else { "." })
                        .to_owned()
                })
            }
            Output::BaseName => operand(0).map(path::file_name).map(|name| {
                operand(1).and_then(|suffix| name.strip_suffix(suffix)).unwrap_or(name).to_owned()
            }),
            Output::RealPath => operand(0).map(|path| self.real_path(path, place)),
            Output::Program => operand(0).map(|name| {
                if name.contains('/') { name.to_owned() } else { format!("/usr/bin/{name}") }
            }),
            _ => None,
        };
        self.print(&Stream::of(line.unwrap_or_else(|| hole(Hole::Any)) + "\n"))
    }

    fn temporary(&mut self, run: &Run<'a>, template: Option<&str>, random: &str) -> String {
        let given = run.command.flags_named("-p").last().and_then(|flag| flag.value.clone());
        let is_here = template.is_some()
            && !["-t", "-p", "--tmpdir"].iter().any(|flag| run.command.has_flag(flag));
        let set = run
            .state
            .variables
            .exported()
            .find(|(name, _)| *name == "TMPDIR")
            .map(|(_, folder)| folder.to_owned());
        let folder = given
            .or(is_here.then(|| ".".to_owned()))
            .or(set)
            .unwrap_or_else(|| self.world.temp_dir());
        let path = full_path(
            &locate(&run.state.cwd, &folder),
            &format!("{}{random}", template.unwrap_or("tmp.").trim_end_matches('X')),
        );
        if run.command.has_flag("-d") {
            self.files.plan(self.real_path(&path, &run.origin.place), Planned::Folder);
        }
        path
    }

    /// A file's text if the call wrote it. One on disk is left unread, since it may hold secrets.
    pub fn text_of_file(&mut self, path: &str, node: Node, place: &Place) -> Stream {
        let real = self.real_path(path, place);
        let on_disk = match self.files.versions(&real) {
            _ if place.is_remote => None,
            [] => Some(real),
            [Version { base: None, added }] => {
                return Stream { text: added.text.clone(), makers: vec![node] };
            }
            [Version { base, added }] if added.text.is_empty() => base.clone(),
            _ => None,
        };
        if let Some(path) = on_disk {
            self.actions.flows.note_file(node, &path);
        }
        Stream::of(Hole::Any.output_of(node, &format!("$(<{})", unknown::show(path))))
    }
}

fn echo(arguments: &[String]) -> String {
    let is_flag = |word: &&String| {
        word.len() > 1
            && word
                .strip_prefix('-')
                .is_some_and(|letters| letters.chars().all(|c| "neE".contains(c)))
    };
    let (flags, words) = arguments.split_at(arguments.iter().take_while(is_flag).count());
    let text = if flags.concat().contains('e') {
        ansi_c(&words.join(" ").replace("\\0", "\\"))
    } else {
        words.join(" ")
    };
    if flags.concat().contains('n') { text } else { text + "\n" }
}

/// It stops soon after `room` bytes, and the caller's budget then refuses the result.
pub fn printf(arguments: &[String], room: usize) -> String {
    let arguments = if arguments.first().is_some_and(|word| word == "--") {
        &arguments[1..]
    } else {
        arguments
    };
    let Some((format, values)) = arguments.split_first() else { return String::new() };
    let (mut values, mut text) = (values.iter(), String::new());
    loop {
        let (before, mut rest) = (values.len(), format.as_str());
        while let Some((literal, after)) = rest.split_once('%') {
            text += &ansi_c(literal);
            let length = after
                .find(|c: char| c.is_ascii_alphabetic() || c == '%')
                .map_or(after.len(), |at| at + 1);
            let mut next = || values.next().map_or("", String::as_str);
            match &after[..length] {
                "%" => text.push('%'),
                "s" | "d" => text += next(),
                "b" => text += &ansi_c(next()),
                "q" => text += &super::quoted(&[next().to_owned()]),
                _ => text += &unknown::derived(next()),
            }
            rest = &after[length..];
        }
        text += &ansi_c(rest);
        if values.len() == 0 || values.len() == before || text.len() > room {
            return text;
        }
    }
}
