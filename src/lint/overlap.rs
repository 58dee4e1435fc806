//! Whether no action can match two patterns. When in doubt, one can.

use super::cover::Shape;
use crate::catalog::Catalogs;
use crate::catalog::spec::ArchivedProgram;
use crate::catalog::without_version;
use crate::glob;
use crate::policy::format::compiled::{
    Anchor, CommandPattern, PathPattern, Segment, TextPattern, Token, UrlPattern,
};
use crate::policy::pattern::Stance;

/// `stance` is that of `one`.
pub fn are_apart(one: &Shape, other: &Shape, stance: Stance) -> bool {
    match (one, other) {
        (Shape::Name(one), Shape::Name(other)) => texts(one, other),
        (Shape::Command(one), Shape::Command(other)) => commands(one, other),
        // A recursive action on a folder above both matches both, though it exempts nothing.
        (Shape::Path(one), Shape::Path(other)) => stance == Stance::Exempt && paths(one, other),
        (
            Shape::Url(UrlPattern::Host { name: one, .. } | UrlPattern::Prefix { host: one, .. }),
            Shape::Url(
                UrlPattern::Host { name: other, .. } | UrlPattern::Prefix { host: other, .. },
            ),
        ) => texts(one, other),
        _ => false,
    }
}

fn texts(one: &TextPattern, other: &TextPattern) -> bool {
    let lower = |text: &str| text.to_ascii_lowercase();
    match (one, other) {
        (TextPattern::Exact(one), TextPattern::Exact(other)) => !one.eq_ignore_ascii_case(other),
        (TextPattern::Glob(pattern), TextPattern::Exact(name))
        | (TextPattern::Exact(name), TextPattern::Glob(pattern)) => {
            !glob::matches(pattern, name) && !glob::matches(&lower(pattern), &lower(name))
        }
        (TextPattern::Glob(one), TextPattern::Glob(other)) => {
            let (one, other) = (lower(one), lower(other));
            let (one, other) = (glob::literal_ends(&one), glob::literal_ends(&other));
            !(one.0.starts_with(other.0) || other.0.starts_with(one.0))
                || !(one.1.ends_with(other.1) || other.1.ends_with(one.1))
        }
        _ => false,
    }
}

fn each_pair(
    ones: &[TextPattern],
    others: &[TextPattern],
    test: impl Fn(&TextPattern, &TextPattern) -> bool,
) -> bool {
    ones.iter().all(|one| others.iter().all(|other| test(one, other)))
}

fn commands(one: &CommandPattern, other: &CommandPattern) -> bool {
    let (
        CommandPattern::Words { program, tokens },
        CommandPattern::Words { program: others, tokens: more },
    ) = (one, other)
    else {
        return false;
    };
    each_pair(program, others, |one, other| match (one, other) {
        (TextPattern::Exact(one), TextPattern::Exact(other))
            if without_version(one) == without_version(other) =>
        {
            let spec = Catalogs::default().find(one);
            let differ = |one: &TextPattern, other: &TextPattern| {
                texts(one, other) && !spec.is_some_and(|spec| are_aliases(spec, one, other))
            };
            leading(tokens).zip(leading(more)).any(|(one, other)| each_pair(one, other, differ))
        }
        _ => texts(one, other),
    })
}

/// The words whose place is certain.
fn leading(tokens: &[Token]) -> impl Iterator<Item = &[TextPattern]> {
    tokens
        .iter()
        .map_while(|token| if let Token::Word(any) = token { Some(&any[..]) } else { None })
}

fn are_aliases(program: &ArchivedProgram, one: &TextPattern, other: &TextPattern) -> bool {
    program.commands.iter().any(|command| {
        let is_named = |pattern| {
            command.names.iter().any(|name| !texts(pattern, &TextPattern::Exact(name.to_string())))
        };
        (is_named(one) && is_named(other)) || are_aliases(command, one, other)
    })
}

fn paths(one: &PathPattern, other: &PathPattern) -> bool {
    fn placed(segments: &[Segment]) -> impl Iterator<Item = &TextPattern> {
        segments.iter().map_while(|it| if let Segment::Name(name) = it { Some(name) } else { None })
    }
    let (
        PathPattern::Segments { anchor, segments, .. },
        PathPattern::Segments { anchor: same, segments: others, .. },
    ) = (one, other)
    else {
        return false;
    };
    anchor == same
        && *anchor != Anchor::Anywhere
        && placed(segments).zip(placed(others)).any(|(one, other)| texts(one, other))
}
