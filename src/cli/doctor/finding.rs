//! One line of doctor's report.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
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
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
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

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (label, colour) = match self.status {
            Status::Ok => ("ok", AnsiColor::Green),
            Status::Note => ("note", AnsiColor::Cyan),
            Status::Warning => ("warning", AnsiColor::Yellow),
            Status::Failed => ("FAILED", AnsiColor::Red),
        };
        let style = colour.on_default().bold();
        writeln!(out, "{style}{label:<8}{style:#}{}", self.message)?;
        self.fix.iter().try_for_each(|fix| writeln!(out, "{:<8}fix: {fix}", ""))
    }
}
