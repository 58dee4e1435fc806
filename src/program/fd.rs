//! fd, as the find that comes to the same files, or to more.

use std::ops::Range;

use crate::trace::{Command, Flag};
use crate::value::{Text, TextBuf, text};

const PLACEHOLDERS: [&str; 5] = ["{}", "{/}", "{//}", "{.}", "{/.}"];

/// fd's own part of a command line.
struct Search<'c, 'a> {
    flags: Vec<&'c Flag<'a>>,
    pattern: Option<&'c Text>,
    folders: Vec<&'c Text>,
}

pub(super) fn find_arguments(command: &Command<'_>) -> Vec<TextBuf> {
    let (spans, actions): (Vec<_>, Vec<_>) = executions(command).into_iter().unzip();
    let is_own = |at: usize| {
        let next = spans.partition_point(|span| span.end <= at);
        spans.get(next).is_none_or(|span| !span.contains(&at))
    };
    let mut operands = command.operands.iter().filter(|operand| is_own(operand.at));
    let first = operands.next();
    // After an unknown flag, the first may be its value, and the second the pattern.
    let here = first.filter(|it| it.is_doubtful).map(|_| Text::from_marked("."));
    let search = Search {
        flags: command.flags.iter().filter(|flag| is_own(flag.at)).collect(),
        pattern: first.filter(|it| !it.is_doubtful).map(|it| command.text(it)),
        folders: operands.map(|it| command.text(it)).chain(here).collect(),
    };
    let print = (actions.is_empty() && search.has("-0")).then(|| "-print0".into());
    [search.starts(), search.tests(), actions.concat(), print.into_iter().collect()].concat()
}

/// For each `-x` and `-X`, the words that it takes and the `-exec` that does the same.
fn executions(command: &Command<'_>) -> Vec<(Range<usize>, Vec<TextBuf>)> {
    let mut found: Vec<(Range<usize>, _)> = Vec::new();
    for flag in command.flags.iter().filter(|flag| flag.is("-x") || flag.is("-X")) {
        if found.last().is_some_and(|(span, _)| span.contains(&flag.at)) {
            continue;
        }
        let start = flag.at + 1;
        let words = command.argv[start..].split(|word| word == ";").next().unwrap_or_default();
        let attached = flag.value.iter().filter(|value| words.first() != Some(value));
        let mut action: Vec<_> = attached.chain(words).cloned().collect();
        if !action.iter().any(|word| PLACEHOLDERS.iter().any(|it| word.contains(*it))) {
            action.push("{}".into());
        }
        let is_batch = flag.is("-X") && action.last().is_some_and(|word| word == "{}");
        action.insert(0, "-exec".into());
        action.push(if is_batch { "+" } else { ";" }.into());
        found.push((start..start + words.len() + 1, action));
    }
    found
}

impl Search<'_, '_> {
    fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag.is(name))
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &Text> {
        self.flags.iter().filter(move |flag| flag.is(name)).filter_map(|flag| flag.value.as_deref())
    }

    fn starts(&self) -> Vec<TextBuf> {
        let paths = self.folders.iter().copied().chain(self.values("--search-path"));
        self.has("-L").then(|| "-L".into()).into_iter().chain(paths.map(Text::to_owned)).collect()
    }

    fn tests(&self) -> Vec<TextBuf> {
        let mut words = vec!["-regextype".into(), "posix-extended".into()];
        words.extend(self.values("-d").flat_map(|depth| ["-maxdepth".into(), depth.to_owned()]));
        let extension = |it: &Text| named(text!["*.", it.trim_start_matches(['.'])]);
        words.extend(any_of(self.values("-e").map(extension)));
        words.extend(self.pattern.and_then(|it| self.name_test(it)).into_iter().flatten());
        if self.values("-t").any(|kind| kind.is_any_of(&["e", "empty"])) {
            words.push("-empty".into());
        }
        words.extend(any_of(self.values("-t").map(kind)));
        for glob in self.values("-E") {
            words.extend(["!".into(), "-name".into(), glob.to_owned()]);
            words.extend(["!".into(), "-path".into(), text!["*/", glob, "/*"]]);
        }
        if !self.has("-H") && !self.has("-u") {
            words.extend(["-regex".into(), ".*/[^./][^/]*".into()]);
        }
        words
    }

    /// `None` if it may match any name.
    fn name_test(&self, pattern: &Text) -> Option<Vec<TextBuf>> {
        let is_regex = !self.has("-g") && !self.has("-F");
        if pattern.is_any_of(&["", "."]) || !pattern.is_known() || (self.has("-p") && !is_regex) {
            return None;
        }
        if self.has("-F") {
            return Some(named(text!["*", pattern, "*"]));
        }
        if self.has("-g") {
            let glob = pattern.file_name();
            return (!glob.contains('{')).then(|| named(glob.to_owned()));
        }
        if let Some(globs) = as_globs(pattern).filter(|_| !self.has("-p")) {
            return Some(any_of(globs.into_iter().map(named)));
        }
        // find's regex is for the whole path, so an anchor at the name's start is a slash.
        let (before, regex) = match pattern.strip_prefix('^') {
            Some(rest) if !rest.contains('|') && !self.has("-p") => (".*/", rest),
            _ => (".*", pattern),
        };
        let has_anchor = regex.replace("[^", "").contains('^');
        (!has_anchor).then(|| vec!["-iregex".into(), text![before, "(", regex, ").*"]])
    }
}

fn named(glob: TextBuf) -> Vec<TextBuf> {
    vec!["-iname".into(), glob]
}

/// A simple regex with at most one group of choices, as globs. They tell which names are meant.
fn as_globs(regex: &Text) -> Option<Vec<TextBuf>> {
    let Some((before, rest)) = regex.split_once('(') else {
        return regex.split('|').map(as_glob).collect();
    };
    let (choices, after) = rest.split_once(')')?;
    choices.split('|').map(|choice| as_glob(&text![before, choice, after])).collect()
}

fn as_glob(regex: &Text) -> Option<TextBuf> {
    let (before, regex) = regex.strip_prefix('^').map_or(("*", regex), |rest| ("", rest));
    let (after, regex) = regex.strip_suffix('$').map_or(("*", regex), |rest| ("", rest));
    let wild = |part: &Text| part.replace(".*", "*").replace('.', "?");
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    let is_simple = regex.replace("\\.", "").replace(".*", "").marked().chars().all(is_plain);
    is_simple.then(|| text![before, TextBuf::join(regex.split("\\.").map(wild), "."), after])
}

fn kind(name: &Text) -> Vec<TextBuf> {
    match name.marked() {
        "f" | "file" => vec!["-type".into(), "f".into()],
        "d" | "dir" | "directory" => vec!["-type".into(), "d".into()],
        "l" | "symlink" => vec!["-type".into(), "l".into()],
        _ => vec!["-true".into()],
    }
}

fn any_of(tests: impl Iterator<Item = Vec<TextBuf>>) -> Vec<TextBuf> {
    let tests = tests.collect::<Vec<_>>().join(&TextBuf::from("-o"));
    if tests.is_empty() { tests } else { [vec!["(".into()], tests, vec![")".into()]].concat() }
}
