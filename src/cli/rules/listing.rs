//! The rules in force, as they are listed.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::glob;
use crate::record::Verdicts;
use crate::verdict::Verdict;

#[derive(Serialize)]
pub struct Listing {
    pub layer: &'static str,
    pub file: String,
    /// For a nested policy, the folder that it judges.
    pub folder: Option<String>,
    pub description: Option<String>,
    pub rules: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub id: String,
    pub verdict: Verdict,
    pub class: Option<String>,
    /// `enforced`, `trial`, `expired` or `disabled`.
    pub status: &'static str,
    pub file: String,
    pub line: u32,
    pub subjects: Map<String, Value>,
    /// Which of `except`, `when` and `unless` it has.
    pub narrowed_by: Vec<&'static str>,
    pub reason: Option<String>,
    pub instead: Option<String>,
    pub owner: Option<String>,
    pub url: Option<String>,
}

impl Row {
    pub fn fits(&self, filter: &str) -> bool {
        let (filter, subjects) = (filter.to_lowercase(), subjects(self));
        if Verdicts::STRICTEST_FIRST.map(Verdict::as_str).contains(&filter.as_str()) {
            return self.verdict.as_str() == filter;
        }
        let fields = [&self.id, self.verdict.as_str(), self.status, &self.file, &subjects];
        let labels = [&self.class, &self.owner].into_iter().flatten().map(String::as_str);
        let mut all = fields.into_iter().chain(labels).map(str::to_lowercase);
        all.any(|field| field.contains(&filter) || glob::matches(&filter, &field))
    }
}

pub fn subjects(row: &Row) -> String {
    let subjects = row.subjects.iter().map(|(key, patterns)| {
        let text =
            |pattern: &Value| match pattern.as_object().and_then(|tagged| tagged.iter().next()) {
                Some((tag, text)) => format!("{{{tag}: {}}}", text.as_str().unwrap_or_default()),
                None => pattern.as_str().unwrap_or_default().to_owned(),
            };
        let texts: Vec<_> = patterns.as_array().into_iter().flatten().map(text).collect();
        format!("{key}: {}", texts.join(", "))
    });
    subjects.collect::<Vec<_>>().join("; ")
}
