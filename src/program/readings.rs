//! The other ways to read a command that has options which its description lacks.
//!
//! Such an option may or may not take the next word as its value. Which word is the nth operand
//! depends only on how many options before it take one, and which is the last on those after it. So
//! it is enough to let the first few take values, and the last few, and not every subset.

use std::rc::Rc;

use foldhash::HashSet;

use super::arguments;
use super::select::{self, Chosen, is_positional};
use crate::catalog::Catalogs;
use crate::catalog::spec::{ArchivedProgram, ArchivedSelector, ArchivedVerb, Grammar, Output};
use crate::trace::{Cap, Command, Context, Gap, Limited, Trace, Variables};
use crate::value::{Text, TextBuf};

const OPTIONS: Cap = Cap { limit: 32, counts: "options that the description lacks" };

#[derive(Default)]
pub struct Readings<'a> {
    /// Those that do something which no earlier one does.
    pub commands: Vec<Rc<Command<'a>>>,
    /// There are more than were tried.
    pub is_cut_short: bool,
}

pub fn others<'a>(
    trace: &mut Trace<'a>,
    first: &Rc<Command<'a>>,
    variables: &Variables,
    context: &Context<'a>,
) -> Limited<Readings<'a>> {
    let open = undecided(first, trace.catalogs());
    if open.is_empty() || !first.specs.iter().copied().any(depends_on_places) {
        return Ok(Readings::default());
    }
    let catalogs = trace.catalogs().clone();
    let mut read = |takes_value: &dyn Fn(usize) -> bool| {
        arguments::sorted(trace, first.argv.clone(), context, takes_value)
    };
    let (mut commands, mut next) = (Vec::new(), open.first().copied());
    // In a wrapper, each value that is taken brings the next option into sight.
    while let Some(last) = next.filter(|_| commands.len() < OPTIONS.limit) {
        let command = read(&|at| at <= last)?;
        next = undecided(&command, &catalogs).first().copied();
        commands.push(command);
    }
    for from in open[1..].iter().rev().take(OPTIONS.limit) {
        commands.push(read(&|at| at >= *from)?);
    }
    let is_cut_short = next.is_some();
    if is_cut_short {
        commands.push(read(&|_| true)?);
        trace.note(Gap::Capped(OPTIONS));
    }
    let mut seen: HashSet<_> = doings(first, variables).into_iter().collect();
    commands.retain(|command| {
        let before = seen.len();
        seen.extend(doings(command, variables));
        seen.len() > before
    });
    Ok(Readings { commands, is_cut_short })
}

/// The places of the options that the description lacks, and that a possible value follows.
fn undecided(command: &Command<'_>, catalogs: &Catalogs<'_>) -> Vec<usize> {
    // After `echo` the words are text, and no option takes that name for its value.
    let only_prints = |word: &Text| {
        let mut effects =
            catalogs.find(word.marked()).into_iter().flat_map(|spec| spec.effects.iter());
        effects.any(|effect| {
            matches!(effect.verb, ArchivedVerb::Prints(Output::Echo | Output::Printf))
        })
    };
    let is_word = |at: usize| {
        command.argv.get(at).is_some_and(|word| !word.starts_with('-') && !only_prints(word))
    };
    let last_of_each_word =
        command.flags.chunk_by(|one, other| one.at == other.at).filter_map(<[_]>::last);
    let lacking = last_of_each_word.filter(|flag| {
        flag.known.is_none()
            && flag.value.is_none()
            && !flag.is_trailing
            && flag.name != "--"
            && flag.name.parse::<i32>().is_none()
    });
    lacking.map(|flag| flag.at).filter(|at| is_word(at + 1)).collect()
}

/// Whether it matters where an operand stands. If not, a reading with fewer operands adds nothing.
fn depends_on_places(spec: &ArchivedProgram) -> bool {
    let is_placed = |selector: &ArchivedSelector| {
        is_positional(selector) && !matches!(selector, ArchivedSelector::From(first) if *first == 0)
    };
    let runs_words = matches!(spec.grammar.as_ref(), Some(Grammar::Xargs | Grammar::Parallel));
    runs_words
        || spec.effects.iter().any(|effect| {
            let is_code = matches!(
                effect.verb,
                ArchivedVerb::Exec { .. } | ArchivedVerb::Code { .. } | ArchivedVerb::Script(_)
            );
            effect
                .select
                .iter()
                .any(|selector| is_placed(selector) || (is_code && is_positional(selector)))
        })
}

/// What a reading does, in a form that can be compared: each effect, with each of its values.
fn doings(command: &Command<'_>, variables: &Variables) -> Vec<(usize, TextBuf)> {
    let mut doings = Vec::new();
    for Chosen { effect, values, .. } in select::applicable(command, variables, false) {
        let key = std::ptr::from_ref(effect).addr();
        match effect.verb {
            ArchivedVerb::Exec { .. } | ArchivedVerb::Code { .. } => {
                doings.push((key, TextBuf::join(values, " ")))
            }
            // Where things are copied to is no value of the effect.
            ArchivedVerb::Transfer { .. } => {
                let last = command.operands.last().map(|operand| command.text(operand));
                doings.push((key, last.unwrap_or_default().to_owned()));
            }
            _ => doings.extend(values.into_iter().map(|value| (key, value))),
        }
    }
    // A flag that another reading took for the wrapped command's may be what a rule is about.
    let own_flags = command.flags.iter().filter(|flag| flag.known.is_some());
    doings.extend(own_flags.map(|flag| (flag.at, flag.name.clone())));
    if matches!(command.grammar(), Some(Grammar::Xargs | Grammar::Parallel)) {
        doings.push((
            0,
            TextBuf::join(command.operands.iter().map(|operand| command.text(operand)), " "),
        ));
    }
    doings
}
