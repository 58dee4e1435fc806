//! Why a rule that comes close to an action doesn't decide it.

use rkyv::vec::ArchivedVec;

use crate::engine::{Probe, Scene};
use crate::policy::Listed;
use crate::policy::format::compiled::{
    Anchor, ArchivedCommandPattern, ArchivedCondition, ArchivedPathPattern, ArchivedSegment,
    ArchivedSubject, ArchivedTextPattern, ArchivedToken, ArchivedUrlPattern,
};
use crate::policy::pattern::Truth;
use crate::trace::Command;
use crate::trace::Effect;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Miss {
    /// The program and its subcommand fit this pattern, and the other arguments don't.
    Arguments(String),
    Except,
    /// The condition that fails, and whether the subject is so wide that it nearly always fits.
    When {
        condition: String,
        is_wide: bool,
    },
    Unless,
    Expired,
    Disabled,
    Doubt,
    Preceded,
}

impl std::fmt::Display for Miss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Arguments(pattern) => write!(f, "the arguments don't fit `{pattern}`"),
            Self::Except => f.write_str("`except` leaves this out"),
            Self::When { condition, .. } => write!(f, "`when.{condition}` doesn't hold"),
            Self::Unless => f.write_str("`unless` holds"),
            Self::Expired => f.write_str("it has expired"),
            Self::Disabled => f.write_str("an include disables it"),
            Self::Doubt => f.write_str("it needs a value that can't be known"),
            Self::Preceded => f.write_str("an earlier rule decides first"),
        }
    }
}

/// For a rule that didn't decide the scene's action. `None` if it is about something else.
pub fn why_not(scene: &Scene<'_>, listed: Listed<'_>) -> Option<Miss> {
    let rule = listed.rule;
    let fits = |subject: &&ArchivedSubject| scene.probe(rule, subject, Probe::Subject) != Truth::No;
    let fitting: Vec<_> = rule.subjects.iter().filter(fits).collect();
    if fitting.is_empty() {
        let Effect::Run(command) = &scene.action.effect else { return None };
        let mut patterns = rule.subjects.iter().flat_map(|subject| match subject {
            ArchivedSubject::Run(commands) => &commands.any[..],
            _ => &[],
        });
        return patterns.find_map(|pattern| same_subcommand(pattern, command)).map(Miss::Arguments);
    }
    let failing = |set: &ArchivedVec<ArchivedCondition>| {
        set.iter().find(|condition| scene.holds(condition, rule.stance()) == Truth::No).map(key)
    };
    let cancels = |set: &ArchivedVec<ArchivedCondition>| {
        set.iter().all(|condition| scene.holds(condition, !rule.stance()) == Truth::Yes)
    };
    let unmet: Option<Vec<_>> = rule.when.iter().map(failing).collect();
    Some(if let Some(condition) = unmet.and_then(|keys| keys.into_iter().next()) {
        Miss::When { condition, is_wide: fitting.iter().all(|subject| is_wide(subject)) }
    } else if fitting.iter().all(|subject| scene.probe(rule, subject, Probe::Except) == Truth::Yes)
    {
        Miss::Except
    } else if rule.unless.iter().any(cancels) {
        Miss::Unless
    } else if rule.has_expired() {
        Miss::Expired
    } else if scene.test(rule) == Truth::No {
        Miss::Doubt
    } else if listed.is_disabled {
        Miss::Disabled
    } else {
        Miss::Preceded
    })
}

/// Whether one of its patterns takes every action of its kind.
pub fn is_wide(subject: &ArchivedSubject) -> bool {
    match subject {
        ArchivedSubject::Tool(tools) => tools.any.iter().any(ArchivedTextPattern::is_catch_all),
        ArchivedSubject::Run(commands) => commands.any.iter().any(|pattern| {
            matches!(pattern, ArchivedCommandPattern::Words { program, tokens, .. }
                if program.iter().any(ArchivedTextPattern::is_catch_all)
                    && tokens.iter().all(|token| matches!(token, ArchivedToken::AnyWords)))
        }),
        ArchivedSubject::Read(paths) | ArchivedSubject::Write(paths) | ArchivedSubject::Delete(paths) => {
            paths.any.iter().any(|pattern| {
                matches!(pattern, ArchivedPathPattern::Segments { anchor: Anchor::Anywhere | Anchor::Root, segments, exact: false, .. }
                    if segments.iter().all(|segment| !matches!(segment, ArchivedSegment::Name(name) if !name.is_catch_all())))
            })
        }
        ArchivedSubject::Fetch(urls) => urls.any.iter().any(|pattern| {
            matches!(pattern, ArchivedUrlPattern::Host { name, .. } if name.is_catch_all())
        }),
        ArchivedSubject::Opaque(_) => true,
    }
}

/// The pattern as text, if it names the command's program and starts with the same words.
fn same_subcommand(pattern: &ArchivedCommandPattern, command: &Command<'_>) -> Option<String> {
    let ArchivedCommandPattern::Words { program, tokens, .. } = pattern else { return None };
    let is_named =
        |name: &ArchivedTextPattern| !name.is_catch_all() && name.matches(command.unversioned());
    let placed = tokens.iter().take_while(|token| !matches!(token, ArchivedToken::AnyWords));
    let leading = placed
        .filter_map(|token| if let ArchivedToken::Word(word) = token { Some(word) } else { None });
    let mut operands = command.operands.iter().map(|operand| command.text(operand));
    let starts_alike = leading.take(2).all(|word| {
        operands.next().is_some_and(|given| word.iter().any(|text| text.matches(given.marked())))
    });
    let is_placed = !matches!(tokens.first(), Some(ArchivedToken::AnyWords));
    (program.iter().any(is_named) && starts_alike && is_placed).then(|| {
        let words = tokens.iter().map(|token| match token {
            ArchivedToken::Word(word) => either(word),
            ArchivedToken::AnyWords => "**".to_owned(),
            ArchivedToken::Flag { names, value } if value.is_empty() => either(names),
            ArchivedToken::Flag { names, value } => format!("{}={}", either(names), either(value)),
        });
        [command.unversioned().to_owned()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    })
}

fn either(texts: &[ArchivedTextPattern]) -> String {
    texts.iter().map(source).collect::<Vec<_>>().join("|")
}

pub fn source(text: &ArchivedTextPattern) -> &str {
    let (ArchivedTextPattern::Exact(source)
    | ArchivedTextPattern::Substring(source)
    | ArchivedTextPattern::Glob(source)
    | ArchivedTextPattern::Regex { source, .. }) = text;
    source
}

/// `env` for the condition `env.HOME`.
pub fn kind_of(condition: &str) -> &str {
    condition.split('.').next().unwrap_or_default()
}

/// A condition's key, as a policy writes it.
fn key(condition: &ArchivedCondition) -> String {
    let key = match condition {
        ArchivedCondition::Input(name, _) => return format!("input.{name}"),
        ArchivedCondition::Env(name, _) => return format!("env.{name}"),
        ArchivedCondition::Assigned(name, _) => return format!("assigned.{name}"),
        ArchivedCondition::Tool(_) => "tool",
        ArchivedCondition::Mode(_) => "mode",
        ArchivedCondition::Agent(_) => "agent",
        ArchivedCondition::Host(_) => "host",
        ArchivedCondition::Recursive(_) => "recursive",
        ArchivedCondition::Remote(_) => "remote",
        ArchivedCondition::Run(_) => "run",
        ArchivedCondition::To(_) => "to",
        ArchivedCondition::From(_) => "from",
        ArchivedCondition::Program(_) => "program",
        ArchivedCondition::Changes(_) => "changes",
        ArchivedCondition::Removes(_) => "removes",
        ArchivedCondition::Into(_) => "into",
        ArchivedCondition::Variable(_) => "variable",
        ArchivedCondition::Cwd(_) => "cwd",
        ArchivedCondition::Exists(_) => "exists",
        ArchivedCondition::Branch(_) => "branch",
        ArchivedCondition::Sql(_) => "sql",
        ArchivedCondition::Content(_) => "content",
        ArchivedCondition::Target(_) => "target",
        ArchivedCondition::Holds(_) => "holds",
        ArchivedCondition::Rewrites(_) => "rewrites",
        ArchivedCondition::Described(_) => "described",
        ArchivedCondition::Smaller(_) => "smaller",
        ArchivedCondition::Secret(_) => "secret",
        ArchivedCondition::Tracked(_) => "tracked",
        ArchivedCondition::Unsaved(_) => "unsaved",
        ArchivedCondition::Fresh(_) => "fresh",
    };
    key.to_owned()
}
