//! The closed sets of words by which a policy speaks of actions.

use rkyv::{Archive, Portable, Serialize};
use schemars::JsonSchema;
use serde::Deserialize;

/// Why part of a command can't be known beforehand.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum OpaqueKind {
    /// Any of the kinds.
    #[serde(rename = "*")]
    Any,
    /// The shell can't parse it, or only zsh can.
    Syntax,
    /// The program's name is computed.
    Program,
    /// Code that is computed, downloaded or piped in.
    Code,
    /// A recursive delete of a computed path.
    Delete,
    /// A function that starts copies of itself, as a fork bomb does.
    Forks,
}

/// Where a command's output ends up.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Sink {
    /// The tool's result, which the agent sees.
    Screen,
    /// Another machine.
    Network,
    /// A file.
    File,
    /// A program that uses it without showing it, as one does to log in.
    Login,
    /// An interpreter.
    Code,
}

/// What an SQL statement does.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum SqlKind {
    /// `SELECT`, `SHOW`, `EXPLAIN` and the like.
    Read,
    /// `INSERT`, `MERGE`, `COPY` and the like.
    Insert,
    /// `UPDATE` of chosen rows.
    Update,
    /// `UPDATE` with no `WHERE`, or one that is always true.
    UpdateAll,
    /// `DELETE` of chosen rows.
    Delete,
    /// `DELETE` with no `WHERE`, or one that is always true.
    DeleteAll,
    Truncate,
    /// `DROP` of something that holds data: a database, schema, table, column or partition.
    Drop,
    /// Any other change to the schema.
    Schema,
    /// `GRANT`, `REVOKE` and changes to users and roles.
    Access,
    Other,
}
