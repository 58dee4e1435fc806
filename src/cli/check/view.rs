//! A report, with its files named from one folder.

use crate::lint::{Finding, Report};
use crate::policy::format::problem::Span;
use crate::{path, redact};

pub struct View<'a> {
    pub report: &'a Report,
    /// The folder that names are given from.
    pub base: &'a str,
}

impl View<'_> {
    pub fn relative<'n>(&self, name: &'n str) -> &'n str {
        path::below(self.base, name).filter(|rest| !rest.is_empty()).unwrap_or(name)
    }

    pub fn name(&self, name: &str) -> String {
        self.relative(name).replace(redact::steers_display, " ")
    }

    /// The line and column just after a finding's span.
    pub fn end(&self, finding: &Finding) -> (u32, u32) {
        let marked = self.report.files.get(&finding.file).map_or("", |file| file.at(finding.span));
        let end = Span::within(marked, marked.len()..marked.len());
        let column = if end.line == 1 { finding.span.column + end.column - 1 } else { end.column };
        (finding.span.line + end.line - 1, column)
    }
}
