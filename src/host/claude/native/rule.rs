//! A converted rule, and its YAML.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::redact;
use crate::verdict::Verdict;

const MAX_SLUG_WORDS: usize = 6;

/// Why a native rule has no counterpart.
pub type Refusal = &'static str;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    Plain(String),
    Exact(String),
    Regex(String),
}

/// What a rule matches, under the policy's own key names.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Subject {
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub tool: Vec<Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub read: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub write: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub fetch: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub except: Vec<Pattern>,
    #[serde(skip_serializing_if = "Conditions::is_empty")]
    pub when: Conditions,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Conditions {
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "one_or_list")]
    pub tool: Vec<Pattern>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub input: BTreeMap<String, Pattern>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub assigned: BTreeMap<String, Pattern>,
}

#[derive(Debug)]
pub struct NativeRule {
    /// The rule as Claude Code's settings spell it.
    pub native: String,
    pub verdict: Verdict,
    pub(super) subject: Subject,
}

/// A pattern for text in which only `*` is special.
pub fn glob(text: &str) -> Pattern {
    match (text.contains(['?', '[', '{', '}']), text.contains('*')) {
        (false, _) => Pattern::Plain(text.to_owned()),
        (true, false) => Pattern::Exact(text.to_owned()),
        (true, true) => Pattern::Regex(format!("^{}$", wildcards_to_regex(text, ".*"))),
    }
}

/// `text` as a regex, with `anything` for each `*`.
pub fn wildcards_to_regex(text: &str, anything: &str) -> String {
    let literal = |piece| regex::escape(piece).replace("\\-", "-").replace("\\~", "~");
    text.split('*').map(literal).collect::<Vec<_>>().join(anything)
}

impl Subject {
    pub fn tools(names: &[&str]) -> Self {
        let tool = names.iter().map(|name| Pattern::Plain((*name).to_owned())).collect();
        Self { tool, ..Self::default() }
    }

    pub fn input(tool: &str, field: &str, value: Pattern) -> Self {
        let when = Conditions { input: [(field.to_owned(), value)].into(), ..Default::default() };
        Self { when, ..Self::tools(&[tool]) }
    }
}

impl Conditions {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl NativeRule {
    /// A name made of the native rule's words, such as `bash-git-push`.
    pub fn slug(&self) -> String {
        let native = redact::redact(&self.native).to_ascii_lowercase();
        let words = native.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let slug = words.take(MAX_SLUG_WORDS).collect::<Vec<_>>().join("-");
        let suffix = if self.is_for_editing_tools() { "-edits" } else { "" };
        if slug.is_empty() { "every-tool".to_owned() } else { slug + suffix }
    }

    /// Whether it is the half of a `Read` deny that is meant to leave shell commands alone.
    pub fn is_for_editing_tools(&self) -> bool {
        !self.subject.write.is_empty() && !self.subject.when.tool.is_empty()
    }

    /// The rule as an item of a policy's `rules`, under a comment that says where it came from.
    pub fn to_yaml(&self, id: &str) -> serde_yaml::Result<String> {
        #[derive(Serialize)]
        struct Written<'a> {
            id: &'a str,
            verdict: Verdict,
            #[serde(flatten)]
            subject: &'a Subject,
            reason: &'a str,
        }
        let reason = match self.verdict {
            Verdict::Deny => "A permission rule forbids this.",
            _ => "A permission rule has this confirmed first.",
        };
        let written = Written { id, verdict: self.verdict, subject: &self.subject, reason };
        let item = serde_yaml::to_string(&[written])?;
        let comment = format!("# {}", redact::display(&self.native, 200));
        Ok([comment.as_str()].into_iter().chain(item.lines()).map(|l| format!("  {l}\n")).collect())
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, text) = match self {
            Self::Plain(text) => return serializer.serialize_str(text),
            Self::Exact(text) => ("exact", text),
            Self::Regex(text) => ("regex", text),
        };
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry(kind, text)?;
        map.end()
    }
}

fn one_or_list<S: Serializer>(patterns: &[Pattern], serializer: S) -> Result<S::Ok, S::Error> {
    match patterns {
        [only] => only.serialize(serializer),
        _ => patterns.serialize(serializer),
    }
}
