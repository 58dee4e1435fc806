//! What is known about programs, compiled. It is read in place, with no parsing.

pub mod library;
mod selector;
pub mod target;

use rkyv::{Archive, Portable, Serialize};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::selector::{ArchivedMatching, ArchivedSelector, Matching, Selector};

#[derive(Debug, Default, Archive, Serialize)]
pub struct Catalog {
    pub programs: Vec<Program>,
    /// Each lower-case name with its place in `programs`, sorted by [`name_key`]. Coming second
    /// puts it beside the rest of what every look-up reads.
    pub names: Vec<(u64, u32)>,
    pub mcp: McpNames,
}

/// Comparing keys, and not names, keeps a look-up within one or two pages of memory.
pub fn name_key(name: &str) -> u64 {
    const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01b3;
    name.bytes().fold(FNV_OFFSET, |key, byte| {
        (key ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(FNV_PRIME)
    })
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
#[rkyv(serialize_bounds(__S: rkyv::ser::Writer + rkyv::ser::Allocator))]
#[rkyv(bytecheck(bounds(__C: rkyv::validation::ArchiveContext, __C::Error: rkyv::rancor::Source)))]
pub struct Program {
    pub names: Vec<String>,
    pub style: Style,
    pub abbreviations: bool,
    pub fold_case: bool,
    pub flags: Vec<Flag>,
    pub options_end: Option<u32>,
    pub leading: bool,
    pub is_partial: bool,
    pub grammar: Option<Grammar>,
    pub effects: Vec<Effect>,
    pub target: Vec<target::Lookup>,
    #[rkyv(omit_bounds)]
    pub commands: Vec<Program>,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub struct Flag {
    pub names: Vec<String>,
    pub takes: Takes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Archive, Serialize, Portable)]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Takes {
    Nothing,
    Value,
    AttachedValue,
    TwoValues,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    JsonSchema,
    Archive,
    Serialize,
    Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Style {
    /// `-rf` is `-r -f`.
    #[default]
    Bundled,
    /// `-force` is `--force`, as in Go programs.
    SingleDash,
    /// Like `bundled`, and the first argument is a bundle even without a dash.
    Tar,
    /// `-Recurse`, in any letter case and cut short, with `-Name:value`.
    Powershell,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Grammar {
    /// Starting points, then an expression with `-exec` and `-delete`.
    Find,
    /// A pattern and then folders, with `-x` for a command on each match.
    Fd,
    /// A command that gets its last arguments, or those that `-I` marks, from its input.
    Xargs,
    /// A shell command that gets arguments from its input or from after `:::`.
    Parallel,
    /// Subcommands may be git aliases.
    Git,
    /// A pattern that picks lines, with grep's flags.
    Grep,
    /// The same with ripgrep's flags, where hidden and ignored files are left out.
    Ripgrep,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    JsonSchema,
    Archive,
    Serialize,
    Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Language {
    #[default]
    Shell,
    Powershell,
    /// PowerShell as UTF-16 in Base64.
    EncodedPowershell,
    /// The arguments of Windows' cmd.exe.
    Cmd,
    Python,
    /// The name of a Python module, which is read if it is the project's own.
    PythonModule,
    Javascript,
    Ruby,
    Perl,
    Php,
    /// Code that demur doesn't read. It is still opaque when it can't be known.
    Other,
}

/// Whose files a task is looked up in.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    JsonSchema,
    Archive,
    Serialize,
    Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Runner {
    /// The scripts in package.json.
    #[default]
    Npm,
    /// The same, with the tasks that they depend on in turbo.json.
    Turbo,
    Make,
    Just,
    /// Taskfile.yml.
    Task,
    Mise,
    Poe,
}

/// What a program prints. By default it may print anything, its input included.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Output {
    /// The files that it reads, else its input, as cat does.
    Files,
    /// Its input, as tee does.
    Input,
    /// Something made from its arguments.
    Arguments,
    /// Nothing of its input or of what it reads, as with wc.
    Summary,
    /// One word that is no path and no flag, such as a date.
    Name,
    /// Shell code that only sets up the environment, as ssh-agent does.
    Settings,
    /// A new path in the temporary folder, as mktemp does.
    Temporary,
    /// The working folder.
    Folder,
    /// The root of the git repository.
    Repository,
    /// The current git branch.
    Branch,
    /// The folder that holds its operand.
    Parent,
    /// The last component of its operand.
    BaseName,
    /// Its operand as an absolute path.
    RealPath,
    /// Where the program that its operand names is installed.
    Program,
    /// Its operands that are not folders, or all of them with `-d`, as ls does.
    Listing,
    /// Its arguments, as echo does.
    Echo,
    /// Its arguments in a format, as printf does.
    Printf,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub struct Effect {
    pub verb: Verb,
    pub select: Vec<Selector>,
    pub within: Vec<Selector>,
    pub runner: Runner,
    pub packages: Vec<Selector>,
    pub keys: Vec<String>,
    pub after: Option<String>,
    pub before: Option<String>,
    pub matching: Option<Matching>,
    pub default: Option<String>,
    pub recursive: When,
    /// When a write takes the place of all that a file holds, unless it has a flag in `keeps`.
    pub replaces: When,
    pub keeps: Vec<String>,
    /// When it asks on standard input before it replaces a file.
    pub prompts: When,
    pub hosts: bool,
    pub existing: bool,
    pub only_if: Vec<String>,
    pub unless: Vec<String>,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub enum Verb {
    Read,
    Write,
    Delete,
    Transfer { kind: Transfer, to: Vec<Selector> },
    Mkdir,
    Patch,
    Fetch,
    Download { to: Vec<Selector> },
    Unpack { to: Vec<Selector> },
    Login,
    Exec { remote: bool },
    Code { language: Language, remote: bool },
    Script(Language),
    Feed,
    FeedFile,
    Task,
    Chdir,
    Unset,
    Switch,
    Push,
    Prints(Output),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Archive, Serialize, Portable)]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Transfer {
    Copy,
    Move,
    Link,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub enum When {
    Always,
    WithFlag(Vec<String>),
}

#[derive(Debug, Default, Archive, Serialize)]
pub struct McpNames {
    pub paths: Vec<String>,
    pub destinations: Vec<String>,
    pub urls: Vec<String>,
    pub content: Vec<String>,
    pub elsewhere: Vec<String>,
    pub writes: Vec<String>,
    pub deletes: Vec<String>,
    pub moves: Vec<String>,
    pub overwrites: Vec<String>,
    pub lists: Vec<String>,
    pub runs: Vec<String>,
}
