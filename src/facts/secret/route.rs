//! Follows a text through the filters of a pipeline, to what comes out.

use serde_json::Value;

use super::filter::{Fidelity, Filter, Stream};
use super::marked::Exposure;
use crate::call::Call;
use crate::facts::step::Step;
use crate::trace::Command;
use crate::value::{Node, Text};

/// Beyond this many commands, whatever has got that far counts as shown.
const MAX_STAGES: usize = 32;

/// For a file's text, which the command that reads it filters first.
pub fn of_read(step: Step<'_>, call: &Call, text: Stream) -> Exposure {
    let action = step.action();
    let command = action.node.and_then(|node| step.flows().stage(node).command);
    let filter = match command {
        Some(command) => filter_of(command).map(|filter| Filter { reads_file: true, ..filter }),
        None if action.command.is_none() && call.input.get("command").is_none() => of_tool(call),
        // A redirect.
        None => return of_output(step, text),
    };
    match filter.and_then(|filter| filter.apply(&text)) {
        Some(left) => of_output(step, left),
        None => text.worst(),
    }
}

/// For the text that an action's own command prints.
pub fn of_output(step: Step<'_>, text: Stream) -> Exposure {
    let Some(start) = step.action().node else { return text.worst() };
    let (mut worst, mut stages) = (Exposure::Plain, 0);
    let mut waiting: Vec<(Node, Stream)> = vec![(start, text)];
    while let Some((node, text)) = waiting.pop() {
        let stage = step.flows().stage(node);
        stages += stage.next.len();
        if stage.is_delivered || stages > MAX_STAGES {
            worst = worst.max(text.worst());
            continue;
        }
        for next in stage.next {
            let taker = step.flows().stage(next);
            let fidelity = text.fidelity.min(if taker.has_one_source {
                Fidelity::Exact
            } else {
                Fidelity::Lines
            });
            let input = Stream { lines: text.lines.clone(), fidelity };
            let left = match taker.command {
                Some(command) => filter_of(command).and_then(|filter| filter.apply(&input)),
                None => Some(input),
            };
            match left {
                Some(left) => waiting.push((next, left)),
                None => worst = worst.max(text.worst()),
            }
        }
    }
    worst
}

fn filter_of(command: &Command<'_>) -> Option<Filter> {
    command.argv.iter().all(|word| word.is_known()).then_some(())?;
    let plain = |text: &Text| command.show(text).into_owned();
    let mut filter = Filter { program: plain(&command.program), ..Filter::default() };
    for flag in &command.flags {
        // As in `head -5` and `grep -5`.
        let count = command.argv[flag.at].strip_prefix('-').and_then(Text::parse::<usize>);
        filter.flags.push(match count.map(|count| count.to_string()) {
            Some(count) if filter.program.ends_with("grep") => ("-C".to_owned(), Some(count)),
            Some(count) => ("-n".to_owned(), Some(count)),
            None => {
                let name = flag.known.and_then(|known| known.names.first());
                (
                    name.map_or_else(|| plain(&flag.name), ToString::to_string),
                    flag.value.as_deref().map(plain),
                )
            }
        });
    }
    filter.operands = command.operands.iter().map(|it| plain(command.text(it))).collect();
    if filter.program == "select-string" { as_grep(filter) } else { Some(filter) }
}

/// PowerShell's `Select-String`, as the grep that does the same.
fn as_grep(mut cmdlet: Filter) -> Option<Filter> {
    cmdlet.flags.retain(|(name, _)| name != "-Path");
    for (name, _) in &mut cmdlet.flags {
        (name == "-Pattern").then(|| *name = "-e".to_owned())?;
    }
    cmdlet.flags.extend(["-E", "-i", "-H", "-n"].map(|flag| (flag.to_owned(), None)));
    Some(Filter { program: "grep".to_owned(), ..cmdlet })
}

/// The Read and Grep tools, as the commands that do the same.
fn of_tool(call: &Call) -> Option<Filter> {
    let field = |name: &str| call.input.get(name).filter(|value| !value.is_null());
    let mut filter = Filter::default();
    match call.tool.as_str() {
        "Read" => {
            // Hosts differ on whether the first line is 0 or 1, so an offset counts both ways.
            let first = field("offset").map_or(Some(0), Value::as_u64)?;
            let last =
                first.checked_add(field("limit").map_or(Some(u32::MAX.into()), Value::as_u64)?)?;
            filter.program = "sed".to_owned();
            filter.flags.push(("-n".to_owned(), None));
            filter.operands.push(format!("{},{last}p", first.max(1)));
            (field("limit") != Some(&0.into())).then_some(())?;
        }
        "Grep" if field("multiline") != Some(&Value::Bool(true)) => {
            filter.program = "rg".to_owned();
            filter.operands.push(field("pattern")?.as_str()?.to_owned());
            for (name, flag) in [("-A", "-A"), ("-B", "-B"), ("-C", "-C"), ("context", "-C")] {
                filter
                    .flags
                    .extend(field(name).map(|count| (flag.to_owned(), Some(count.to_string()))));
            }
            // Other hosts' searches ignore case unless told not to.
            let ignores_case = field("-i") == Some(&Value::Bool(true)) || !call.aliases.is_empty();
            filter.flags.extend(ignores_case.then(|| ("-i".to_owned(), None)));
        }
        _ => return None,
    }
    Some(filter)
}
