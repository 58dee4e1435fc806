//! What a program prints, as far as that can be known.

use super::print::{echo, printf};
use super::run::Run;
use crate::catalog::spec::Output;
use crate::trace::{Limit, Limited, Planned, Stream, is_standard_input};
use crate::value::{Kind, Text, TextBuf, text};

pub(super) fn give(run: &mut Run<'_, '_>) -> Limited<()> {
    let found = &run.found;
    let mut output = match found.output.or(found.writes.then_some(Output::Summary)) {
        _ if found.delegates && found.output.is_none() => return Ok(()),
        // With nothing to collect it, only where it came from matters.
        None | Some(Output::Arguments) if !run.trace.is_capturing() => Stream::default(),
        None | Some(Output::Arguments) => run.unknown_output(Kind::Any, run.node),
        Some(Output::Input) => input(run),
        Some(Output::Files) if found.files_read.is_empty() => input(run),
        Some(Output::Files) => files(run)?,
        Some(Output::Echo) => Stream::of(echo(&run.command.argv[1..])),
        Some(Output::Printf) => Stream::of(printf(&run.command.argv[1..], run.trace.work_left())),
        Some(kind) => return give_fact(run, kind),
    };
    output.makers.push(run.node);
    run.trace.print(&output)
}

fn input(run: &Run<'_, '_>) -> Stream {
    run.context.stdin.as_deref().cloned().unwrap_or_else(|| run.unknown_output(Kind::Any, run.node))
}

fn files(run: &mut Run<'_, '_>) -> Limited<Stream> {
    let mut all = Stream::default();
    for file in &run.found.files_read {
        if is_standard_input(file) {
            all.append(&input(run));
        } else {
            // A node for each file, so that each can be told apart if it is run as code.
            let node = run.trace.flows_mut().add(None);
            run.trace.flows_mut().relay(node, &run.node);
            all.append(&run.trace.text_of_file(file, node, &run.origin.place));
        }
        if all.weight() > run.trace.work_left() {
            return Err(Limit::Work);
        }
    }
    Ok(all)
}

/// Output that holds nothing of what the program took in.
fn give_fact(run: &mut Run<'_, '_>, kind: Output) -> Limited<()> {
    if !run.trace.is_capturing() {
        return Ok(());
    }
    let node = run.trace.flows_mut().add(None);
    run.trace.flows_mut().absorb(node, &run.node);
    let unknown = |run: &Run<'_, '_>, kind| run.unknown_output(kind, node).text;
    let has_path = |word: &TextBuf| word.contains(['/', '~']) || word.contains("..");
    let line = match kind {
        Output::Name if !run.command.argv[1..].iter().any(has_path) => unknown(run, Kind::Name),
        Output::Settings => unknown(run, Kind::Settings),
        Output::Temporary => temporary(run, &unknown(run, Kind::Name)),
        _ => fact(run, kind).unwrap_or_else(|| unknown(run, Kind::Any)),
    };
    run.trace.print(&Stream::of(text![line, "\n"]))
}

fn fact(run: &Run<'_, '_>, kind: Output) -> Option<TextBuf> {
    let (command, place, world) = (&run.command, &run.origin.place, run.trace.world());
    let operands: Vec<_> =
        command.arguments().iter().map(|operand| command.text(operand)).collect();
    Some(match (kind, &operands[..]) {
        (Output::Listing, [_, ..]) => {
            let is_itself =
                |path: &&Text| command.has_flag("-d") || !run.trace.files().is_folder(path, place);
            operands.iter().all(is_itself).then(|| TextBuf::join(&operands, "\n"))?
        }
        (Output::Folder, _) => (*place.cwd).clone(),
        (Output::Repository, _) if !place.is_remote => {
            world.repository(&place.cwd.known()?)?.root.as_str().into()
        }
        (Output::Branch, _) => place.current_branches(world).first()?.clone(),
        (Output::Parent, [path, ..]) if !path.file_name().is_wild() => {
            let top = Text::from_marked(if path.starts_with('/') { "/" } else { "." });
            path.trim_end_matches('/').parent().unwrap_or(top).to_owned()
        }
        (Output::BaseName, [path]) => path.file_name().to_owned(),
        (Output::BaseName, [path, suffix, ..]) => {
            path.file_name().strip_suffix(suffix.marked()).unwrap_or(path.file_name()).to_owned()
        }
        (Output::RealPath, [path, ..]) => run.real_path(path),
        (Output::Program, [name, ..]) if name.contains('/') => (*name).to_owned(),
        (Output::Program, [name, ..]) => text!["/usr/bin/", name],
        _ => return None,
    })
}

/// The path that mktemp makes, in which `random` stands for the random part.
fn temporary(run: &mut Run<'_, '_>, random: &Text) -> TextBuf {
    let (command, environment) = (&run.command, &run.environment);
    let template = command.arguments().first().map(|operand| command.text(operand));
    let is_here =
        template.is_some() && !["-t", "-p", "--tmpdir"].iter().any(|flag| command.has_flag(flag));
    let folder = match command.values_of("-p").last() {
        Some(given) => given.to_owned(),
        None if is_here => ".".into(),
        None => environment
            .variables
            .exported_value("TMPDIR")
            .map_or_else(|| run.trace.world().temp_dir().into(), Text::to_owned),
    };
    let name = template.unwrap_or(Text::from_marked("tmp.")).trim_end_matches('X');
    let path = environment.cwd.locate(&folder).absolute(&text![name, random]);
    if command.has_flag("-d") {
        let real = run.real_path(&path);
        run.trace.files_mut().plan(real, Planned::Folder);
    }
    path
}
