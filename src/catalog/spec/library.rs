//! What is known about other languages' libraries, compiled from `policies/languages/`.

#![allow(dead_code, reason = "only the build script makes these; the library reads them archived")]

use rkyv::{Archive, Portable, Serialize};
use serde::Deserialize;

#[derive(Debug, Default, Archive, Serialize)]
pub struct Library {
    /// Sorted by key.
    pub entries: Vec<Entry>,
}

#[derive(Debug, Archive, Serialize)]
pub struct Entry {
    pub key: u64,
    pub meaning: Meaning,
}

#[derive(Debug, Archive, Serialize)]
pub enum Meaning {
    /// Another name. For PowerShell it may have arguments, in which `$1` is the caller's first.
    Same(String),
    /// A function that is called by naming it.
    Property(Function),
    Function(Function),
}

#[derive(Debug, Archive, Serialize)]
pub struct Function {
    pub role: Role,
    /// The arguments that the role takes, by keyword and in order. `self` is the receiver,
    /// `method` the function's name, and `_` skips a place.
    /// With none, the role takes the call's arguments as they are.
    pub parameters: Vec<String>,
    /// The class of its result, under which methods are looked up.
    pub class: Option<String>,
    /// The words of the command that it stands for, if its role is `Command`.
    pub command: Vec<String>,
}

/// What a function does. Its arguments are in brackets.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Archive, Serialize, Portable,
)]
#[serde(rename_all = "kebab-case")]
#[rkyv(as = Self)]
#[repr(u8)]
pub enum Role {
    /// Runs (shell code, or a program and its arguments), which prints.
    Run,
    /// Like `run`, and gives back what is printed.
    Capture,
    /// Runs (a program, all of its words with its own name first).
    Exec,
    /// Does what a command would, in which `$1` and `$2` stand for the arguments.
    #[serde(skip)]
    Command,
    /// Sends its first argument to a database, if that is SQL which changes something. For a
    /// receiver of unknown class, such as a connection from the project's own module.
    Sql,
    /// Runs (code) in the same language.
    Evaluate,
    /// Opens (path, mode). With a class, the result stands for the path and not the content.
    Open,
    /// Gives the text of (path).
    Read,
    /// Puts in (path) the (text).
    Write,
    /// Adds to (path) the (text).
    Append,
    /// Creates or changes (path).
    Change,
    /// Removes (paths), with what is beneath them if the `recursive` option is set.
    Delete,
    /// Removes (paths) and what is beneath them.
    DeleteTree,
    /// Copies (path) to (path).
    Copy,
    /// Moves (path) to (path).
    Move,
    /// Links to (path) from (path).
    Link,
    /// Contacts (URL), and sends it the other arguments.
    Fetch,
    /// Contacts with (method) the (URL), and sends it the other arguments.
    Request,
    /// Gives a client whose requests go to (address), or to that in an option such as `base_url`.
    Client,
    /// Saves (URL) as (path).
    Download,
    /// Opens a socket to (host, port).
    Connect,
    /// Shows its arguments.
    Print,
    /// Ends the process, and shows its arguments.
    Exit,
    /// Starts a copy of the process.
    Fork,
    /// Makes (folder) the working folder.
    Chdir,
    /// Like `chdir`, and remembers where it was.
    PushFolder,
    PopFolder,
    /// Gives the module (name).
    Import,
    /// Gives the member of (object) called (name).
    Member,
    /// Gives (value) unchanged, as far as a path or a command goes.
    Keep,
    /// Gives data that can't be read in the code.
    Decode,
    /// Gives a number or a plain name.
    Name,
    /// Gives the program that is running the code.
    Interpreter,
    /// Gives its arguments joined as a path, starting again at an absolute one.
    Resolve,
    /// Gives its arguments joined as a path.
    JoinPath,
    /// Gives (list) joined by (separator).
    Join,
    /// Gives (text) split at (separator).
    Split,
    /// Gives (text) with (old) replaced by (new).
    Replace,
    /// Gives (template) with the other arguments filled in.
    Format,
    /// Gives (text) without blanks, or (letters), at its ends.
    Trim,
    /// Gives (text) in lower case.
    Lower,
    /// Gives (text) quoted for a shell.
    Quote,
    /// Gives (data) as JSON.
    Json,
    /// Gives the part of (text or list) from (place) up to (place).
    Slice,
    /// Adds the other arguments to the end of (list).
    Push,
    /// Adds them to its start.
    Prepend,
    /// Adds to (list) the items of another.
    Extend,
    /// Adds to (list) an item at a place.
    Insert,
    /// Takes the last item, or that at a place, out of (list).
    Pop,
    /// Takes the first item out of (list).
    Shift,
    /// Turns (list) round.
    Reverse,
    /// Changes (list) in any other way.
    Disturb,
    /// Gives a list of what a loop over (value) gets.
    Items,
    /// The same for (value) that is a map. The keys of what was read as text are only names.
    Keys,
    /// The same, in some other order.
    Reorder,
    /// Gives the items of (list), and then the other arguments or their items.
    Concat,
    /// Gives one of the items of (list).
    Pick,
    /// Gives the items of its arguments side by side.
    Zip,
    /// Gives the numbers below (number).
    Range,
    /// Gives whether (list) holds (value).
    Contains,
    /// Gives what (map) has for (key), else (default).
    Get,
    /// Puts in (map) the fields of the other arguments.
    Merge,
    /// Gives a new map with the fields of its arguments.
    NewMap,
    /// Gives the values of (map).
    Values,
    /// Gives the keys and values of (map or list) in pairs.
    Pairs,
    /// Gives (path) with `~` and variables expanded.
    Expand,
    /// Gives the folder that holds (path).
    Parent,
    /// Gives each folder above (path).
    Parents,
    /// Gives the last component of (path).
    FileName,
    /// Gives (path), or else the file that the code is in, as a `file:` URL.
    FileUrl,
    /// Gives the path in (URL).
    FilePath,
    /// Gives (URL) as seen from (base).
    Url,
    /// Gives the paths in (folder) that match (pattern).
    List,
    /// Like `list`, at any depth.
    ListDeep,
    /// Gives each folder beneath (folder), with the names of its folders and files.
    Walk,
    /// Gives the paths that match (pattern).
    Glob,
    Home,
    /// Gives the path of the file that the code is in.
    Script,
    /// Gives the folder that holds that file.
    ScriptFolder,
    /// Gives the working folder.
    Folder,
    /// Gives the folder for temporary files.
    TempFolder,
    /// Gives a new temporary path.
    Temporary,
    /// Gives the variable (name), else (default).
    Variable,
    /// Gives the words on the command line.
    Arguments,
    /// Gives standard input.
    Input,
    /// Gives the module that was run.
    Main,
    /// Gives whether the code is in that module.
    IsMain,
    /// Gives the list of folders that modules are looked for in.
    SearchPath,
    /// Describes an option of the command line, as Python's `argparse` does.
    Option,
    /// Gives the values of the options that have been described.
    Options,
    /// Begins to describe the subcommand (name).
    Subcommand,
    /// Calls the functions that it is given if the command line names that subcommand.
    Dispatch,
    /// Keeps the functions that it is given for a server's requests or for a test runner.
    Listen,
    /// Calls (function) with the other arguments, now or later.
    Apply,
    /// Gives (function) with the other arguments filled in.
    Partial,
    /// Calls the functions that it is given with the value of (promise).
    Then,
    /// Runs a function or a block for each item of a list or of its input, and gives the results.
    Each,
    /// The same, and gives some of the items.
    Filter,
    /// A cmdlet that makes an object of (class) from (arguments).
    New,
    /// A cmdlet that makes (name) another name for (command).
    Alias,
}
