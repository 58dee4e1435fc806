//! Why a rule that comes close to an action doesn't decide it.

use rkyv::vec::ArchivedVec;

use crate::engine::{Probe, Scene};
use crate::policy::Listed;
use crate::policy::format::compiled::{
    Anchor, ArchivedCommand, ArchivedCondition as Condition, ArchivedPath, ArchivedSegment,
    ArchivedSubject as Subject, ArchivedText as Text, ArchivedToken as Token, ArchivedUrl,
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
    let fits = |subject: &&Subject| scene.probe(rule, subject, Probe::Subject) != Truth::No;
    let fitting: Vec<_> = rule.subjects.iter().filter(fits).collect();
    if fitting.is_empty() {
        let Effect::Run(command) = &scene.action.effect else { return None };
        let mut patterns = rule.subjects.iter().flat_map(|subject| match subject {
            Subject::Run(commands) => &commands.any[..],
            _ => &[],
        });
        return patterns.find_map(|pattern| same_subcommand(pattern, command)).map(Miss::Arguments);
    }
    let failing = |set: &ArchivedVec<Condition>| {
        set.iter().find(|condition| scene.holds(condition, rule.stance()) == Truth::No).map(key)
    };
    let cancels = |set: &ArchivedVec<Condition>| {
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
pub fn is_wide(subject: &Subject) -> bool {
    match subject {
        Subject::Tool(tools) => tools.any.iter().any(Text::is_catch_all),
        Subject::Run(commands) => commands.any.iter().any(|pattern| {
            matches!(pattern, ArchivedCommand::Words { program, tokens, .. }
                if program.iter().any(Text::is_catch_all)
                    && tokens.iter().all(|token| matches!(token, Token::AnyWords)))
        }),
        Subject::Read(paths) | Subject::Write(paths) | Subject::Delete(paths) => {
            paths.any.iter().any(|pattern| {
                matches!(pattern, ArchivedPath::Segments { anchor: Anchor::Anywhere | Anchor::Root, segments, exact: false, .. }
                    if segments.iter().all(|segment| !matches!(segment, ArchivedSegment::Name(name) if !name.is_catch_all())))
            })
        }
        Subject::Fetch(urls) => urls.any.iter().any(|pattern| {
            matches!(pattern, ArchivedUrl::Host { name, .. } if name.is_catch_all())
        }),
        Subject::Opaque(_) => true,
    }
}

/// The pattern as text, if it names the command's program and starts with the same words.
fn same_subcommand(pattern: &ArchivedCommand, command: &Command<'_>) -> Option<String> {
    let ArchivedCommand::Words { program, tokens, .. } = pattern else { return None };
    let is_named = |name: &Text| !name.is_catch_all() && name.matches(command.unversioned());
    let placed = tokens.iter().take_while(|token| !matches!(token, Token::AnyWords));
    let leading =
        placed.filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None });
    let mut operands = command.operands.iter().map(|operand| command.text(operand));
    let starts_alike = leading.take(2).all(|word| {
        operands.next().is_some_and(|given| word.iter().any(|text| text.matches(given.marked())))
    });
    let is_placed = !matches!(tokens.first(), Some(Token::AnyWords));
    (program.iter().any(is_named) && starts_alike && is_placed).then(|| {
        let words = tokens.iter().map(|token| match token {
            Token::Word(word) => either(word),
            Token::AnyWords => "**".to_owned(),
            Token::Flag { names, value } if value.is_empty() => either(names),
            Token::Flag { names, value } => format!("{}={}", either(names), either(value)),
        });
        [command.unversioned().to_owned()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    })
}

fn either(texts: &[Text]) -> String {
    texts.iter().map(source).collect::<Vec<_>>().join("|")
}

pub fn source(text: &Text) -> &str {
    let (Text::Exact(source)
    | Text::Substring(source)
    | Text::Glob(source)
    | Text::Regex { source, .. }) = text;
    source
}

/// `env` for the condition `env.HOME`.
pub fn kind_of(condition: &str) -> &str {
    condition.split('.').next().unwrap_or_default()
}

/// A condition's key, as a policy writes it.
fn key(condition: &Condition) -> String {
    let key = match condition {
        Condition::Input(name, _) => return format!("input.{name}"),
        Condition::Env(name, _) => return format!("env.{name}"),
        Condition::Assigned(name, _) => return format!("assigned.{name}"),
        Condition::Tool(_) => "tool",
        Condition::Mode(_) => "mode",
        Condition::Agent(_) => "agent",
        Condition::Host(_) => "host",
        Condition::Recursive(_) => "recursive",
        Condition::Remote(_) => "remote",
        Condition::Run(_) => "run",
        Condition::To(_) => "to",
        Condition::From(_) => "from",
        Condition::Program(_) => "program",
        Condition::Changes(_) => "changes",
        Condition::Removes(_) => "removes",
        Condition::Into(_) => "into",
        Condition::Variable(_) => "variable",
        Condition::Cwd(_) => "cwd",
        Condition::Exists(_) => "exists",
        Condition::Branch(_) => "branch",
        Condition::Sql(_) => "sql",
        Condition::Content(_) => "content",
        Condition::Target(_) => "target",
        Condition::Holds(_) => "holds",
        Condition::Rewrites(_) => "rewrites",
        Condition::Described(_) => "described",
        Condition::Smaller(_) => "smaller",
        Condition::Secret(_) => "secret",
        Condition::Tracked(_) => "tracked",
        Condition::Unsaved(_) => "unsaved",
        Condition::Fresh(_) => "fresh",
    };
    key.to_owned()
}
