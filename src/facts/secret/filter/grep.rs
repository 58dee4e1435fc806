//! grep and ripgrep.

use super::command::Filter;
use super::pattern;
use super::stream::{Fidelity, Stream};
use crate::facts::secret::marked::{Exposure, Marked};
use crate::redact::field;
use crate::world::search::Syntax;

/// The flags that pick files, or change only what stands before a line.
const GREP_FLAGS: &str = "-e -i -v -o -w -x -E -F -G -P -A -B -C -m -r -n -h -H -s -a -I --color \
    --include --exclude --exclude-dir";
const RIPGREP_FLAGS: &str = "-e -i -S -s -v -o -w -x -F -A -B -C -m -n -N -H -I -L -a -u -. -g -t -T -d \
    --iglob --no-ignore --no-heading --color --sort";

pub fn apply(filter: &Filter, input: &Stream) -> Option<Stream> {
    let is_ripgrep = filter.program == "rg";
    filter.has_only(if is_ripgrep { RIPGREP_FLAGS } else { GREP_FLAGS })?;
    let (patterns, files) = filter.scripts()?;
    let lines = match (filter.has("-o"), input.fidelity) {
        (true, _) => matches(filter, &patterns, input)?,
        (false, Fidelity::Form) => input.lines.clone(),
        (false, _) => picked(filter, &patterns, input)?,
    };
    // An earlier command may put the secret that it looks for there.
    let has_values = filter.reads_file || input.worst() > Exposure::Plain;
    if lines.is_empty()
        && has_values
        && patterns.iter().any(|pattern| field::of_label(pattern).is_some())
    {
        return Some(Stream::stand_in());
    }
    let has_context = ["-A", "-B", "-C"].iter().any(|flag| filter.has(flag));
    // ripgrep's one path may be a folder, and it has the same for none.
    let may_name_file = filter.has("-H")
        || filter.has("-r")
        || files.len() > 1
        || (is_ripgrep && filter.reads_file);
    let names_file = may_name_file && !filter.has(if is_ripgrep { "-I" } else { "-h" });
    if names_file || filter.has("-n") || filter.has("--color") {
        return Some(Stream { lines, fidelity: Fidelity::Form }.with_prefix("./file:1:"));
    }
    let is_moved = has_context || may_name_file || filter.has("-m");
    Some(Stream {
        lines,
        fidelity: input.fidelity.min(if is_moved { Fidelity::Lines } else { Fidelity::Exact }),
    })
}

fn regex(filter: &Filter, patterns: &[&str]) -> Option<regex_lite::Regex> {
    let syntax = match filter.program.as_str() {
        program if program == "fgrep" || filter.has("-F") => Syntax::Literal,
        "egrep" | "rg" => Syntax::Extended,
        _ if filter.has("-E") || filter.has("-P") => Syntax::Extended,
        _ => Syntax::Basic,
    };
    let sources = patterns.iter().map(|pattern| pattern::translated(pattern, syntax));
    let source = sources.collect::<Option<Vec<_>>>()?.join("|");
    let is_smart = filter.has("-S") && !source.contains(char::is_uppercase);
    let ignores_case = filter.has("-i") || is_smart;
    // Which of ripgrep's flags about case wins depends on their order.
    (filter.program != "rg"
        || ["-i", "-S", "-s"].iter().filter(|flag| filter.has(flag)).count() <= 1)
        .then_some(())?;
    let source = match (filter.has("-x"), filter.has("-w")) {
        (true, _) => format!("^(?:{source})$"),
        (_, true) => format!(r"(?:^|\W)(?:{source})(?:\W|$)"),
        _ => source,
    };
    pattern::compiled(&source, ignores_case)
}

/// `-m` is left out, since it only ever shows fewer.
fn picked(filter: &Filter, patterns: &[&str], input: &Stream) -> Option<Vec<Marked>> {
    let regex = regex(filter, patterns)?;
    let widest = |flag| {
        let counts =
            filter.values(flag).chain(filter.values("-C")).map(|count| count.parse::<usize>().ok());
        counts.collect::<Option<Vec<_>>>().map(|counts| counts.into_iter().max().unwrap_or(0))
    };
    let (before, after) = (widest("-B")?, widest("-A")?);
    (before == 0 && after == 0 || input.fidelity == Fidelity::Exact).then_some(())?;
    let is_hit = |at: &usize| regex.is_match(input.lines[*at].text()) != filter.has("-v");
    let (mut shown, mut next) = (Vec::new(), 0);
    for hit in (0..input.lines.len()).filter(is_hit) {
        let end = hit.saturating_add(after).saturating_add(1).min(input.lines.len());
        shown.extend_from_slice(&input.lines[hit.saturating_sub(before).max(next)..end]);
        next = end;
    }
    Some(shown)
}

/// Of two alternatives POSIX takes the longer, and we the first.
fn matches(filter: &Filter, patterns: &[&str], input: &Stream) -> Option<Vec<Marked>> {
    let is_simple = patterns.len() == 1 && !patterns[0].contains('|');
    (is_simple && !["-v", "-w", "-A", "-B", "-C"].iter().any(|flag| filter.has(flag)))
        .then_some(())?;
    let regex = regex(filter, patterns)?;
    let in_line = |line: &Marked| -> Vec<_> {
        regex
            .find_iter(line.text())
            .filter(|found| !found.is_empty())
            .map(|found| line.part(found.range()))
            .collect()
    };
    Some(input.lines.iter().flat_map(in_line).collect())
}
