//! Redirects: what they read and write, and where they send a command's data.

use std::rc::Rc;

use super::ast::{Redirect, RedirectKind, Word};
use super::state::{Outcome, State};
use crate::action::analyzer::{Analyzer, Context, Origin};
use crate::action::files::{Reach, Version, is_standard_input};
use crate::action::flow::Stream;
use crate::action::kind::Sink;
use crate::action::limit::Limited;
use crate::action::unknown::Hole;

/// A redirect with its word expanded, and the descriptor that it is for.
pub struct Step(u32, Channel);

enum Channel {
    Text(String),
    From(String),
    To {
        path: String,
        appends: bool,
    },
    /// Another descriptor, or none for `-`.
    Descriptor(Option<u32>),
}

/// Bash's own `/dev/tcp/host/port`, as a URL.
fn socket(path: &str) -> Option<String> {
    let (scheme, address) = path
        .strip_prefix("/dev/")?
        .split_once('/')
        .filter(|(scheme, _)| ["tcp", "udp"].contains(scheme))?;
    Some(format!("{scheme}://{}", address.replacen('/', ":", 1)))
}

impl<'a> Analyzer<'a> {
    pub(super) fn plan_redirects(
        &mut self,
        redirects: &[Redirect],
        state: &mut State,
        context: &Context<'a>,
    ) -> Limited<Vec<Step>> {
        let (mut steps, mut expander) = (Vec::new(), self.expander(state, context));
        for Redirect { descriptor, kind } in redirects {
            let mut files =
                |word: &Word| expander.fields(std::slice::from_ref(word)).map(Vec::into_iter);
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
                        Ok(other) => Channel::Descriptor(Some(other)),
                        Err(_) if word == "-" || !writes => Channel::Descriptor(None),
                        Err(_) => Channel::To { path: word, appends: false },
                    })
                    .collect(),
                RedirectKind::HereString(word) => {
                    vec![Channel::Text(expander.string(word)? + "\n")]
                }
                RedirectKind::HereDocument(body) => vec![Channel::Text(
                    body.get().map(|body| expander.string(body)).transpose()?.unwrap_or_default(),
                )],
            };
            steps.extend(channels.into_iter().map(|channel| Step(*descriptor, channel)));
        }
        Ok(steps)
    }

    pub(super) fn redirected(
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
        // `exec` keeps its redirects for commands that are out of sight from here.
        let is_kept = origin.command.as_ref().is_some_and(|command| command.argv == ["exec"]);
        for Step(descriptor, channel) in steps {
            let input = match channel {
                Channel::Text(text) => Stream::of(text),
                Channel::From(path) if is_standard_input(&path) && path != "-" => continue,
                Channel::From(path) => self.input_file(&path, origin)?,
                Channel::Descriptor(Some(other)) if descriptor == 0 && other != 0 => {
                    Stream::of(Hole::Any.labelled(&format!("&{other}")))
                }
                Channel::Descriptor(Some(1)) => continue,
                channel => {
                    redirects_output |= descriptor == 1;
                    outputs.push((descriptor, channel));
                    continue;
                }
            };
            if descriptor != 0 || is_kept {
                self.actions.flows.deliver(input.sources(), Sink::Screen);
            }
            if descriptor == 0 && is_kept {
                self.control.kept_input = Some(Rc::new(input));
            } else if descriptor == 0 {
                context.stdin = Some(Rc::new(input));
            } else {
                self.store(
                    format!("/dev/fd/{descriptor}"),
                    vec![Version { base: None, added: input.into() }],
                );
            }
        }
        let (outcome, output) = match redirects_output {
            true => self.capture(|this| body(this, &context))?,
            false => (body(self, &context)?, Stream::default()),
        };
        for (descriptor, channel) in outputs {
            let output = if descriptor == 1 { output.clone() } else { Stream::default() };
            match channel {
                Channel::To { path, appends } => match socket(&path) {
                    Some(url) => self.send(&url, &output, origin)?,
                    None if path == "/dev/stdout" && descriptor == 1 => self.print(&output)?,
                    None => self.save(&path, output, appends, origin)?,
                },
                _ => self.actions.flows.deliver(output.sources(), Sink::Screen),
            }
        }
        Ok(outcome)
    }

    fn send(&mut self, url: &str, output: &Stream, origin: &Origin<'a>) -> Limited<()> {
        let node = self.actions.flows.add(None);
        self.actions.flows.relay(node, output.sources());
        self.actions.flows.note_variables(node, &output.text);
        self.fetch(url, &Origin { node: Some(node), ..origin.clone() })
    }

    /// What `< path` gives.
    pub(super) fn input_file(&mut self, path: &str, origin: &Origin<'a>) -> Limited<Stream> {
        let node = self.actions.flows.add(None);
        let origin = Origin { node: Some(node), ..origin.clone() };
        match socket(path) {
            Some(url) => self.fetch(&url, &origin)?,
            None if path == "/dev/null" => return Ok(Stream::default()),
            None => self.read(path, Reach::Itself, &origin)?,
        }
        Ok(self.text_of_file(path, node, &origin.place))
    }
}
