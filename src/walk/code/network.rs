//! The library functions that reach other machines.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::value::Value;
use crate::catalog::kind::Sink;
use crate::catalog::spec::library::Role;
use crate::trace::{Limited, Tracing};
use crate::value::{self, Text, TextBuf, Unknown, text};
use crate::walk::bridge::{self, Socket};

/// Options that prove who is calling, so that a secret in them is used and not sent.
const LOGINS: [&str; 3] = ["headers", "auth", "cert"];
const ADDRESSES: [&str; 3] = ["url", "hostname", "host"];
const BASE_ADDRESSES: [&str; 4] = ["base_url", "baseURL", "prefixUrl", "url"];
const SOCKET_OPTIONS: [&str; 6] = ["host", "hostname", "PeerAddr", "PeerHost", "port", "PeerPort"];

#[derive(Default)]
pub struct Network {
    /// The last socket that the code has opened.
    socket: Option<Socket>,
    /// Whether it starts a shell that waits for commands, or runs commands that came from outside.
    pub runs_foreign_commands: bool,
}

impl Evaluator<'_, '_> {
    /// `values` have one option each.
    pub(super) fn use_network(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Value> {
        match (call.known.role, values) {
            (Role::Fetch, [target, ..]) => {
                let method =
                    self.option(call.arguments, "method").unwrap_or_else(|| call.name.into());
                self.fetch(call, target, &method)
            }
            (Role::Request, [method, target, ..]) => self.fetch(call, target, method),
            (Role::Download, [url, file @ ..]) => {
                let body = self.fetch(
                    &Call { arguments: &Arguments::default(), ..*call },
                    url,
                    &Value::Nothing,
                )?;
                if let [file] = file {
                    let (path, body) = (self.operand(file)?, self.text(&body)?);
                    self.save(&path, body, false)?;
                }
                Ok(Value::unknown())
            }
            (Role::Client, _) => {
                let base = BASE_ADDRESSES.iter().find_map(|name| self.option(call.arguments, name));
                Ok(base
                    .or_else(|| values.first().filter(|it| matches!(it, Value::Text(_))).cloned())
                    .unwrap_or_else(|| "".into()))
            }
            (Role::Connect, _) => self.connect(values, call.arguments),
            _ => self.unknown_call(call.receiver, &Value::unknown(), call.arguments),
        }
    }

    fn fetch(&mut self, call: &Call<'_>, target: &Value, method: &Value) -> Limited<Value> {
        let sent = self.sent(call.arguments)?;
        self.hand_on(&call.arguments.all())?;
        let (node, origin) = self.source();
        let data = TextBuf::join(&sent, " ");
        self.trace.flows_mut().relay(node, &data);
        self.trace.flows_mut().note_variables(node, &data);
        let options = Arguments::of([target.clone()]);
        let address = ADDRESSES
            .iter()
            .find_map(|name| self.option(&options, name))
            .unwrap_or_else(|| target.clone());
        let base = call.receiver.and_then(Value::as_text).unwrap_or_default();
        let mut site = TextBuf::new();
        for address in address.options() {
            let given = self.operand(address)?;
            let is_relative =
                !base.known_start().is_empty() && !given.contains("://") && !given.is_anything();
            let url = match address {
                Value::Object(_, connection) => connection.known_start().to_owned(),
                _ if is_relative => text![
                    base.known_start().trim_end_matches('/'),
                    "/",
                    given.trim_start_matches('/')
                ],
                _ => given.clone(),
            };
            // The host was judged when the connection was made.
            if matches!(address, Value::Object(..))
                || matches!(call.receiver, Some(Value::Object("Connection", _)))
            {
                self.trace.flows_mut().relay(node, &text![base, given]);
                self.trace.flows_mut().deliver(&node, Sink::Network);
            } else {
                self.trace.fetch(&url, &origin)?;
            }
            self.note_request(&url, method, &sent)?;
            site = url;
        }
        // A connection keeps its address, for the requests that go through it.
        let kept = if call.known.class.is_some() { site.known_start() } else { Text::EMPTY };
        Ok(text![
            kept,
            self.trace.unknowns().output_of(value::Kind::Any, node, "<downloaded data>")
        ]
        .into())
    }

    /// The texts among the arguments, apart from those that only log in.
    fn sent(&mut self, arguments: &Arguments) -> Limited<Vec<TextBuf>> {
        let (mut values, mut fields) = (Vec::new(), arguments.named.clone());
        for value in &arguments.positional {
            match self.heap.of_kind(value, RecordKind::Map) {
                Some(_) => fields.extend(self.entries(value)?),
                None => values.push(value.clone()),
            }
        }
        values.extend(
            fields.into_iter().filter(|(name, _)| !name.is_any_of(&LOGINS)).map(|(_, value)| value),
        );
        let texts: Vec<_> =
            self.leaves(&values)?.iter().filter_map(Value::as_text).map(Text::to_owned).collect();
        self.trace.spend(texts.iter().map(|text| text.len()).sum()).map(|()| texts)
    }

    /// A request that may delete something is also the `curl` command that rules speak of.
    fn note_request(&mut self, url: &Text, method: &Value, sent: &[TextBuf]) -> Limited<()> {
        let deletes = method
            .options()
            .iter()
            .filter_map(Value::known_text)
            .any(|it| it.eq_ignore_ascii_case("delete"));
        let mutations = sent.iter().filter(|text| text.contains("mutation"));
        let data: Vec<_> =
            mutations.flat_map(|text| [TextBuf::from("--data-raw"), text.to_owned()]).collect();
        if (!deletes && data.is_empty()) || url.is_empty() {
            return Ok(());
        }
        let start = ["curl", "-X", if deletes { "DELETE" } else { "POST" }].map(TextBuf::from);
        // The request itself carries the data, so here its unknown parts carry none.
        let bare = |text: &Text| {
            let pieces = text.pieces().map(|piece| match piece {
                value::Piece::Known(known) => TextBuf::from(&*known),
                value::Piece::Unknown(it) => {
                    if it.kind == value::Kind::Any { Unknown::ANY } else { Unknown::NAME }.into()
                }
            });
            TextBuf::concat(pieces)
        };
        let argv = start
            .into_iter()
            .chain([bare(url)])
            .chain(data.iter().map(|text| bare(text)))
            .collect();
        let (environment, context) = (self.environment.clone(), self.context_here());
        self.trace.capture(|trace| bridge::start(trace, argv, &environment, &context)).map(drop)
    }

    fn connect(&mut self, values: &[Value], arguments: &Arguments) -> Limited<Value> {
        let mut given = Vec::new();
        for value in values {
            given.extend(if self.class_of(value) == "List" {
                self.iterate(value)?
            } else {
                vec![value.clone()]
            });
        }
        given.extend(SOCKET_OPTIONS.iter().filter_map(|name| self.option(arguments, name)));
        given.retain(|value| {
            matches!(value, Value::Text(_) | Value::Name(_) | Value::Number(_) | Value::Either(_))
        });
        let words = given.iter().map(|value| self.operand(value)).collect::<Limited<Vec<_>>>()?;
        let (ports, hosts): (Vec<_>, Vec<_>) =
            words.into_iter().partition(|word| word.parse::<u16>().is_some());
        let host = hosts.into_iter().next().unwrap_or_else(|| "localhost".into());
        // A path is a socket on this machine.
        if host.starts_with('/') {
            return Ok(Value::unknown());
        }
        let socket = match host.split_once(':') {
            Some((host, port)) => Socket { host: host.to_owned(), port: port.to_owned() },
            None => Socket { host, port: ports.into_iter().next().unwrap_or_else(|| "0".into()) },
        };
        let (node, origin) = self.source();
        self.trace.fetch(&socket.url(), &origin)?;
        self.network.socket = Some(socket);
        Ok(self.trace.unknowns().output_of(value::Kind::Any, node, "<downloaded data>").into())
    }

    pub(super) fn note_reverse_shell(&mut self) -> Limited<()> {
        let Some(socket) =
            self.network.socket.take().filter(|_| self.network.runs_foreign_commands)
        else {
            return Ok(());
        };
        socket.serve_shell(self.trace, &self.environment, &self.context)
    }
}
