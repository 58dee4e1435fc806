//! `demur explain`: what one call does, and which rule decides each part.

mod facts;
mod report;
mod text;
mod tree;

use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use anyhow::{Context, bail};
use serde_json::{Value, json};

use self::report::Report;
use super::options::{Format, HostArg, PolicyArg};
use super::output::print_json;
use crate::call::Call;
use crate::host::answer::Answer;
use crate::host::judge::judge;
use crate::host::receive;
use crate::host::{event, tools};
use crate::verdict::Verdict;
use crate::words::check::TOOLS;
use crate::words::hosts::MODES;
use crate::world::World;
use crate::{host, path};

#[derive(clap::Args, Default)]
#[command(after_help = "With no command and no --tool, it reads a PreToolUse event from standard \
                        input. Nothing is run or recorded.")]
pub struct Args {
    /// A shell command, in quotes or as separate words after `--`. With --tool, its path or URL
    #[arg(conflicts_with = "input")]
    command: Vec<String>,
    /// The tool that is called [default: Bash]
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// The tool's input
    #[arg(long, value_name = "JSON", requires = "tool")]
    input: Option<String>,
    /// The folder that the call starts in
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<String>,
    /// Claude Code's permission mode
    #[arg(long, value_parser = MODES.to_vec())]
    mode: Option<String>,
    /// The git branch to assume
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// The type of the subagent that makes the call
    #[arg(long, value_name = "TYPE")]
    agent: Option<String>,
    /// Also show the hook's raw answer, and the rules that are further from matching
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    host: HostArg,
    #[command(flatten)]
    policy: PolicyArg,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let call = args.call(&world)?;
    let layers = args.policy.layers(&call.cwd, &world)?;
    let judged = judge(&call, &layers, &world);
    let (verdict, answer, actions) = match &judged {
        Ok(decision) => (decision.verdict(), Answer::of(decision), tree::of(decision)),
        Err(fault) => (Verdict::Deny, Answer::fault(fault), Vec::new()),
    };
    let report = Report {
        verdict,
        answer: answer.kind(),
        reason: answer.reason().map(str::to_owned),
        decided_by: judged.as_ref().map(tree::origins).unwrap_or_default(),
        fault: judged.is_err(),
        output: serde_json::from_str(&host::of(&call).render(&answer)).ok(),
        actions,
    };
    match args.format {
        Format::Text => text::print(&report, args.verbose)?,
        Format::Json => print_json(&report)?,
    }
    Ok(ExitCode::from(if report.fault { 2 } else { 0 }))
}

impl Args {
    fn call(&self, world: &World) -> anyhow::Result<Call> {
        let call = match self.input()? {
            Some(input) => Call {
                tool: self.tool().to_owned(),
                host: self.host.get().name().to_owned(),
                input,
                cwd: world.current_dir()?,
                ..Call::default()
            },
            None => read_event(world)?,
        };
        let moved = |cwd: &String| {
            let cwd = path::expand_home(&path::portable(cwd), world.home()).into_owned();
            world.current_dir().map(|here| path::absolute(&here, &cwd))
        };
        Ok(Call {
            cwd: self.cwd.as_ref().map(moved).transpose()?.unwrap_or(call.cwd),
            mode: self.mode.clone().or(call.mode),
            agent: self.agent.clone().or(call.agent),
            branch: self.branch.clone(),
            ..call
        })
    }

    /// A built-in tool may be named in any letter case.
    fn tool(&self) -> &str {
        let given = self.tool.as_deref().unwrap_or("Bash");
        TOOLS.iter().copied().find(|known| known.eq_ignore_ascii_case(given)).unwrap_or(given)
    }

    /// `None` if the command line gives no call.
    fn input(&self) -> anyhow::Result<Option<Value>> {
        if let Some(input) = &self.input {
            let fields = serde_json::from_str(input)
                .context(r#"--input takes a JSON object, such as '{"file_path": ".env"}'"#)?;
            return Ok(Some(Value::Object(fields)));
        }
        let tool = self.tool();
        let field = tools::main_field(tool);
        let value = match (&self.command[..], field) {
            ([], _) if self.tool.is_none() => return Ok(None),
            ([], None) => return Ok(Some(json!({}))),
            ([], Some(field)) => {
                bail!("{tool} needs a `{field}`. Give it in quotes, or use --input")
            }
            ([one], _) => one.clone(),
            (words, _) => shlex::try_join(words.iter().map(String::as_str))?,
        };
        Ok(Some(json!({ field.unwrap_or("command"): value })))
    }
}

fn read_event(world: &World) -> anyhow::Result<Call> {
    let mut bytes = Vec::new();
    if !io::stdin().is_terminal() {
        io::stdin().take(event::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    }
    if bytes.trim_ascii().is_empty() {
        bail!(
            "there is no call to explain. Give a command in quotes, --tool and --input, or an event on standard input"
        );
    }
    let event = receive::parse(&bytes, world)?;
    Ok(event.context("this is no PreToolUse event, and the hook answers those with silence")?.call)
}
