//! What is known about a program, as it is written. docs/programs.md is the manual.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{Many, Spanned};
use crate::catalog::spec::{Grammar, Language, Output, Runner, Style};

/// How a program reads its arguments, and what it does with them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "a program's description, or `{}`")]
pub struct Program {
    /// How flags are spelled. Subcommands follow their program.
    pub style: Option<Spanned<Style>>,
    /// Whether a long flag may be cut short. Subcommands follow their program.
    pub abbreviations: bool,
    /// Whether operands mean the same in any letter case.
    pub fold_case: bool,
    /// Flags without a value. Each item is one flag's names, such as `-r -R --recursive`.
    pub flags: Many<Spanned<String>>,
    /// Flags that take a value.
    pub options: Many<Spanned<String>>,
    /// Flags that take a value only when it is attached, such as sed's `-i.bak`.
    pub attached: Many<Spanned<String>>,
    /// Flags that take two values, such as jq's `--arg`.
    pub pairs: Many<Spanned<String>>,
    /// After this many operands, the rest are operands even if they look like flags.
    pub options_end: Option<u32>,
    /// Whether these flags count only before a subcommand, as git's do.
    pub leading: bool,
    /// Whether it has more subcommands than rules name, so that its words are still judged.
    pub partial: bool,
    /// A command line that this form can't describe, and that demur reads itself.
    pub grammar: Option<Grammar>,
    /// What it does.
    pub does: Many<Spanned<Effect>>,
    /// Subcommands, in the same form. A key is one subcommand's names.
    pub commands: BTreeMap<Spanned<String>, Program>,
}

/// Which arguments: `all`, `2`, `2..`, `last`, `only`, `all-but-last`, `after--`, `before--`, `stdin`,
/// a flag's value such as `-o`, that and all later words such as `-x..`,
/// a variable such as `$PAGER`, or fixed text such as `=build`.
pub type Selector = Option<Spanned<Many<String>>>;

/// One thing that a program does: one verb, and keys that refine it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an effect, such as `{ read: all }`")]
pub struct Effect {
    /// Files whose content is shown, copied or sent.
    pub read: Selector,
    /// Files that are created or changed.
    pub write: Selector,
    /// Paths that are removed.
    pub delete: Selector,
    /// Paths that are copied to `to`.
    pub copy: Selector,
    /// Paths that are moved to `to`.
    #[serde(rename = "move")]
    pub move_: Selector,
    /// Paths that `to` becomes a link to.
    pub link: Selector,
    /// Folders that are created.
    pub mkdir: Selector,
    /// Unified diffs that are applied.
    pub patch: Selector,
    /// URLs or hosts that are contacted.
    pub fetch: Selector,
    /// URLs that are saved under their own names, in the folder `to` or the working folder.
    pub download: Selector,
    /// Archives whose files are put in the folder `to` or the working folder. Later operands pick among them.
    pub unpack: Selector,
    /// Arguments that prove who is calling, so that a secret in them is used and not sent.
    pub login: Selector,
    /// A command, as separate words.
    pub exec: Selector,
    /// Code in `language`. Several operands are joined with spaces.
    pub code: Selector,
    /// A file of code in `language`. Later operands are its arguments.
    pub script: Selector,
    /// Text that `content` and `sql` conditions see.
    pub feed: Selector,
    /// Files whose text `content` and `sql` conditions see.
    pub feed_file: Selector,
    /// Tasks of `runner`. Later operands are its arguments.
    pub task: Selector,
    /// The folder that the other effects happen in.
    pub chdir: Selector,
    /// Variables that the wrapped command doesn't inherit. `=*` is all of them.
    pub unset: Selector,
    /// The branch that is current afterwards.
    pub switch: Selector,
    /// Refspecs, whose destinations `branch` conditions see.
    pub push: Selector,
    /// What it prints. The first that applies counts.
    pub prints: Option<Output>,

    /// The destination of `copy`, `move`, `link`, `download` or `unpack`.
    pub to: Selector,
    /// The folder that this effect's paths are relative to, such as tar's `-C`.
    pub within: Selector,
    /// The language of `code` or `script`. The default is `shell`.
    pub language: Option<Language>,
    /// Whose files `task` is looked up in. The default is `npm`.
    pub runner: Option<Runner>,
    /// The workspace packages that `task` runs in. A flag without a value stands for all.
    pub packages: Selector,
    /// `true`, or the flags that make it reach everything beneath a folder.
    pub recursive: Option<When>,
    /// `true`, `false`, or the flags with which it replaces all that a file holds. The default is
    /// `true` for `copy`, `move`, `download`, `unpack`, and a `write` to an option's value.
    pub replaces: Option<When>,
    /// The flags with which it doesn't after all, such as `--append`.
    pub keeps: Many<String>,
    /// `true`, or the flags with which it asks first. It then replaces a file only if it has input
    /// to take an answer from, or a flag in `replaces`.
    pub prompts: Option<When>,
    /// Whether `exec` or `code` runs on another machine or in a container.
    pub remote: bool,
    /// Whether `host:path` is on another machine. With `fetch`, other operands are skipped.
    pub hosts: bool,
    /// Whether to skip paths that are not on disk.
    pub existing: bool,
    /// Use only `KEY=value` arguments whose key matches one of these globs, and take the value.
    pub key: Many<String>,
    /// Use only arguments that hold this text, and take what follows it.
    pub after: Option<String>,
    /// Take only what comes before this text, if it is there.
    pub before: Option<String>,
    /// A regex for each line of the arguments. Take the first group that each match fills.
    pub matching: Option<Spanned<String>>,
    /// The value when nothing is selected.
    pub default: Option<String>,
    /// Only with one of these flags.
    #[serde(rename = "if")]
    pub if_: Many<String>,
    /// Only with none of these flags.
    pub unless: Many<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct When(
    #[schemars(extend("type" = ["boolean", "string", "array"]), with = "serde_json::Value")]
    pub  Many<String>,
);

/// Where a program finds its target. `name` is the target, `also` gives other things that it is
/// known by, and any other key is a value for `{key}` in those.
pub type Lookups = BTreeMap<String, Many<Spanned<Source>>>;

/// One place where a program looks for a value. The first that has one counts.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "a source, such as `{ from: --context }`")]
pub struct Source {
    /// Flags, operands, variables or fixed text. The first that is there counts.
    pub from: Selector,
    /// The first words of an earlier command in the call, which `from` is then about.
    pub after: Many<String>,
    /// The same for a wrapper around the command.
    pub inside: Many<String>,
    /// Files. The first that has the value counts.
    pub file: Many<String>,
    /// The dotted path to the value in a JSON, TOML or YAML file.
    pub key: Option<String>,
    /// The variable in a file such as `.env`.
    pub variable: Option<String>,
    /// A file's name. The value is the path of the nearest, at or above the working folder.
    pub find: Option<String>,
    /// A regex. Take the first group that it fills.
    pub matching: Option<Spanned<String>>,
}

/// Lower-case words in the names of MCP tools and their arguments.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct McpNames {
    /// Last words of arguments that hold paths.
    pub paths: Many<String>,
    /// Words of arguments that hold where something is put.
    pub destinations: Many<String>,
    /// Last words of arguments that hold URLs.
    pub urls: Many<String>,
    /// Last words of arguments that hold text for a file or a database.
    pub content: Many<String>,
    /// Arguments, in full, which show that paths are not on this machine.
    pub elsewhere: Many<String>,
    /// Words of tools that change their paths.
    pub writes: Many<String>,
    /// Words of tools that remove their paths.
    pub deletes: Many<String>,
    /// Words of tools that move a path to a destination.
    pub moves: Many<String>,
    /// Words of tools that replace all that a file holds.
    pub overwrites: Many<String>,
    /// Words of tools that look at names and not at content.
    pub lists: Many<String>,
    /// Words of tools whose `command` argument is shell code.
    pub runs: Many<String>,
}
