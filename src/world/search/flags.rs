//! What the flags of grep and ripgrep say about the files and lines that they show.

use super::{Ignoring, Search, Syntax};
use crate::path;
use crate::world::World;

const MAX_LIST_BYTES: usize = 1 << 20;

/// One flag, in the order of the command line.
pub struct Flag<'a> {
    /// As it was typed, then its other names.
    pub names: Vec<&'a str>,
    pub value: &'a str,
}

impl Search {
    /// `program` is grep or one of its kin.
    pub fn grep(program: &str) -> Self {
        let mut search = Self::default();
        search.lines.syntax = match program {
            "fgrep" => Syntax::Literal,
            "egrep" | "zegrep" | "ugrep" | "pcregrep" | "pcre2grep" => Syntax::Extended,
            _ => Syntax::Basic,
        };
        search
    }

    /// `program` is ripgrep or one of its kin, and `config` the text of its file of flags.
    pub fn ripgrep(program: &str, config: &str) -> Self {
        let mut search = Self::default();
        if program != "ack" {
            (search.files.skips_hidden, search.files.ignoring) = (true, Ignoring::all());
        }
        search.lines.is_smart_case = program == "ag";
        for line in config.lines().map(str::trim).filter(|line| line.starts_with('-')) {
            let (name, value) = line.split_once('=').unwrap_or((line, ""));
            match name.strip_prefix('-').filter(|letters| letters.bytes().all(|it| it == b'u')) {
                Some(letters) => letters.chars().for_each(|_| search.unrestrict()),
                None => drop(search.take_ripgrep(name, value) || search.take_common(name, value)),
            }
        }
        search
    }

    pub fn take_grep_flag(&mut self, flag: &Flag<'_>, cwd: &str, world: &World) {
        let (files, value) = (&mut self.files, flag.value.to_owned());
        // The description has these for other names of -r.
        files.follows_links |= flag.names[0] == "-R" || flag.names[0].starts_with("--der");
        for name in &flag.names {
            match *name {
                "--include" | "--exclude" => {
                    files.names.push((value.clone(), *name == "--include"))
                }
                "--exclude-dir" => files.skipped_folders.push(value.clone()),
                "-E" | "-P" => self.lines.syntax = Syntax::Extended,
                "-z" => self.lines.is_multiline = true,
                _ => continue,
            }
            return;
        }
        self.take_shared_flag(flag, cwd, world);
    }

    pub fn take_ripgrep_flag(&mut self, flag: &Flag<'_>, cwd: &str, world: &World) {
        if !flag.names.iter().any(|name| self.take_ripgrep(name, flag.value)) {
            self.take_shared_flag(flag, cwd, world);
        }
    }

    fn take_shared_flag(&mut self, flag: &Flag<'_>, cwd: &str, world: &World) {
        if flag.names.contains(&"-f") {
            let patterns = world.read_text(&path::join(cwd, flag.value), MAX_LIST_BYTES);
            self.lines.patterns.extend(patterns.unwrap_or_default().lines().map(str::to_owned));
        }
        flag.names.iter().any(|name| self.take_common(name, flag.value));
    }

    /// Whether it knows the flag.
    fn take_common(&mut self, name: &str, value: &str) -> bool {
        let lines = &mut self.lines;
        match name {
            "-e" => lines.patterns.push(value.to_owned()),
            "-F" => lines.syntax = Syntax::Literal,
            "-i" | "--ignore-case" => (lines.ignores_case, lines.is_smart_case) = (true, false),
            "-w" => lines.whole_words = true,
            "-x" => lines.whole_lines = true,
            "-v" => lines.inverts = true,
            "-o" => lines.only_matches = true,
            "-A" | "-B" | "-C" | "--context" => lines.has_context = true,
            _ => return false,
        }
        true
    }

    fn take_ripgrep(&mut self, name: &str, value: &str) -> bool {
        let (files, lines) = (&mut self.files, &mut self.lines);
        match name {
            "-u" | "--unrestricted" => self.unrestrict(),
            "-." | "--hidden" => files.skips_hidden = false,
            "--no-hidden" => files.skips_hidden = true,
            "--follow" => files.follows_links = true,
            "--max-depth" => files.max_depth = value.parse().ok(),
            "--no-ignore" => files.ignoring = Ignoring::default(),
            "--no-ignore-dot" => files.ignoring.dot = false,
            "--no-ignore-vcs" | "--skip-vcs-ignores" => files.ignoring.git = false,
            "--no-ignore-exclude" => files.ignoring.git_exclude = false,
            "--no-ignore-global" => files.ignoring.git_global = false,
            "--no-ignore-parent" => files.ignoring.parents = false,
            "--ignore-file" => files.ignoring.files.push(value.to_owned()),
            "--glob" | "--iglob" => files.globs.push((value.to_owned(), name == "--iglob")),
            "--glob-case-insensitive" => files.globs_ignore_case = true,
            "--type" | "--type-not" => files.types.push((value.to_owned(), name == "--type")),
            "--type-add" => files.new_types.push(value.to_owned()),
            "-S" | "--smart-case" => lines.is_smart_case = true,
            "--case-sensitive" => (lines.ignores_case, lines.is_smart_case) = (false, false),
            "--multiline" => lines.is_multiline = true,
            "--passthru" => lines.shows_all = true,
            _ => return false,
        }
        true
    }

    /// The first `-u` drops the ignore files, and the second takes hidden files in.
    fn unrestrict(&mut self) {
        self.files.skips_hidden &= !self.is_unrestricted;
        self.files.ignoring = Ignoring::default();
        self.is_unrestricted = true;
    }
}
