//! Leaves out the here-documents that a command writes to files.
//!
//! This reads lines and not bash's grammar, so that it also works on a command that doesn't
//! parse, and on one quoted inside another (`ssh host 'cat > f <<EOF …'`).

use std::borrow::Cow;

use crate::path;
use crate::words::contents::{FILTERS, WRITERS};
use crate::words::listed;

/// How many bytes are searched for the end of a body that may not go to a file.
const REACH: usize = 16 << 10;

struct Delimiter {
    word: String,
    may_be_indented: bool,
}

/// The command with a note in place of each such body. Other bodies, such as scripts, stay.
///
/// It stops at the end of the line that takes the result to `enough` bytes.
pub fn without_file_contents(command: &str, enough: usize) -> Cow<'_, str> {
    if !command.as_bytes().windows(2).any(|pair| pair == b"<<") {
        return command.into();
    }
    let (mut kept, mut rest) = (String::new(), command);
    while !rest.is_empty() && kept.len() < enough {
        let mut breaks = rest.match_indices('\n').filter(|(at, _)| !rest[..*at].ends_with('\\'));
        let length = breaks.next().map_or(rest.len(), |(at, _)| at + 1);
        let header;
        (header, rest) = rest.split_at(length);
        kept.push_str(header);
        if !is_written(header, &rest[..rest.floor_char_boundary(REACH)]) {
            continue;
        }
        for end in delimiters(header) {
            let lines = rest.split_inclusive('\n');
            let body: usize = lines.take_while(|it| !closes(it, &end)).map(str::len).sum();
            if body > 0 {
                kept.push_str(&format!("# [{body} bytes omitted]\n"));
            }
            let last = rest[body..].split_inclusive('\n').next().unwrap_or_default();
            kept.push_str(last);
            rest = &rest[body + last.len()..];
        }
    }
    kept.into()
}

/// Whether a line starts a here-document that goes to a file. `after` is the text that follows.
fn is_written(header: &str, after: &str) -> bool {
    let Some(end) = delimiters(header).next() else { return false };
    let mut from_end = after.split_inclusive('\n').skip_while(|line| !closes(line, &end));
    if from_end.next().is_none() && is_mention(header) {
        return false;
    }
    // The command may go on after the body, as with `cat <<EOF |` or `} > file`.
    let next = from_end.next().unwrap_or_default();
    let closed = next.trim_start().strip_prefix([')', '}']).unwrap_or_default();
    let goes_on = header.trim_end().ends_with('|')
        || closed.trim_start_matches(['"', ' ']).starts_with(['>', '|']);
    writes_file(&[header, if goes_on { next } else { "" }].concat())
}

/// Whether the `<<` seems to be in a comment, or in a string that ends on the same line.
fn is_mention(header: &str) -> bool {
    let (before, after) = header.split_once("<<").unwrap_or_default();
    let is_open = |text: &str, quote: char| text.matches(quote).count() % 2 == 1;
    before.trim_start().starts_with('#')
        || ['\'', '"'].into_iter().any(|quote| is_open(before, quote) && is_open(after, quote))
}

/// The delimiter may be followed by the quote that ends an outer string.
fn closes(line: &str, end: &Delimiter) -> bool {
    let rest = if end.may_be_indented { line.trim_start_matches('\t') } else { line }
        .strip_prefix(&end.word);
    rest.is_some_and(|rest| {
        matches!(rest, "" | "\n" | "\r\n") || matches!(rest.trim_end(), "'" | "\"")
    })
}

fn delimiters(header: &str) -> impl Iterator<Item = Delimiter> {
    header.split("<<").skip(1).filter(|rest| !rest.starts_with('<')).filter_map(|rest| {
        let may_be_indented = rest.starts_with('-');
        let rest = rest.strip_prefix('-').unwrap_or(rest).trim_start_matches([' ', '\t', '\\']);
        let word = match rest.strip_prefix(['\'', '"']) {
            Some(quoted) => {
                quoted.trim_start_matches(['\'', '"', '\\']).split(['\'', '"']).next()?
            }
            None => rest.split(|c: char| c.is_whitespace() || ";&|<>()".contains(c)).next()?,
        };
        let is_shift = word.bytes().all(|byte| byte.is_ascii_digit()) && rest.contains("))");
        (!word.is_empty() && !is_shift)
            .then(|| Delimiter { word: word.replace(['\\', '\'', '"'], ""), may_be_indented })
    })
}

/// Whether the pipeline that holds the here-document sends it to a file.
fn writes_file(header: &str) -> bool {
    let mut pipelines = header.split(';').flat_map(|list| list.split("&&"));
    pipelines.any(|pipeline| {
        let words = || pipeline.split(|c: char| c.is_whitespace() || "|<>()'\"".contains(c));
        let runs = |programs| words().any(|word| listed(programs, path::file_name(word)));
        let is_manifest = runs("kubectl oc");
        pipeline.contains("<<")
            && ((runs(WRITERS) && !is_manifest) || (runs(FILTERS) && redirects(pipeline)))
    })
}

fn redirects(pipeline: &str) -> bool {
    pipeline.match_indices('>').any(|(at, _)| {
        let is_errors = pipeline[..at].trim_end_matches('>').ends_with(" 2");
        let target = pipeline[at..].trim_start_matches(['>', '|', ' ']);
        !is_errors && !target.starts_with('&') && !target.starts_with("/dev/null")
    })
}
