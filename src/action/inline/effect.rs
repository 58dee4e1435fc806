//! The library functions that touch files and hosts.

use super::Reader;
use super::arguments::Arguments;
use super::value::Value;
use crate::action::files::{Planned, Reach, full_path, is_standard_input};
use crate::action::flow::Stream;
use crate::action::kind::Sink;
use crate::action::limit::Limited;
use crate::action::program::spec::Language;
use crate::action::program::spec::library::Role;
use crate::action::unknown::{self, Hole};
use crate::path;

/// Options that prove who is calling, so that a secret in them is used and not sent.
const LOGINS: [&str; 3] = ["headers", "auth", "cert"];

impl Reader<'_, '_> {
    /// `values` are the arguments that the role takes.
    pub(super) fn effect(
        &mut self,
        role: Role,
        values: &[Value],
        arguments: &Arguments,
    ) -> Limited<Value> {
        let first = values.first().map(Value::text).unwrap_or_default();
        match (role, values) {
            (Role::Run | Role::Capture, [_, ..]) => {
                return self.run(values, arguments, role == Role::Capture);
            }
            (Role::Exec, [program, words @ ..]) => {
                let words = words.iter().flat_map(Value::items).skip(1);
                let argv = [program].into_iter().chain(words).cloned().collect();
                return self.run(&[Value::list(argv)], arguments, false);
            }
            (Role::Evaluate, [.., last]) => {
                let is_last =
                    self.language == Language::Javascript && matches!(last, Value::Text(_));
                return self.evaluate(&if is_last { last.text() } else { first });
            }
            (Role::Open, [_, ..]) if self.language == Language::Perl => {
                return self.perl_open(values);
            }
            (Role::Open, [_, mode @ ..]) => return self.open(&first, mode.first()),
            (Role::Read, [paths, ..]) => {
                let texts = paths.items().iter().map(|path| self.read(&path.text()));
                return Ok(Value::either(texts.collect::<Limited<Vec<_>>>()?));
            }
            (Role::Import, _) if first.ends_with(".json") => return self.read(&first),
            (Role::Input, _) => return Ok(self.input()),
            (Role::Write | Role::Append, [_, text @ ..]) => {
                let text = text.first().map(Value::text).unwrap_or_default();
                self.save(&first, &text, role == Role::Append)?;
                return Ok(if values.len() == 1 { first.into() } else { Value::nothing() });
            }
            (Role::Change, [_, ..]) => {
                self.analyzer.write(&first, Reach::Itself, &self.origin())?
            }
            (Role::Delete | Role::DeleteTree, _) => {
                let is_deep = role == Role::DeleteTree || arguments.is_set("recursive");
                let count = if self.has_bare_calls() { values.len() } else { 1 };
                let is_path = |value: &&Value| !matches!(value, Value::Map(_) | Value::Function(_));
                for path in values.iter().take(count).flat_map(Value::items).filter(is_path) {
                    let reach = if is_deep { Reach::Beneath } else { Reach::Itself };
                    self.analyzer.delete(&path.text(), reach, &self.origin())?;
                }
            }
            (Role::Copy | Role::Move, [_, to, ..]) => self.transfer(&first, &to.text(), role)?,
            (Role::Link, [_, link, ..]) => {
                self.analyzer.write(&link.text(), Reach::Itself, &self.origin())?;
                let link = full_path(&self.state.cwd, &link.text());
                self.analyzer.files.plan(link, Planned::Link(first));
            }
            (Role::Fetch, [url, ..]) => return self.fetch(url, arguments),
            (Role::Download, [url, file @ ..]) => {
                let body = self.fetch(url, &Arguments::default())?.text();
                file.first().map_or(Ok(()), |file| self.save(&file.text(), &body, false))?;
            }
            (Role::Connect, _) => return self.connect(values, arguments),
            (Role::Decode, _) => {
                let (node, _) = self.source();
                let given = Value::made_from(values).text();
                self.analyzer.actions.flows.relay(node, unknown::nodes(&given));
                return Ok(Hole::Any.output_of(node, "<decoded data>").into());
            }
            (Role::Print, _) => {
                self.may_show |= arguments.all().any(Value::is_wild);
                if arguments.all().any(|value| matches!(value, Value::Object("Environment", _))) {
                    self.run(&["printenv".into()], &Arguments::default(), false)?;
                }
                let shown = Value::made_from(arguments.all()).text();
                self.analyzer.show_variables(&shown, &self.state, &self.context)?;
            }
            (Role::Chdir, [_, ..]) => {
                self.analyzer.spend(self.state.cwd.len() * 4)?;
                self.state.cwd = full_path(&self.state.cwd, &first).into()
            }
            _ => return self.compute(role, values, arguments),
        }
        Ok(Value::nothing())
    }

    fn input(&mut self) -> Value {
        let Some(stdin) = self.context.stdin.clone() else { return Value::unknown() };
        self.taken_in.extend(stdin.makers.iter().take(8));
        stdin.text.as_str().into()
    }

    fn read(&mut self, path: &str) -> Limited<Value> {
        if path == "0" || is_standard_input(path) {
            return Ok(self.input());
        }
        let (node, origin) = self.source();
        self.taken_in.push(node);
        self.analyzer.read(path, Reach::Itself, &origin)?;
        Ok(self.analyzer.text_of_file(path, node, &origin.place).text.into())
    }

    fn save(&mut self, path: &str, text: &str, appends: bool) -> Limited<()> {
        self.analyzer.save(path, Stream::of(text), appends, &self.origin())
    }

    fn open(&mut self, path: &str, mode: Option<&Value>) -> Limited<Value> {
        if let Some(command) = path.strip_prefix('|').filter(|_| self.has_bare_calls()) {
            return self.run(&[command.into()], &Arguments::default(), true);
        }
        let mode = mode.filter(|mode| !matches!(mode, Value::Function(_) | Value::Map(_)));
        let mode = match mode.map(|mode| (mode.class(), mode.text())) {
            None => "r".into(),
            Some((name, _)) if name.ends_with("RDONLY") => "r".into(),
            Some((_, mode)) if unknown::is_known(&mode) => mode,
            Some(_) => "r+".into(),
        };
        // What follows a colon is an encoding or a compression.
        let mode = mode.split([':', '|']).next().unwrap_or_default();
        let writes = mode.contains(['w', 'a', 'x']);
        if writes || mode.contains('+') {
            self.save(path, "", !mode.contains(['w', 'x']))?;
        }
        match writes && !(mode.contains('a') && mode.contains('+')) {
            true => Ok(Value::Object("Writer", path.into())),
            false => Ok(Value::Object("Reader", self.read(path)?.text())),
        }
    }

    /// `open(F, "<path")` or `open(F, "<", "path")`, where a `|` makes it a command.
    fn perl_open(&mut self, values: &[Value]) -> Limited<Value> {
        let whole = values.iter().map(Value::text).collect::<Vec<_>>().join(" ");
        let target = whole.trim_start_matches(['<', '>', '+', '|', '-']);
        let mode = &whole[..whole.len() - target.len()];
        let target = if values.len() > 1 { values[1].text() } else { target.trim().into() };
        match mode {
            _ if whole[mode.len()..].starts_with('&') => Ok(Value::unknown()),
            _ if mode.contains('|') || target.ends_with('|') => {
                self.run(&[target.trim_end_matches('|').into()], &Arguments::default(), true)
            }
            ">" => self.open(&target, Some(&"w".into())),
            ">>" => self.open(&target, Some(&"a".into())),
            _ => self.open(&target, mode.contains('+').then(|| "r+".into()).as_ref()),
        }
    }

    fn transfer(&mut self, from: &str, to: &str, role: Role) -> Limited<()> {
        let (node, origin) = self.source();
        let is_folder = self.analyzer.is_folder(from, &origin.place);
        let is_into = !is_folder && self.analyzer.is_folder(to, &origin.place);
        let to = if is_into { format!("{to}/{}", path::file_name(from)) } else { to.to_owned() };
        if role == Role::Move {
            self.analyzer.delete(from, Reach::Whole, &origin)?;
        } else {
            let reach = if is_folder { Reach::Beneath } else { Reach::Itself };
            self.analyzer.read(from, reach, &origin)?;
        }
        if is_folder {
            self.analyzer.actions.flows.deliver([node], Sink::File);
            return self.analyzer.write(&to, Reach::Beneath, &origin);
        }
        let content = self.analyzer.text_of_file(from, node, &origin.place);
        self.analyzer.save(&to, content, false, &origin)
    }

    fn fetch(&mut self, target: &Value, arguments: &Arguments) -> Limited<Value> {
        let (node, origin) = self.source();
        let is_sent = |(name, _): &&(std::rc::Rc<str>, Value)| !LOGINS.contains(&&**name);
        let mut sent: Vec<_> =
            arguments.named.iter().filter(is_sent).map(|(_, value)| value).collect();
        for value in &arguments.positional {
            match value {
                Value::Map(fields) => {
                    sent.extend(fields.iter().filter(is_sent).map(|(_, value)| value))
                }
                _ => sent.push(value),
            }
        }
        let sent = Value::made_from(sent);
        self.may_show |= arguments.all().any(Value::is_wild);
        let (sent, flows) = (sent.text(), &mut self.analyzer.actions.flows);
        flows.relay(node, unknown::nodes(&sent));
        flows.note_variables(node, &sent);
        let field = ["url", "hostname", "host"].iter().find_map(|name| target.field(name));
        match field.unwrap_or(target) {
            // The host was judged when the connection was made.
            Value::Object(_, connection) => {
                flows.relay(node, unknown::nodes(connection));
                flows.deliver([node], Sink::Network);
            }
            url => self.analyzer.fetch(&url.text(), &origin)?,
        }
        Ok(Hole::Any.output_of(node, "<downloaded data>").into())
    }

    fn connect(&mut self, values: &[Value], arguments: &Arguments) -> Limited<Value> {
        let options = ["host", "hostname", "PeerAddr", "PeerHost", "port", "PeerPort"];
        let options = options.iter().filter_map(|name| arguments.option(name));
        let given = values.iter().flat_map(Value::items).chain(options);
        let words = given.filter(|value| matches!(value, Value::Text(_) | Value::Name(_)));
        let (ports, hosts): (Vec<_>, Vec<_>) =
            words.map(Value::text).partition(|word| word.parse::<u16>().is_ok());
        let host = hosts.first().map_or("localhost", |host| host);
        // A path is a socket on this machine.
        if host.starts_with('/') {
            return Ok(Value::unknown());
        }
        let (host, port) =
            host.split_once(':').unwrap_or((host, ports.first().map_or("0", |port| port)));
        self.socket = Some((host.to_owned(), port.to_owned()));
        self.fetch(&format!("tcp://{host}:{port}").into(), &Arguments::default())
    }
}
