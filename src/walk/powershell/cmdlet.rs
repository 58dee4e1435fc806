//! The cmdlets whose result, or whose effect on the session, is worked out here.

use std::rc::Rc;

use super::paths::{given, values_of};
use super::{Session, Values};
use crate::catalog::spec::Language;
use crate::catalog::spec::library::Role;
use crate::program::{self, script};
use crate::syntax::powershell::cmd;
use crate::trace::{Command, Context, Frame, Limited, Source, Stream, Tracing};
use crate::value::TextBuf;
use crate::walk::bridge;

/// Each component of a new working folder is looked up on disk.
const FOLDER_WORK_PER_BYTE: usize = 256;

impl<'a> Session<'a, '_> {
    pub(super) fn cmdlet(
        &mut self,
        role: Role,
        command: &Rc<Command<'a>>,
        input: Option<Values>,
    ) -> Limited<Values> {
        let operands: Values =
            command.operands.iter().map(|operand| command.text(operand).to_owned()).collect();
        let (paths, piped) = (given(command), input.clone().unwrap_or_default());
        let variable = paths.first().and_then(|path| {
            path.marked()
                .get(..4)
                .filter(|drive| drive.eq_ignore_ascii_case("env:"))
                .map(|_| path.marked()[4..].trim_start_matches('/'))
        });
        match (role, variable) {
            (Role::List | Role::Expand | Role::Read, Some("" | "*")) => {
                return self.invoke(vec!["printenv".into()], None);
            }
            (Role::List | Role::Expand | Role::Read, Some(name)) => {
                return Ok(self.variable(&format!("env:{name}")));
            }
            // A filter picks from what is in the path.
            (Role::Delete, _) if !values_of(command, &["-Filter", "-Include"]).is_empty() => {
                let switches = command
                    .flags
                    .iter()
                    .filter(|flag| flag.value.is_none())
                    .map(|flag| flag.name.clone());
                let argv = [command.argv[0].clone()]
                    .into_iter()
                    .chain(switches)
                    .chain(self.listing(command)?);
                let command = program::command(self.trace, argv.collect(), &self.context)?;
                return self.program(&command, None);
            }
            (Role::Delete | Role::Read | Role::Copy | Role::Each | Role::Filter, _) => {
                return self.program(command, input);
            }
            (Role::Write, _) => {
                let has_path = paths.len() > operands.len();
                let text = [
                    piped,
                    values_of(command, &["-Value"]),
                    operands.into_iter().skip(usize::from(!has_path)).collect(),
                ];
                return self.program(command, Some(text.concat())).map(|_| Vec::new());
            }
            (Role::Evaluate, _) => {
                return self.invoke_expression(
                    command,
                    &[piped, values_of(command, &["-Command"]), operands].concat(),
                );
            }
            _ => {}
        }
        program::announce(self.trace, command, &self.state.environment, &self.context)?;
        let named = |flags: &[&str]| [values_of(command, flags), operands.clone()].concat();
        Ok(match role {
            Role::Keep => [piped, named(&["-InputObject"])].concat(),
            Role::Print => {
                return self.show(&[piped, named(&["-Object"])].concat()).map(|()| Vec::new());
            }
            Role::List => self.listing(command)?,
            Role::Expand => [piped, paths].concat(),
            Role::JoinPath => {
                vec![TextBuf::join(
                    [piped, paths, values_of(command, &["-ChildPath"])].concat(),
                    "/",
                )]
            }
            Role::Parent => {
                let part = |path: &TextBuf| {
                    if command.has_flag("-Leaf") {
                        path.file_name().to_owned()
                    } else {
                        bridge::parent_of(self.trace, path)
                    }
                };
                piped.iter().chain(&paths).map(part).collect()
            }
            Role::Folder => vec![self.cwd().to_owned()],
            Role::Temporary => self.temporary(role),
            Role::Chdir | Role::PushFolder | Role::PopFolder => {
                self.trace.spend(self.cwd().len() * FOLDER_WORK_PER_BYTE)?;
                self.change_folder(role, paths.last().or(piped.last()));
                Vec::new()
            }
            Role::Alias => {
                if let [name, meaning, ..] =
                    &[named(&["-Name"]), values_of(command, &["-Value"])].concat()[..]
                {
                    self.aliases.insert(name.to_lowercase(), meaning.clone());
                }
                Vec::new()
            }
            Role::New => {
                let words =
                    [named(&["-TypeName"]), values_of(command, &["-ArgumentList"])].concat();
                let arguments: Vec<_> =
                    words.iter().skip(1).map(|word| vec![word.clone()]).collect();
                self.nested(|this| {
                    this.method(
                        words.first().map(|class| class.marked()),
                        "new",
                        Vec::new(),
                        &arguments,
                    )
                })?
            }
            Role::Run => self.start_process(command, &named(&["-FilePath"]))?,
            _ => self.made_from(&command.argv),
        })
    }

    fn invoke_expression(
        &mut self,
        command: &Rc<Command<'a>>,
        lines: &[TextBuf],
    ) -> Limited<Values> {
        let origin =
            program::announce(self.trace, command, &self.state.environment, &self.context)?;
        let (code, mut output) = (Stream::of(TextBuf::join(lines, "\n")), Vec::new());
        if let Some(socket) = self.socket.take_if(|_| code.text.is_wild()) {
            socket.serve_shell(self.trace, &self.state.environment, &self.context)?;
        }
        for script::Code { text, source } in
            script::known_code(self.trace, &code, Language::Powershell, &origin)?
        {
            let script = super::parse(self.trace, &text, source.line())?;
            let walk = |this: &mut Self| {
                this.wrapped(command, source.clone(), |this| this.call(&script, &[], None))
            };
            output.extend(match &source {
                Source::File { path, .. } if source != self.context.source => self
                    .within_file(Frame::Script((**path).clone()), path, &origin, walk)?
                    .unwrap_or_default(),
                _ => walk(self)?,
            });
        }
        // What `[ScriptBlock]::Create` gives has been judged by now.
        Ok(if output.is_empty() { self.judged_block() } else { output })
    }

    fn wrapped(
        &mut self,
        command: &Rc<Command<'a>>,
        source: Source,
        walk: impl FnOnce(&mut Self) -> Limited<Values>,
    ) -> Limited<Values> {
        let inner = Context { wrapper: Some(command.clone()), source, ..self.context.clone() };
        let outer = std::mem::replace(&mut self.context, inner);
        let output = self.nested(walk);
        self.context = outer;
        output
    }

    /// `words` are the program and the first of its arguments.
    fn start_process(&mut self, command: &Rc<Command<'a>>, words: &[TextBuf]) -> Limited<Values> {
        let Some((program, arguments)) = words.split_first() else { return Ok(Vec::new()) };
        let line =
            TextBuf::join([arguments, &values_of(command, &["-ArgumentList"])].concat(), " ");
        let words = cmd::split(line.marked()).into_iter().map(TextBuf::from_marked);
        let (argv, cwd) = (
            [program.clone()].into_iter().chain(words).collect(),
            self.state.environment.cwd.clone(),
        );
        if let Some(folder) = values_of(command, &["-WorkingDirectory"]).last() {
            self.state.environment.cwd = cwd.absolute(&self.as_path(folder)).into();
        }
        let output =
            self.wrapped(command, self.context.source.clone(), |this| this.invoke(argv, None))?;
        self.state.environment.cwd = cwd;
        self.show(&output).map(|()| Vec::new())
    }

    /// PowerShell goes on after a failed change, so a folder that isn't there leaves both states.
    fn change_folder(&mut self, role: Role, folder: Option<&TextBuf>) {
        let before = self.state.clone();
        let folder = match (role, folder) {
            (Role::PopFolder, _) => self.state.folders.pop().map(|folder| (*folder).clone()),
            (Role::Chdir, None) => self.variable("home").pop(),
            (_, folder) => folder.cloned(),
        };
        if role == Role::PushFolder {
            self.state.folders.push(before.environment.cwd.clone());
        }
        self.state.environment.cwd =
            before.environment.cwd.absolute(&folder.unwrap_or_else(|| ".".into())).into();
        if !self.context.source.is_file()
            && !self.trace.files().is_folder(self.cwd(), &self.origin().place)
        {
            self.forks.push(before);
        }
    }
}
