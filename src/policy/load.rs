//! Loads a policy file with everything that it includes.

use std::fmt;
use std::io::{self, Read};

use super::builtin::{self, Builtin};
use super::cache;
use super::compiled_file::CompiledFile;
use super::format::compiled::ArchivedInclude;
use super::format::problem::{Code, Problem, Span, choose_from};
use super::include::{locate, unknown_labels};
use super::locations::MANAGED_FOLDER;
use super::pinned::Pinned;
pub use super::reader::{MAX_BYTES, Reader};
use super::source::{Included, Source};
use crate::path;
use crate::world::{self, World};

pub const MAX_RULES: usize = 10_000;
const MAX_FILES: usize = 1000;
const MAX_INCLUDE_DEPTH: usize = 64;

/// A problem, and the file that it is in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PolicyFault {
    pub file: String,
    pub problem: Problem,
}

impl fmt::Display for PolicyFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { span, cause, fix, .. } = &self.problem;
        match span.line {
            0 => write!(f, "{}: {cause}: {fix}", self.file),
            line => write!(f, "{}:{line}:{}: {cause}: {fix}", self.file, span.column),
        }
    }
}

/// The result of loading. With faults, `source` has whatever could still be compiled.
#[derive(Debug)]
pub struct Loaded {
    pub source: Option<Source>,
    pub faults: Vec<PolicyFault>,
    /// Every path that was read or looked for.
    pub paths: Vec<String>,
    /// The files that it needs from other repositories.
    pub pinned: Vec<Pinned>,
}

/// `name` is an absolute path or `builtin:NAME`.
pub fn load(name: &str, reader: Reader, world: &World) -> Loaded {
    let mut loader = Loader {
        reader,
        world,
        faults: Vec::new(),
        paths: Vec::new(),
        pinned: Vec::new(),
        open: Vec::new(),
        bytes: 0,
        rules: 0,
        files: 0,
    };
    let source = loader.source(name, None, (name, Span::default()));
    Loaded { source, faults: loader.faults, paths: loader.paths, pinned: loader.pinned }
}

struct Loader<'a> {
    reader: Reader,
    world: &'a World,
    faults: Vec<PolicyFault>,
    paths: Vec<String>,
    pinned: Vec<Pinned>,
    /// The files being loaded, outermost first.
    open: Vec<String>,
    bytes: usize,
    rules: usize,
    files: usize,
}

/// The file and place that ask for a policy.
type Site<'a> = (&'a str, Span);

impl Loader<'_> {
    fn fail<T>(
        &mut self,
        (file, span): Site<'_>,
        code: Code,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Option<T> {
        let fault =
            PolicyFault { file: file.to_owned(), problem: Problem::new(code, span, cause, fix) };
        if self.faults.last() != Some(&fault) {
            self.faults.push(fault);
        }
        None
    }

    /// `pinned` is what the file is a copy of.
    fn source(&mut self, name: &str, pinned: Option<&Pinned>, site: Site<'_>) -> Option<Source> {
        self.files += 1;
        if self.open.iter().any(|open| open == name) {
            return self.fail(
                site,
                Code::CircularInclude,
                "this include leads back to a file that includes it",
                "remove one of the includes",
            );
        }
        if self.files > MAX_FILES || self.open.len() > MAX_INCLUDE_DEPTH {
            return self.fail(
                site,
                Code::Limit,
                "there are over 1,000 includes, or they nest over 64 deep",
                "include each file once, and not through a link to its own folder",
            );
        }
        let compiled = match (name.strip_prefix(builtin::PREFIX), pinned) {
            (Some(pack), _) => CompiledFile::builtin(self.builtin(pack, site)?),
            (None, Some(pinned)) => self.copy(pinned, site)?,
            (None, None) => self.file(name, site)?,
        };
        let header = compiled.header();
        self.rules += if compiled.is_builtin() { 0 } else { compiled.numbers().len() };
        if self.rules > MAX_RULES {
            return self.fail(
                site,
                Code::Limit,
                "the policy has over 10,000 rules",
                "give one rule a list of patterns",
            );
        }
        self.open.push(name.to_owned());
        let includes: Vec<_> = header
            .includes
            .iter()
            .filter_map(|include| self.include(include, name, pinned))
            .collect();
        self.open.pop();
        let describes_programs =
            header.catalog.is_some() || includes.iter().any(|it| it.source.describes_programs);
        Some(Source { name: name.to_owned(), compiled, includes, describes_programs })
    }

    fn builtin(&mut self, name: &str, site: Site<'_>) -> Option<&'static Builtin> {
        builtin::find(name).or_else(|| {
            let known: Vec<_> = builtin::ALL.iter().map(|builtin| builtin.name).collect();
            self.fail(
                site,
                Code::MissingInclude,
                "there is no such built-in policy",
                choose_from(name, &known),
            )
        })
    }

    fn file(&mut self, path: &str, site: Site<'_>) -> Option<CompiledFile> {
        self.paths.push(path.to_owned());
        let is_managed = path::below(MANAGED_FOLDER, path).is_some();
        let entry = matches!(self.reader, Reader::Cached)
            .then(|| cache::Entry::of(path, is_managed, self.world))
            .flatten();
        if let Some(compiled) = entry.as_ref().and_then(|entry| self.cached(path, entry)) {
            return Some(compiled);
        }
        let read = self.reader.read(path, self.world);
        let (code, which) = if self.open.is_empty() {
            (Code::Unreadable, "policy")
        } else {
            (Code::MissingInclude, "included")
        };
        let bytes = match read {
            Ok(bytes) if self.bytes + bytes.len() <= MAX_BYTES => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let fix = if self.open.is_empty() {
                    "create it, or correct the path"
                } else {
                    "give a path from this file's folder, or `builtin:NAME`"
                };
                return self.fail(site, code, format!("the {which} file doesn't exist"), fix);
            }
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
                return self.fail(
                    site,
                    code,
                    format!("the {which} file can't be read ({error})"),
                    "make it a readable file, in a folder that can be read",
                );
            }
            _ => {
                return self.fail(
                    site,
                    Code::Limit,
                    "the policy is over 4 MiB with its includes",
                    "shorten it",
                );
            }
        };
        self.bytes += bytes.len();
        let (compiled, problems) = CompiledFile::compile(&world::decode(&bytes));
        if let Some(entry) = entry.filter(|_| problems.is_empty()) {
            // Without the cache the next call is slower, and no less right.
            let _ = entry.write(&compiled, &bytes);
        }
        self.faults.extend(
            problems.into_iter().map(|problem| PolicyFault { file: path.to_owned(), problem }),
        );
        Some(compiled)
    }

    fn copy(&mut self, pinned: &Pinned, site: Site<'_>) -> Option<CompiledFile> {
        let (copy, checksum_file) = (pinned.copy(), pinned.checksum_file());
        let fix = "run `demur update`, and commit what it writes";
        self.pinned.push(pinned.clone());
        self.paths.push(checksum_file.clone());
        let checksum = self.reader.read(&checksum_file, self.world);
        if checksum.is_err() || !self.reader.may_have(&copy, self.world) {
            return self.fail(site, Code::StaleCopy, "there is no copy of this pinned file", fix);
        }
        let faults = self.faults.len();
        let compiled = self.file(&copy, site)?;
        if checksum.ok()?.trim_ascii() != hex::encode(compiled.header().digest).as_bytes() {
            self.faults.truncate(faults);
            return self.fail(
                site,
                Code::StaleCopy,
                "the copy of this pinned file was edited",
                fix,
            );
        }
        Some(compiled)
    }

    fn cached(&mut self, path: &str, entry: &cache::Entry) -> Option<CompiledFile> {
        let (text, size) = self.world.open(path).ok()?;
        let total =
            Some(self.bytes + usize::try_from(size).ok()?).filter(|sum| *sum <= MAX_BYTES)?;
        let compiled = entry.read(text.take(size), self.world)?;
        self.bytes = total;
        Some(compiled)
    }

    /// `from` is the including file, and `within` what that is a copy of.
    fn include(
        &mut self,
        include: &ArchivedInclude,
        from: &str,
        within: Option<&Pinned>,
    ) -> Option<Included> {
        let site = (from, Span::from(&include.span));
        let Some((name, pinned)) = locate(include, from, within, self.world) else {
            let fix = "give the path of a file in that repository";
            return self.fail(site, Code::MissingInclude, "this path leaves the pinned files", fix);
        };
        let faults = self.faults.len();
        let source = self.source(&name, pinned.as_ref(), site)?;
        // A file that didn't load whole may lack ids that it has.
        if self.faults.len() == faults {
            let problems = unknown_labels(include, &source).into_iter();
            self.faults
                .extend(problems.map(|problem| PolicyFault { file: from.to_owned(), problem }));
        }
        let [disable, deny, ask] = [&include.disable, &include.deny, &include.ask]
            .map(|entries| entries.iter().map(|entry| entry.0.to_string()).collect());
        Some(Included {
            position: include.position.to_native() as usize,
            disable,
            deny,
            ask,
            trial: include.trial,
            source,
        })
    }
}
