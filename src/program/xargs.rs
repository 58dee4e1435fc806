//! xargs and parallel, which make commands out of their input.

use super::interpreter::Process;
use super::print::{quoted, shell_words};
use super::run::Run;
use crate::catalog::spec::Language;
use crate::syntax::shell::ansi_c;
use crate::trace::{Command, Context, Limited, Tracing, WORD_WORK};
use crate::value::{Kind, Text, TextBuf, text};

const MARKER: &Text = Text::from_marked("{}");

pub(super) fn xargs(run: &mut Run<'_, '_>) -> Limited<()> {
    let command = run.command.clone();
    let marker = option(&command, &["-I", "-J", "-i"])
        .map(|given| if given.is_empty() { MARKER } else { given });
    let mut items = items(run, marker.is_some());
    let mut template = words(&command);
    template.extend(template.is_empty().then(|| "echo".into()));
    let context = Context { stdin: None, ..run.context.clone() };
    let environment = run.environment.clone();
    run.found.delegates = true;
    if let Some(marker) = marker {
        items.extend(items.is_empty().then(TextBuf::new));
        let uses =
            template.iter().map(|word| word.split(marker.marked()).count() - 1).sum::<usize>();
        return items.iter().try_for_each(|item| {
            run.trace.spend(uses * item.len())?;
            let argv = template.iter().map(|word| word.replace(marker.marked(), item)).collect();
            run.start(argv, &environment, &context)
        });
    }
    if items.is_empty() {
        return run.start(template, &environment, &context);
    }
    let size = option(&command, &["-n", "-L"]).and_then(Text::parse).unwrap_or(items.len());
    let mut batches = items.chunks(size.max(1));
    batches.try_for_each(|batch| run.start([&template[..], batch].concat(), &environment, &context))
}

pub(super) fn parallel(run: &mut Run<'_, '_>) -> Limited<()> {
    let (command, words) = (run.command.clone(), words(&run.command));
    let mut groups = words.split(|word| word.starts_with(":::"));
    let template = TextBuf::join(groups.next().unwrap_or_default(), " ");
    let mut lists: Vec<_> = groups.map(<[TextBuf]>::to_vec).collect();
    if lists.is_empty() {
        lists.push(items(run, true));
    } else if words.iter().any(|word| word.starts_with("::::")) {
        lists = vec![vec![run.trace.unknowns().labelled(Kind::Any, "{}")]];
    }
    let marker = option(&command, &["-I"]).filter(|marker| !marker.is_empty()).unwrap_or(MARKER);
    let context = Context { stdin: None, ..run.context.clone() };
    run.found.delegates = true;
    for job in combinations(run, &lists)? {
        run.trace.spend(template.len().saturating_mul(1 + size(&job)))?;
        let code = filled(&template, marker, &job);
        let process = Process {
            environment: run.environment.child(),
            arguments: Vec::new(),
            context: context.clone(),
        };
        run.branch(|run| run.interpreter.interpret(run.trace, &code, Language::Shell, process))?;
    }
    Ok(())
}

fn size(items: &[TextBuf]) -> usize {
    items.iter().map(|item| item.len() + WORD_WORK).sum()
}

/// Each way to take one item from every list.
fn combinations(run: &mut Run<'_, '_>, lists: &[Vec<TextBuf>]) -> Limited<Vec<Vec<TextBuf>>> {
    let mut jobs = vec![Vec::new()];
    for list in lists.iter().filter(|list| !list.is_empty()) {
        let mut longer = Vec::new();
        for job in &jobs {
            run.trace.spend(size(job).saturating_mul(list.len()) + size(list))?;
            longer.extend(list.iter().map(|item| [&job[..], std::slice::from_ref(item)].concat()));
        }
        jobs = longer;
    }
    Ok(jobs)
}

/// parallel puts its items into shell code, quoted.
fn filled(template: &Text, marker: &Text, job: &[TextBuf]) -> TextBuf {
    if template.is_empty() {
        return TextBuf::join(job, " ");
    }
    let mut code = template.replace(marker.marked(), &quoted(job));
    for (number, item) in (1..).zip(job) {
        code = code.replace(format!("{{{number}}}").as_str(), &quoted(std::slice::from_ref(item)));
    }
    for edited in ["{.}", "{/}", "{//}", "{/.}"] {
        code = code.replace(edited, &TextBuf::concat(job).derived());
    }
    if *code == *template { text![code, " ", quoted(job)] } else { code }
}

/// The value of the first of these flags that is given, which may be empty.
fn option<'c>(command: &'c Command<'_>, names: &[&'c str]) -> Option<&'c Text> {
    let flag = names.iter().find_map(|name| command.flags_named(name).last())?;
    Some(flag.value.as_deref().unwrap_or_default())
}

fn words(command: &Command<'_>) -> Vec<TextBuf> {
    command.operands.iter().map(|operand| command.text(operand).to_owned()).collect()
}

/// The program's input, cut as its options say.
fn items(run: &Run<'_, '_>, by_line: bool) -> Vec<TextBuf> {
    let stdin = run.context.stdin.as_deref().filter(|_| !run.command.has_flag("-a"));
    let Some(input) = stdin.map(|stdin| &*stdin.text) else {
        return vec![run.trace.unknowns().output_of(Kind::Any, run.node, "{}")];
    };
    let delimiter = if run.command.has_flag("-0") {
        Some("\0".into())
    } else {
        option(&run.command, &["-d"]).map(ansi_c)
    };
    let has_quotes = input.contains(['\'', '"', '\\']);
    let unquoted = |text: &Text| {
        shell_words(&text.replace('#', "\\#")).unwrap_or_else(|| vec![text.derived()])
    };
    let mut items: Vec<_> = match delimiter.filter(|delimiter| !delimiter.is_empty()) {
        Some(delimiter) => input.split(delimiter.marked()).map(Text::to_owned).collect(),
        None if by_line && has_quotes => {
            input.lines().map(|line| TextBuf::join(unquoted(line), " ")).collect()
        }
        None if by_line => {
            input.lines().map(|line| line.trim_start_matches([' ', '\t']).to_owned()).collect()
        }
        None if has_quotes => unquoted(input),
        None => input.split([' ', '\t', '\n', '\r']).map(Text::to_owned).collect(),
    };
    items.retain(|item| !item.is_empty());
    items
}
