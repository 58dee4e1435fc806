//! Whether one pattern matches all that another does. When in doubt, it doesn't.

use super::written::SubjectKind;
use crate::glob;
use crate::policy::format::compile::pattern;
use crate::policy::format::compiled::{
    Anchor, CommandPattern, PathPattern, Segment, TextPattern, Token, UrlPattern,
};
use crate::policy::format::prefilter::{Field, Lookup, Term};
use crate::policy::format::syntax::Pattern;

/// One of the alternatives that a written pattern stands for.
#[derive(PartialEq)]
pub enum Shape {
    Name(TextPattern),
    Command(CommandPattern),
    Path(PathPattern),
    Url(UrlPattern),
}

pub fn shapes(kind: SubjectKind, written: &Pattern) -> Vec<Shape> {
    fn all<P>(lowered: Result<Vec<P>, pattern::Mistake>, wrap: fn(P) -> Shape) -> Vec<Shape> {
        lowered.into_iter().flatten().map(wrap).collect()
    }
    match kind {
        SubjectKind::Tool => all(pattern::text(written), Shape::Name),
        SubjectKind::Run => all(pattern::command(written), Shape::Command),
        SubjectKind::Read | SubjectKind::Write | SubjectKind::Delete => {
            all(pattern::path(written), Shape::Path)
        }
        SubjectKind::Fetch => all(pattern::url(written), Shape::Url),
    }
}

impl Shape {
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Self::Name(wide), Self::Name(narrow)) => text(wide, narrow),
            (Self::Command(wide), Self::Command(narrow)) => command(wide, narrow),
            (Self::Path(wide), Self::Path(narrow)) => path(wide, narrow),
            (Self::Url(wide), Self::Url(narrow)) => url(wide, narrow),
            _ => false,
        }
    }

    /// Looks up the rules that may cover it. Such a rule has no literal that this lacks.
    pub fn add_to(&self, lookup: &mut Lookup<'_>) {
        match self {
            Self::Name(name)
            | Self::Url(UrlPattern::Host { name, .. } | UrlPattern::Whole(name)) => {
                add_text(lookup, Field::Object, name);
            }
            Self::Path(PathPattern::Whole(regex)) => add_text(lookup, Field::Object, regex),
            Self::Command(CommandPattern::Whole(line)) => {
                add_text(lookup, Field::CommandLine, line)
            }
            Self::Url(UrlPattern::Prefix { host, path, .. }) => {
                [host, path].into_iter().for_each(|text| add_text(lookup, Field::Object, text));
            }
            Self::Path(PathPattern::Segments { segments, .. }) => {
                for segment in segments {
                    let Segment::Name(name) = segment else { continue };
                    add_text(lookup, Field::Object, name);
                }
            }
            Self::Command(CommandPattern::Words { program, tokens }) => {
                for name in program {
                    add_text(lookup, Field::Object, name);
                    if let TextPattern::Exact(name) = name {
                        tokens.iter().for_each(|token| add_argument(lookup, name, token));
                    }
                }
                tokens.iter().for_each(|token| add_argument(lookup, "", token));
            }
        }
    }
}

fn add_text(lookup: &mut Lookup<'_>, field: Field, pattern: &TextPattern) {
    match pattern {
        TextPattern::Regex { all_of, any_of, .. } => {
            all_of.iter().chain(any_of).for_each(|literal| lookup.add_text(field, literal))
        }
        TextPattern::Exact(text) | TextPattern::Substring(text) | TextPattern::Glob(text) => {
            lookup.add_name(text);
            lookup.add(Term::LastName(text));
            lookup.add_text(field, text);
        }
    }
}

fn add_argument(lookup: &mut Lookup<'_>, program: &str, token: &Token) {
    let (Token::Word(any) | Token::Flag { names: any, .. }) = token else { return };
    for text in any {
        if let TextPattern::Exact(text) | TextPattern::Glob(text) = text {
            lookup.add(Term::Operand(program, text));
            lookup.add(Term::Flag(program, text));
            lookup.add_text(Field::Operand, text);
        }
    }
}

fn is_any(pattern: &TextPattern) -> bool {
    matches!(pattern, TextPattern::Glob(glob) if glob.bytes().all(|byte| byte == b'*'))
}

fn text(wide: &TextPattern, narrow: &TextPattern) -> bool {
    match (wide, narrow) {
        (TextPattern::Exact(one), TextPattern::Exact(other))
        | (TextPattern::Regex { source: one, .. }, TextPattern::Regex { source: other, .. }) => {
            one == other
        }
        (TextPattern::Glob(pattern), TextPattern::Exact(name)) => glob::matches(pattern, name),
        // Only a star can take in another glob's wildcards.
        (TextPattern::Glob(one), TextPattern::Glob(other)) => {
            one == other
                || (!one.contains(['?', '[']) && !other.contains('[') && glob::matches(one, other))
        }
        _ => is_any(wide),
    }
}

fn texts(wide: &[TextPattern], narrow: &[TextPattern]) -> bool {
    narrow.iter().all(|narrow| wide.iter().any(|wide| text(wide, narrow)))
}

fn command(wide: &CommandPattern, narrow: &CommandPattern) -> bool {
    let (program, tokens, other_program, others) = match (wide, narrow) {
        (CommandPattern::Whole(wide), CommandPattern::Whole(narrow)) => return text(wide, narrow),
        (CommandPattern::Whole(_), _) => return false,
        (CommandPattern::Words { program, tokens, .. }, CommandPattern::Whole(_)) => {
            return tokens.is_empty() && program.iter().any(is_any);
        }
        (
            CommandPattern::Words { program, tokens, .. },
            CommandPattern::Words { program: other, tokens: others, .. },
        ) => (program, tokens, other, others),
    };
    let is_dashes = |token: &Token| matches!(token, Token::Flag { names, .. } if matches!(&names[..], [TextPattern::Exact(name)] if name == "--"));
    // After `--` what looks like a flag is a plain word, so it can't stand for one.
    let flags = &others[..others.iter().position(is_dashes).map_or(others.len(), |at| at + 1)];
    let has_flag = |token: &Token| {
        let Token::Flag { names, value } = token else { return true };
        flags.iter().any(|other| {
            matches!(other, Token::Flag { names: other_names, value: other_value }
                if texts(names, other_names)
                    && (value.is_empty() || (!other_value.is_empty() && texts(value, other_value))))
        })
    };
    fn words(tokens: &[Token]) -> Vec<Step<'_>> {
        let steps = tokens.iter().filter_map(|token| match token {
            Token::Word(word) => Some(Some(&word[..])),
            Token::AnyWords => Some(None),
            Token::Flag { .. } => None,
        });
        steps.collect()
    }
    texts(program, other_program)
        && tokens.iter().all(has_flag)
        && starts(&words(tokens), &words(others))
}

/// Alternatives for one word or component, or `None` for any number of them.
type Step<'a> = Option<&'a [TextPattern]>;

/// Whether `wide` matches the start of every sequence that `narrow` matches.
fn starts(wide: &[Step<'_>], narrow: &[Step<'_>]) -> bool {
    // Taking the earliest place for each run of steps between two gaps loses nothing.
    let mut rest = narrow;
    wide.split(Option::is_none).enumerate().all(|(at, run)| {
        let fits = |from: &usize| {
            rest.len() >= from + run.len()
                && run
                    .iter()
                    .zip(&rest[*from..])
                    .all(|pair| matches!(pair, (Some(wide), Some(narrow)) if texts(wide, narrow)))
        };
        let found = (0..=if at == 0 { 0 } else { rest.len() }).find(fits);
        found.inspect(|from| rest = &rest[from + run.len()..]).is_some()
    })
}

fn path(wide: &PathPattern, narrow: &PathPattern) -> bool {
    fn steps(anchor: Anchor, segments: &[Segment]) -> Vec<Step<'_>> {
        let steps = segments.iter().map(|segment| match segment {
            Segment::Name(name) => Some(std::slice::from_ref(name)),
            Segment::AnyDepth => None,
        });
        let gap = (anchor == Anchor::Anywhere).then_some(None);
        gap.into_iter().chain(steps).collect()
    }
    match (wide, narrow) {
        (PathPattern::Whole(wide), PathPattern::Whole(narrow)) => text(wide, narrow),
        (PathPattern::Whole(_), _) => false,
        (
            PathPattern::Segments {
                anchor: Anchor::Anywhere | Anchor::Root,
                segments,
                exact: false,
                ..
            },
            _,
        ) if segments.iter().all(|segment| matches!(segment, Segment::AnyDepth)) => true,
        (_, PathPattern::Whole(_)) => false,
        (
            PathPattern::Segments { anchor, segments, exact, .. },
            PathPattern::Segments {
                anchor: other_anchor,
                segments: others,
                exact: other_exact,
                ..
            },
        ) => {
            (anchor == other_anchor || *anchor == Anchor::Anywhere)
                && (!exact
                    || (*other_exact && anchor == other_anchor && segments.len() == others.len()))
                && starts(&steps(*anchor, segments), &steps(*other_anchor, others))
        }
    }
}

fn url(wide: &UrlPattern, narrow: &UrlPattern) -> bool {
    match (wide, narrow) {
        (UrlPattern::Whole(wide), UrlPattern::Whole(narrow)) => text(wide, narrow),
        (UrlPattern::Host { name, port }, UrlPattern::Whole(_)) => is_any(name) && port.is_none(),
        (
            UrlPattern::Host { name, port },
            UrlPattern::Host { name: host, port: other_port }
            | UrlPattern::Prefix { host, port: other_port, .. },
        ) => text(name, host) && (port.is_none() || port == other_port),
        (
            UrlPattern::Prefix { scheme, host, port, path: TextPattern::Glob(prefix) },
            UrlPattern::Prefix { scheme: other_scheme, host: other_host, port: other_port, path },
        ) => {
            let is_below = |suffix| text(&TextPattern::Glob(format!("{prefix}{suffix}")), path);
            let is_same = matches!(path, TextPattern::Glob(other) | TextPattern::Exact(other) if other == prefix);
            (scheme, port) == (other_scheme, other_port)
                && text(host, other_host)
                && (is_same || is_below("/*"))
        }
        _ => false,
    }
}
