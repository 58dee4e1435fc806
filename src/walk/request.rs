//! From what a tool's input asks for to the call's actions.

use std::borrow::Cow;

use super::shell::{self, Dialect, Functions};
use super::{mcp, powershell};
use crate::call::{Call, Request};
use crate::catalog::kind::Sink;
use crate::program::{Process, search};
use crate::trace::{
    Actions, Change, Context, Effect, Environment, Limit, Limited, MAX_COMMAND_BYTES, Origin,
    Reach, Setting, Trace,
};
use crate::value::{Text, TextBuf};

pub fn analyze<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    setting: Setting<'a>,
) -> Limited<Actions<'a>> {
    let mut trace = Trace::new(setting);
    let environment = Environment::new(call.cwd.as_str().into());
    let origin = trace.origin(&environment, &Context::default());
    trace.add(Effect::Tool(&call.tool), &origin)?;
    let mut content = None;
    for request in requests {
        let process = Process {
            environment: environment.clone(),
            arguments: Vec::new(),
            context: Context::default(),
        };
        match request {
            Request::Bash(code) => {
                shell::run(
                    &mut trace,
                    &command(code)?,
                    Dialect::Either,
                    Functions::default(),
                    process,
                )?;
            }
            Request::PowerShell(code) => powershell::run(&mut trace, &command(code)?, process)?,
            Request::Foreign { operation } => {
                content = mcp::run(&mut trace, operation, &call.input, process)?
            }
            _ => {
                let start = trace.actions().len();
                use_tool(&mut trace, request, &origin)?;
                content = content
                    .or_else(|| trace.actions()[start..].iter().find_map(|it| it.content.clone()));
            }
        }
    }
    trace.flows_mut().settle();
    search::note_uploads(&mut trace)?;
    let mut actions = trace.finish();
    // A rule about the tool sees what its input would add to files.
    actions.list[0].content = content;
    Ok(actions)
}

fn command(code: &str) -> Limited<Cow<'_, Text>> {
    if code.len() > MAX_COMMAND_BYTES { Err(Limit::Length) } else { Ok(Text::new(code)) }
}

/// A request that holds no code.
fn use_tool<'a>(trace: &mut Trace<'a>, request: &Request<'a>, origin: &Origin<'a>) -> Limited<()> {
    let files = trace.files();
    match request {
        Request::Read(path) => {
            let (path, origin) = (files.tool_path(path), trace.toward(Sink::Screen, origin));
            trace.read(&path, Reach::Itself, &origin)
        }
        Request::Search { path, glob, lines } => {
            search::by_tool(trace, path, glob.unwrap_or_default(), *lines, origin)
        }
        Request::Write { path, content, replaced } => {
            let change =
                replaced.as_ref().map_or(Change::Replace, |old| Change::Edit(joined(old).into()));
            let origin = origin.with_content(joined(content)).with_change(change);
            trace.write(&files.tool_path(path), Reach::Itself, &origin)
        }
        Request::Delete(path) => trace.delete(&files.tool_path(path), Reach::Itself, origin),
        Request::Move { from, to } => {
            let moved = Change::MoveTo(files.real_path(&files.tool_path(to), &origin.place).into());
            trace.delete(&files.tool_path(from), Reach::Whole, &origin.with_change(moved))
        }
        Request::Fetch(url) => {
            let origin = trace.toward(Sink::Screen, origin);
            trace.fetch(&Text::new(url), &origin)
        }
        Request::Bash(_) | Request::PowerShell(_) | Request::Foreign { .. } => Ok(()),
    }
}

fn joined<'a>(pieces: &[&'a str]) -> Cow<'a, Text> {
    if let [only] = pieces { Text::new(only) } else { TextBuf::join(pieces, "\n").into() }
}
