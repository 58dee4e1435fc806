//! The regular expressions of grep, sed and awk, in the syntax of our own.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Syntax {
    Literal,
    /// POSIX's basic form, where `\|` and `\(` are the operators.
    Basic,
    #[default]
    Extended,
}

pub struct Translation {
    pub source: String,
    /// Whether every such program reads the pattern as we do.
    pub is_exact: bool,
}

pub fn translate(pattern: &str, syntax: Syntax) -> Translation {
    let mut is_exact = pattern.is_ascii() && !pattern.contains('\n');
    if syntax == Syntax::Literal {
        return Translation { source: regex_lite::escape(pattern), is_exact };
    }
    let (mut source, mut rest) = (String::new(), pattern);
    let is_swapped = |c: char| syntax == Syntax::Basic && "|(){}+?".contains(c);
    while let Some(c) = rest.chars().next() {
        let (length, is_plain) = match (c, rest[c.len_utf8()..].chars().next()) {
            ('[', _) => bracket(rest).map_or((1, false), |length| (length, true)),
            ('\\', Some(next)) => (1 + next.len_utf8(), ".*[]^$/\\|(){}+?sSwWb".contains(next)),
            _ => (c.len_utf8(), c != '\\'),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        let is_inner_anchor = match piece {
            "^" => !source.is_empty() && !source.ends_with(['(', '|']),
            "$" => !rest.is_empty() && !rest.trim_start_matches('\\').starts_with([')', '|']),
            _ => false,
        };
        is_exact &= is_plain && !is_inner_anchor;
        match piece.strip_prefix('\\') {
            Some(escaped) if escaped.starts_with(is_swapped) || escaped == "/" => source += escaped,
            None if is_swapped(c) => source.extend(['\\', c]),
            _ => source += piece,
        }
    }
    // Lazy repeats and flags are Perl's, and a leading `*` is a letter to some.
    is_exact &= !["*?", "+?", "??", "}?", "(?", "^*"].iter().any(|form| source.contains(form));
    Translation { source, is_exact }
}

/// The length of the bracket expression at the start of `text`.
fn bracket(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        let rest = &text[at..];
        at += match rest.chars().next()? {
            ']' if matches!(&text[..at], "[" | "[^") => return None,
            ']' => return Some(at + 1),
            '[' if rest.starts_with("[:") => rest.find(":]")? + 2,
            '[' | '\\' | '&' | '~' => return None,
            other => other.len_utf8(),
        };
    }
}
