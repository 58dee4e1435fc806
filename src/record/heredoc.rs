//! Leaves out the here-documents that a command writes to files.
//!
//! This reads lines and not bash's grammar, so that it also works on a command that doesn't
//! parse, and on one quoted inside another (`ssh host 'cat > f <<EOF …'`).

use std::borrow::Cow;

use crate::path;
use crate::redact::listed;

/// Programs that put their input into files.
const WRITERS: &str = "tee dd sponge patch apply apply_patch am install cp ed crontab";
/// Programs whose output is their input, more or less.
const FILTERS: &str = "cat sed awk tr sort envsubst base64 jq yq head tail cut grep column";

/// How many lines are searched for the end of a body that may not be one.
const REACH: usize = 5000;

/// The command with a note in place of each such body. Other bodies, such as scripts, stay.
///
/// It stops at the end of the line that takes the result to `enough` bytes.
pub fn without_file_contents(command: &str, enough: usize) -> Cow<'_, str> {
    if !command.as_bytes().windows(2).any(|pair| pair == b"<<") {
        return command.into();
    }
    let mut kept = String::new();
    let mut lines = command.split_inclusive('\n');
    let mut start = 0;
    while let Some(line) = lines.next().filter(|_| kept.len() < enough) {
        kept.push_str(line);
        if line.ends_with("\\\n") {
            continue;
        }
        let header = &kept[start..];
        let ends: Vec<_> = delimiters(header).collect();
        let is_written = ends.first().is_some_and(|end| {
            let is_mention =
                is_mention(header) && !lines.clone().take(REACH).any(|it| closes(it, end));
            !is_mention
                && (writes_file(header) || writes_file(&continued(header, lines.clone(), end)))
        });
        for end in ends.iter().filter(|_| is_written) {
            let mut omitted = 0;
            let last = lines.find(|line| {
                let is_end = closes(line, end);
                omitted += if is_end { 0 } else { line.len() };
                is_end
            });
            if omitted > 0 {
                kept.push_str(&format!("# [{omitted} bytes omitted]\n"));
            }
            kept.extend(last);
        }
        start = kept.len();
    }
    kept.into()
}

/// Whether the `<<` seems to be in a comment, or in a string that ends on the same line.
fn is_mention(header: &str) -> bool {
    let (before, after) = header.split_once("<<").unwrap_or_default();
    let is_open = |text: &str, quote: char| text.matches(quote).count() % 2 == 1;
    before.trim_start().starts_with('#')
        || ['\'', '"'].into_iter().any(|quote| is_open(before, quote) && is_open(after, quote))
}

/// The header with its continuation after the body, as in `cat <<EOF |` or `} > file`. Else nothing.
fn continued<'a>(header: &str, lines: impl Iterator<Item = &'a str>, end: &str) -> String {
    let after = lines.take(REACH).skip_while(|line| !closes(line, end)).nth(1).unwrap_or_default();
    let closed = after.trim_start().strip_prefix([')', '}']).unwrap_or_default();
    let is_redirected = closed.trim_start_matches(['"', ' ']).starts_with(['>', '|']);
    if is_redirected || header.trim_end().ends_with('|') {
        [header, after].concat()
    } else {
        String::new()
    }
}

/// The delimiter may be followed by the quote that ends an outer string.
fn closes(line: &str, end: &str) -> bool {
    let rest = line.trim_start_matches('\t').strip_prefix(end);
    rest.is_some_and(|rest| {
        matches!(rest, "" | "\n" | "\r\n") || matches!(rest.trim_end(), "'" | "\"")
    })
}

fn delimiters(header: &str) -> impl Iterator<Item = String> {
    header.split("<<").skip(1).filter(|rest| !rest.starts_with('<')).filter_map(|rest| {
        let rest = rest.strip_prefix('-').unwrap_or(rest).trim_start_matches([' ', '\t', '\\']);
        let word = match rest.strip_prefix(['\'', '"']) {
            Some(quoted) => {
                quoted.trim_start_matches(['\'', '"', '\\']).split(['\'', '"']).next()?
            }
            None => rest.split(|c: char| c.is_whitespace() || ";&|<>()".contains(c)).next()?,
        };
        let is_shift = word.bytes().all(|byte| byte.is_ascii_digit()) && rest.contains("))");
        (!word.is_empty() && !is_shift).then(|| word.replace(['\\', '\'', '"'], ""))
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
