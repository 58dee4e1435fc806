//! One line of a file of records.

use jiff::Timestamp;
use serde_json::value::RawValue;

use crate::record::{self, Note};

/// A record whose input, if it was shipped with one, is left unparsed.
pub type Record<'a> = record::Record<'a, Option<&'a RawValue>>;

pub enum Line<'a> {
    Call(Box<Record<'a>>),
    Note(Box<Note<'a>>),
}

/// What ties a call to the note that it ran.
#[derive(PartialEq, Eq, Hash)]
pub struct CallId(Option<String>, String);

impl CallId {
    fn of(session: Option<&str>, tool_use: Option<&str>) -> Option<Self> {
        Some(Self(session.map(str::to_owned), tool_use?.to_owned()))
    }
}

impl Line<'_> {
    pub fn time(&self) -> Timestamp {
        match self {
            Self::Call(record) => record.time,
            Self::Note(note) => note.time,
        }
    }

    /// The call, if it was asked about.
    pub fn asked(&self) -> Option<CallId> {
        let Self::Call(record) = self else { return None };
        (record.answer == "ask").then_some(())?;
        CallId::of(record.session_id.as_deref(), record.tool_use_id.as_deref())
    }

    /// The call that it says has run.
    pub fn ran(&self) -> Option<CallId> {
        let Self::Note(note) = self else { return None };
        CallId::of(note.session_id.as_deref(), note.tool_use_id.as_deref()).filter(|_| note.ran)
    }
}
