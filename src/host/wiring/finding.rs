//! One line of doctor's report.

use std::fmt::Display;

use serde::Serialize;

use crate::redact;

const MAX_WIDTH: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Note,
    Warning,
    Failed,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub status: Status,
    /// A stable name, for scripts.
    code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Status {
    pub fn finding(self, code: &'static str, message: impl Display) -> Finding {
        let message = redact::display(&message.to_string(), MAX_WIDTH);
        Finding { status: self, code, message, fix: None }
    }
}

impl Finding {
    pub fn fix(self, fix: impl Display) -> Self {
        Self { fix: Some(redact::display(&fix.to_string(), MAX_WIDTH)), ..self }
    }

    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }
}
