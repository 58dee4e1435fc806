//! Whether no action can match two patterns. When in doubt, one can.

use super::cover::Shape;
use crate::catalog::Catalogs;
use crate::catalog::spec::ArchivedProgram;
use crate::catalog::without_version;
use crate::glob;
use crate::policy::format::compiled::{Anchor, Command, Path, Segment, Text, Token, Url};
use crate::policy::pattern::Stance;

/// `stance` is that of `one`.
pub fn are_apart(one: &Shape, other: &Shape, stance: Stance) -> bool {
    match (one, other) {
        (Shape::Name(one), Shape::Name(other)) => texts(one, other),
        (Shape::Command(one), Shape::Command(other)) => commands(one, other),
        // A recursive action on a folder above both matches both, though it exempts nothing.
        (Shape::Path(one), Shape::Path(other)) => stance == Stance::Exempt && paths(one, other),
        (
            Shape::Url(Url::Host { name: one, .. } | Url::Prefix { host: one, .. }),
            Shape::Url(Url::Host { name: other, .. } | Url::Prefix { host: other, .. }),
        ) => texts(one, other),
        _ => false,
    }
}

fn texts(one: &Text, other: &Text) -> bool {
    let lower = |text: &str| text.to_ascii_lowercase();
    match (one, other) {
        (Text::Exact(one), Text::Exact(other)) => !one.eq_ignore_ascii_case(other),
        (Text::Glob(pattern), Text::Exact(name)) | (Text::Exact(name), Text::Glob(pattern)) => {
            !glob::matches(pattern, name) && !glob::matches(&lower(pattern), &lower(name))
        }
        (Text::Glob(one), Text::Glob(other)) => {
            let (one, other) = (lower(one), lower(other));
            let (one, other) = (glob::literal_ends(&one), glob::literal_ends(&other));
            !(one.0.starts_with(other.0) || other.0.starts_with(one.0))
                || !(one.1.ends_with(other.1) || other.1.ends_with(one.1))
        }
        _ => false,
    }
}

fn each_pair(ones: &[Text], others: &[Text], test: impl Fn(&Text, &Text) -> bool) -> bool {
    ones.iter().all(|one| others.iter().all(|other| test(one, other)))
}

fn commands(one: &Command, other: &Command) -> bool {
    let (Command::Words { program, tokens }, Command::Words { program: others, tokens: more }) =
        (one, other)
    else {
        return false;
    };
    each_pair(program, others, |one, other| match (one, other) {
        (Text::Exact(one), Text::Exact(other))
            if without_version(one) == without_version(other) =>
        {
            let spec = Catalogs::default().find(one);
            let differ = |one: &Text, other: &Text| {
                texts(one, other) && !spec.is_some_and(|spec| are_aliases(spec, one, other))
            };
            leading(tokens).zip(leading(more)).any(|(one, other)| each_pair(one, other, differ))
        }
        _ => texts(one, other),
    })
}

/// The words whose place is certain.
fn leading(tokens: &[Token]) -> impl Iterator<Item = &[Text]> {
    tokens
        .iter()
        .map_while(|token| if let Token::Word(any) = token { Some(&any[..]) } else { None })
}

fn are_aliases(program: &ArchivedProgram, one: &Text, other: &Text) -> bool {
    program.commands.iter().any(|command| {
        let is_named = |pattern| {
            command.names.iter().any(|name| !texts(pattern, &Text::Exact(name.to_string())))
        };
        (is_named(one) && is_named(other)) || are_aliases(command, one, other)
    })
}

fn paths(one: &Path, other: &Path) -> bool {
    fn placed(segments: &[Segment]) -> impl Iterator<Item = &Text> {
        segments.iter().map_while(|it| if let Segment::Name(name) = it { Some(name) } else { None })
    }
    let (
        Path::Segments { anchor, segments, .. },
        Path::Segments { anchor: same, segments: others, .. },
    ) = (one, other)
    else {
        return false;
    };
    anchor == same
        && *anchor != Anchor::Anywhere
        && placed(segments).zip(placed(others)).any(|(one, other)| texts(one, other))
}
