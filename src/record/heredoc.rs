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

/// The command with a note in place of each such body. Other bodies, such as scripts, stay.
pub fn without_file_contents(command: &str) -> Cow<'_, str> {
    if !command.as_bytes().windows(2).any(|pair| pair == b"<<") {
        return command.into();
    }
    let mut kept = String::new();
    let mut lines = command.split_inclusive('\n');
    let mut start = 0;
    while let Some(line) = lines.next() {
        kept.push_str(line);
        if line.ends_with("\\\n") {
            continue;
        }
        let header = &kept[start..];
        let mut group_ends = lines.clone();
        let ends: Vec<_> = delimiters(header).collect();
        let is_written =
            !ends.is_empty() && (writes_file(header) || ends_group(&mut group_ends, &ends[0]));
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

/// Whether the body is followed by the likes of `} > file`.
fn ends_group<'a>(lines: &mut impl Iterator<Item = &'a str>, end: &str) -> bool {
    const REACH: usize = 200;
    let after = lines.take(REACH).skip_while(|line| !closes(line, end)).nth(1).unwrap_or_default();
    let rest = after.trim_start().strip_prefix([')', '}']).unwrap_or_default();
    rest.trim_start_matches(['"', ' ']).starts_with('>') && redirects(rest)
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
