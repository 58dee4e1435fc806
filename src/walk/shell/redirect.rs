//! Redirects: what they read and write, and where they send a command's data.

use std::rc::Rc;

use super::state::State;
use super::statement::Shell;
use super::states::Outcome;
use crate::catalog::kind::Sink;
use crate::syntax::shell::ast::{Redirect, RedirectKind, Word};
use crate::trace::{
    Change, Context, Limited, Origin, Reach, Stream, Trace, Tracing, Version, is_standard_input,
};
use crate::value::{Kind, Text, TextBuf, text};

/// A redirect with its word expanded, and the descriptor that it is for.
pub struct Step(u32, Channel);

enum Channel {
    Text(TextBuf),
    From(TextBuf),
    To {
        path: TextBuf,
        appends: bool,
    },
    /// Another descriptor, or none for `-`.
    Descriptor(Option<u32>),
}

/// Bash's own `/dev/tcp/host/port`, as a URL.
fn socket(path: &Text) -> Option<TextBuf> {
    let (scheme, address) = path.strip_prefix("/dev/")?.split_once('/')?;
    let address = address
        .split_once('/')
        .map_or_else(|| address.to_owned(), |(host, port)| text![host, ":", port]);
    scheme.is_any_of(&["tcp", "udp"]).then(|| text![scheme, "://", address])
}

impl<'a> Shell<'a, '_> {
    pub fn plan_redirects(
        &mut self,
        redirects: &[Redirect],
        state: &mut State,
        context: &Context<'a>,
    ) -> Limited<Vec<Step>> {
        let (mut steps, mut expander) = (Vec::new(), self.expander(state, context));
        for Redirect { descriptor, kind } in redirects {
            let mut files = |word: &Word| {
                expander
                    .fields_in_every_reading(std::slice::from_ref(word))
                    .map(|lists| lists.into_iter().flatten())
            };
            let channels: Vec<_> = match kind {
                RedirectKind::Read(word) => files(word)?.map(Channel::From).collect(),
                RedirectKind::Write { target, appends } => {
                    files(target)?.map(|path| Channel::To { path, appends: *appends }).collect()
                }
                RedirectKind::ReadWrite(word) => files(word)?
                    .flat_map(|path| {
                        [Channel::From(path.clone()), Channel::To { path, appends: true }]
                    })
                    .collect(),
                RedirectKind::Duplicate { target, writes } => files(target)?
                    .map(|word| match word.trim_end_matches('-').parse() {
                        Some(other) => Channel::Descriptor(Some(other)),
                        None if word == "-" || !writes => Channel::Descriptor(None),
                        None => Channel::To { path: word, appends: false },
                    })
                    .collect(),
                RedirectKind::HereString(word) => {
                    vec![Channel::Text(text![expander.string(word)?, "\n"])]
                }
                RedirectKind::HereDocument(body) => vec![Channel::Text(
                    body.get().map(|body| expander.string(body)).transpose()?.unwrap_or_default(),
                )],
            };
            steps.extend(channels.into_iter().map(|channel| Step(*descriptor, channel)));
        }
        Ok(steps)
    }

    pub fn redirected(
        &mut self,
        steps: Vec<Step>,
        origin: &Origin<'a>,
        context: &Context<'a>,
        body: impl FnOnce(&mut Self, &Context<'a>) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        if steps.is_empty() {
            return body(self, context);
        }
        let (mut context, mut outputs, mut redirects_output) = (context.clone(), Vec::new(), false);
        let start = self.trace.actions().len();
        // `exec` keeps its redirects for commands that are out of sight from here.
        let is_kept = origin.command.as_ref().is_some_and(|command| command.argv == ["exec"]);
        for Step(descriptor, channel) in steps {
            let input = match channel {
                Channel::Text(text) => Stream::of(text),
                Channel::From(path) if is_standard_input(&path) && path != "-" => continue,
                Channel::From(path) => input_file(self.trace, &path, origin)?,
                Channel::Descriptor(Some(other)) if descriptor == 0 && other != 0 => {
                    Stream::of(self.trace.unknowns().labelled(Kind::Any, &format!("&{other}")))
                }
                Channel::Descriptor(Some(1)) => continue,
                channel => {
                    redirects_output |= descriptor == 1;
                    outputs.push((descriptor, channel));
                    continue;
                }
            };
            if descriptor != 0 || is_kept {
                self.trace.flows_mut().deliver(&input, Sink::Screen);
            }
            if descriptor == 0 && is_kept {
                self.kept_input = Some(Rc::new(input));
            } else if descriptor == 0 {
                context.stdin = Some(Rc::new(input));
            } else {
                self.trace
                    .store(format!("/dev/fd/{descriptor}").into(), vec![Version::of(input)])?;
            }
        }
        let (outcome, output) = match redirects_output {
            true => self.capture(|this| body(this, &context))?,
            false => (body(self, &context)?, Stream::default()),
        };
        let end = self.trace.actions().len();
        for (descriptor, channel) in outputs {
            let output = if descriptor == 1 { output.clone() } else { Stream::default() };
            match channel {
                Channel::To { path, appends } => match socket(&path) {
                    Some(url) => send(self.trace, &url, &output, origin)?,
                    None if path == "/dev/stdout" && descriptor == 1 => {
                        self.trace.print(&output)?
                    }
                    None if appends => self.trace.save(&path, output, Change::Append, origin)?,
                    None => self.trace.save(&path, output, Change::Replace, origin)?,
                },
                _ => self.trace.flows_mut().deliver(&output, Sink::Screen),
            }
        }
        self.trace.overlap(start, end);
        Ok(outcome)
    }
}

fn send<'a>(
    trace: &mut Trace<'a>,
    url: &Text,
    output: &Stream,
    origin: &Origin<'a>,
) -> Limited<()> {
    let flows = trace.flows_mut();
    let node = flows.add(None);
    flows.relay(node, output);
    flows.note_variables(node, &output.text);
    trace.fetch(url, &origin.at_node(node))
}

/// What `< path` gives.
pub fn input_file<'a>(trace: &mut Trace<'a>, path: &Text, origin: &Origin<'a>) -> Limited<Stream> {
    let node = trace.flows_mut().add(None);
    let origin = origin.at_node(node);
    match socket(path) {
        Some(url) => trace.fetch(&url, &origin)?,
        None if path == "/dev/null" => return Ok(Stream::default()),
        None => trace.read(path, Reach::Itself, &origin)?,
    }
    Ok(trace.text_of_file(path, node, &origin.place))
}
