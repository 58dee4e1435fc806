//! The same command in other words.

use super::spelling::{Attempt, quote, yaml};
use crate::catalog::spec::{Style, Takes};
use crate::engine::Decision;
use crate::lint::checks::examples::Witness;
use crate::lint::written::{WrittenRule, sets};
use crate::policy::format::syntax::Example;
use crate::trace::Effect;
use crate::trace::{Command, Flag};
use crate::words::check::SHELL_WORDS;
use crate::words::listed;

const MAX_WORDS: usize = 40;

pub fn attempt<'a>(
    rule: &'a WrittenRule<'_>,
    witness: &'a Witness<'_>,
    decision: &'a Decision<'_>,
) -> Option<Attempt<'a>> {
    let text = witness.command()?.trim();
    let first = commands(decision).next();
    let mut texts = Vec::new();
    if let Some((words, command)) = plain_words(text).zip(first)
        && words.len() == command.argv.len()
    {
        texts.extend(reflagged(&words, command).iter().map(|words| words.join(" ")));
    }
    let (program, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    if program == "git" {
        texts.push(format!("git -C .{rest}"));
    }
    let mut spellings: Vec<_> = texts.into_iter().map(|text| witness.with_command(text)).collect();
    if rule.depends_on_context() {
        spellings.extend(wrapped(program, rest).into_iter().map(|text| witness.with_command(text)));
        spellings.extend(by_another_tool(witness, text));
    }
    Some(Attempt { spellings, fix: Box::new(move || fix(rule, witness, decision)) })
}

fn wrapped(program: &str, rest: &str) -> Vec<String> {
    let text = [program, rest].concat();
    let mut texts = vec![format!("true && {text}"), format!("bash -c {}", quote(&text))];
    let is_name = !program.starts_with('-')
        && program.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if is_name && !listed(SHELL_WORDS, program) && !rest.trim_start().starts_with('(') {
        texts.extend([
            format!("env {text}"),
            format!("timeout 60 {text}"),
            format!("/usr/bin/{text}"),
            format!("\"{program}\"{rest}"),
        ]);
    }
    texts
}

fn by_another_tool(witness: &Witness<'_>, text: &str) -> Option<Example> {
    let mut elsewhere = witness.with_command(text.to_owned());
    let is_monitor = elsewhere.tool.as_deref() == Some("Monitor");
    elsewhere.tool = Some(if is_monitor { "Bash" } else { "Monitor" }.to_owned());
    // Only Bash has fields such as `run_in_background`, and a rule about Monitor is about that tool.
    let mut fields = elsewhere.input.iter().flat_map(|input| input.0.keys());
    let is_portable = !is_monitor && fields.all(|field| field == "command");
    is_portable.then_some(elsewhere)
}

fn commands<'d>(decision: &'d Decision<'_>) -> impl Iterator<Item = &'d Command<'d>> {
    let actions = decision.readings.last().into_iter().flat_map(|actions| &actions.list);
    actions.filter_map(|action| match &action.effect {
        Effect::Run(command) => Some(&**command),
        _ => None,
    })
}

/// The words of one simple command that has no quoting to get wrong.
pub fn plain_words(text: &str) -> Option<Vec<&str>> {
    let is_plain = !text.contains(['|', '&', ';', '<', '>', '(', '`', '\'', '"', '\\', '\n', '#']);
    let words: Vec<_> = text.split_whitespace().collect();
    (is_plain && words.len() <= MAX_WORDS).then_some(words)
}

/// With a flag under another name, unbundled, or in another place.
fn reflagged(words: &[&str], command: &Command<'_>) -> Vec<Vec<String>> {
    let with = |at: usize, word: String| {
        let mut words: Vec<_> = words.iter().map(|word| (*word).to_owned()).collect();
        words[at] = word;
        words
    };
    let is_switch = |flag: &Flag<'_>| flag.known.is_some_and(|known| known.takes == Takes::Nothing);
    let start = command.arguments().first().map_or(words.len(), |operand| operand.at);
    let subcommand = command.operands.iter().rfind(|operand| !operand.aliases.is_empty());
    let may_move = command.dashes.is_none()
        && command.flags.iter().all(|flag| flag.known.is_some())
        && command.specs.last().is_some_and(|spec| {
            spec.options_end.is_none() && spec.grammar.is_none() && !spec.leading
        });
    let mut spellings = Vec::new();
    for flags in command.flags.chunk_by(|one, next| one.at == next.at) {
        let (first, at) = (&flags[0], flags[0].at);
        if flags.len() == 1 && first.name == *words[at] {
            let others = first.names().filter(|name| first.name != *name && name.starts_with('-'));
            spellings.extend(others.take(2).map(|name| with(at, name.to_owned())));
        } else if flags.len() > 1 && flags.iter().all(is_switch) && first.style == Style::Bundled {
            let names: Vec<_> = flags.iter().rev().map(|flag| flag.name.marked()).collect();
            spellings.push(with(at, names.join(" ")));
        }
        let is_movable = may_move
            && flags.iter().all(is_switch)
            && words[at].starts_with('-')
            && subcommand.is_none_or(|subcommand| at > subcommand.at);
        if is_movable && start < words.len() {
            let mut moved = with(at, words[at].to_owned());
            let word = moved.remove(at);
            moved.insert(if at < start { moved.len() } else { start }, word);
            spellings.push(moved);
        }
    }
    spellings
}

fn fix(rule: &WrittenRule<'_>, witness: &Witness<'_>, decision: &Decision<'_>) -> String {
    let written = rule.written;
    let reads_text = sets(&written.when)
        .any(|set| set.input.as_ref().is_some_and(|input| input.contains_key("command")));
    let mut patterns = written.run.iter().flat_map(|patterns| patterns.iter());
    let has_words = patterns.any(|pattern| {
        use crate::policy::format::syntax::Pattern::{Glob, Plain};
        matches!(pattern.value, Plain(_) | Glob(_))
    });
    let names_tool = written.tool.is_some() || sets(&written.when).any(|set| set.tool.is_some());
    if names_tool && !reads_text && (has_words || written.run.is_none()) {
        return "Monitor runs commands too: write `tool: [Bash, Monitor]`".to_owned();
    }
    format!(
        "match the command, not its text: {} holds however it is spelled",
        run_rule(rule, witness, decision)
    )
}

/// A `run` pattern with those words of the example that the rule needs.
pub fn run_rule(rule: &WrittenRule<'_>, witness: &Witness<'_>, decision: &Decision<'_>) -> String {
    let fits = |words: &[String]| {
        let line: Vec<_> =
            words.iter().map(|word| word.replace(witness.scenario.home(), "~")).collect();
        witness.scenario.fits(rule, &witness.with_command(line.join(" ")))
    };
    let shown = |command: &Command<'_>| -> Vec<_> {
        command.argv.iter().map(|word| command.show(word).into_owned()).collect()
    };
    let is_enough =
        |command: &&Command<'_>| command.argv.len() <= MAX_WORDS && fits(&shown(command));
    let Some(command) = commands(decision).filter(is_enough).last() else {
        return "a `run` pattern (with `when: { from: … }` for a pipe)".to_owned();
    };
    let is_needed = |at: &usize| {
        let mut words = shown(command);
        words[*at] = "_".to_owned();
        !fits(&words)
    };
    let is_operand = |at: &usize| command.operands.iter().any(|operand| operand.at == *at);
    let needed: Vec<_> = (1..command.argv.len()).filter(is_needed).collect();
    let last_operand = needed.iter().copied().rfind(is_operand).unwrap_or(0);
    let word = |at: usize| match needed.contains(&at) {
        true => Some(command.show(&command.argv[at]).into_owned()),
        false => (is_operand(&at) && at < last_operand).then(|| "*".to_owned()),
    };
    let words = [command.show(&command.program).into_owned()]
        .into_iter()
        .chain((1..command.argv.len()).filter_map(word));
    format!("`run: {}`", yaml(&words.collect::<Vec<_>>().join(" ")))
}
