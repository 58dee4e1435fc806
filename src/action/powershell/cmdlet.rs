//! The cmdlets whose result, or whose effect on the session, is worked out here.

use std::rc::Rc;

use super::paths::{given, values_of};
use super::{Session, Values, cmd, made_from};
use crate::action::analyzer::Context;
use crate::action::command::Command;
use crate::action::files::full_path;
use crate::action::flow::Stream;
use crate::action::inline::compute::parent_of;
use crate::action::limit::{Limited, Nesting};
use crate::action::program::spec::Language;
use crate::action::program::spec::library::Role;
use crate::action::unknown;
use crate::path;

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
            path.get(..4)
                .filter(|drive| drive.eq_ignore_ascii_case("env:"))
                .map(|_| path[4..].trim_start_matches('/'))
        });
        match (role, variable) {
            (Role::List | Role::Expand | Role::Read, Some("" | "*")) => {
                return self.invoke(vec!["printenv".to_owned()], None);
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
                let command = self.analyzer.command(argv.collect(), &self.context)?;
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
        self.analyzer.announce(command, &self.state, &self.context)?;
        let named = |flags: &[&str]| [values_of(command, flags), operands.clone()].concat();
        Ok(match role {
            Role::Keep => [piped, named(&["-InputObject"])].concat(),
            Role::Print => {
                return self.show([piped, named(&["-Object"])].concat()).map(|()| Vec::new());
            }
            Role::List => self.listing(command)?,
            Role::Expand => [piped, paths].concat(),
            Role::JoinPath => {
                vec![[piped, paths, values_of(command, &["-ChildPath"])].concat().join("/")]
            }
            Role::Parent => {
                let part = |path: &String| {
                    if command.has_flag("-Leaf") {
                        path::file_name(path).to_owned()
                    } else {
                        parent_of(path)
                    }
                };
                piped.iter().chain(&paths).map(part).collect()
            }
            Role::Folder => vec![self.state.cwd.to_string()],
            Role::Temporary => self.temporary(role),
            Role::Chdir | Role::PushFolder | Role::PopFolder => {
                self.analyzer.spend(self.state.cwd.len() * FOLDER_WORK_PER_BYTE)?;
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
                    this.method(words.first().map(String::as_str), "new", Vec::new(), &arguments)
                })?
            }
            Role::Run => self.start_process(command, &named(&["-FilePath"]))?,
            _ => made_from(&command.argv),
        })
    }

    fn invoke_expression(
        &mut self,
        command: &Rc<Command<'a>>,
        lines: &[String],
    ) -> Limited<Values> {
        let origin = self.analyzer.announce(command, &self.state, &self.context)?;
        let (code, mut output) = (Stream::of(lines.join("\n")), Vec::new());
        if let Some(socket) = self.socket.take_if(|_| unknown::is_wild(&code.text)) {
            self.analyzer.reverse_shell(&socket, &self.state, &self.context)?;
        }
        for (code, is_scripted) in self.analyzer.known_code(&code, Language::Powershell, &origin)? {
            let script = self.analyzer.parse_powershell(&code)?;
            // A file that runs itself is read twice at most.
            if is_scripted
                && self.context.is_scripted
                && self
                    .context
                    .wrapper
                    .as_ref()
                    .is_some_and(|outer| outer.program == command.program)
            {
                continue;
            }
            output
                .extend(self.wrapped(command, is_scripted, |this| this.call(&script, &[], None))?);
        }
        // What `[ScriptBlock]::Create` gives has been judged by now.
        Ok(if output.is_empty() { vec![unknown::Hole::Settings.labelled("{…}")] } else { output })
    }

    fn wrapped(
        &mut self,
        command: &Rc<Command<'a>>,
        is_scripted: bool,
        walk: impl FnOnce(&mut Self) -> Limited<Values>,
    ) -> Limited<Values> {
        let inner = Context { wrapper: Some(command.clone()), is_scripted, ..self.context.clone() };
        let outer = std::mem::replace(&mut self.context, inner);
        let output = self.nested(walk);
        self.context = outer;
        output
    }

    /// `words` are the program and the first of its arguments.
    fn start_process(&mut self, command: &Rc<Command<'a>>, words: &[String]) -> Limited<Values> {
        let Some((program, arguments)) = words.split_first() else { return Ok(Vec::new()) };
        let line = [arguments, &values_of(command, &["-ArgumentList"])].concat().join(" ");
        let (argv, cwd) =
            ([vec![program.clone()], cmd::split(&line)].concat(), self.state.cwd.clone());
        if let Some(folder) = values_of(command, &["-WorkingDirectory"]).last() {
            self.state.cwd = full_path(&cwd, &self.as_path(folder)).into();
        }
        let output =
            self.wrapped(command, self.context.is_scripted, |this| this.invoke(argv, None))?;
        self.state.cwd = cwd;
        self.show(output).map(|()| Vec::new())
    }

    /// PowerShell goes on after a failed change, so a folder that isn't there leaves both states.
    fn change_folder(&mut self, role: Role, folder: Option<&String>) {
        let before = self.state.clone();
        let folder = match (role, folder) {
            (Role::PopFolder, _) => {
                self.state.extras_mut().folder_stack.pop().map(|folder| folder.to_string())
            }
            (Role::Chdir, None) => self.variable("home").pop(),
            (_, folder) => folder.cloned(),
        };
        if role == Role::PushFolder {
            self.state.extras_mut().folder_stack.push(before.cwd.clone());
        }
        self.state.cwd = full_path(&before.cwd, folder.as_deref().unwrap_or(".")).into();
        if !self.context.is_scripted
            && !self.analyzer.is_folder(&self.state.cwd, &self.origin().place)
        {
            self.forks.push(before);
        }
    }
}
