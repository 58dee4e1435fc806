//! Finds the code behind a file's name or a stream.

use std::io::Read;

use crate::catalog::kind::{OpaqueKind, Sink};
use crate::catalog::spec::{ArchivedVerb, Language};
use crate::trace::{
    Data, FileTooLarge, Frame, Gap, Limited, Origin, Source, Stream, Trace, Tracing, Version,
    is_standard_input, program_name,
};
use crate::value::{Kind, Text, TextBuf};
use crate::words;
use crate::world::{self, Entry};

const HEAD_BYTES: u64 = 256;

/// Code, and where it was read from.
pub struct Code {
    pub text: TextBuf,
    pub source: Source,
}

pub struct Script {
    /// The file's real path.
    name: TextBuf,
    frame: Frame,
    pub code: Code,
    pub language: Language,
}

impl Script {
    /// Walks it, unless it is already being walked.
    pub fn walk<'a, W: Tracing<'a>, T>(
        &self,
        walker: &mut W,
        origin: &Origin<'a>,
        walk: impl FnOnce(&mut W) -> Limited<T>,
    ) -> Limited<Option<T>> {
        if self.code.source.is_file() {
            return walker.within_file(self.frame.clone(), &self.name, origin, walk);
        }
        // The call may have written it again since it started.
        match walker.trace().frames().iter().filter(|frame| **frame == self.frame).count() {
            0 | 1 => walker.within(self.frame.clone(), walk).map(Some),
            _ => Ok(None),
        }
    }
}

/// What can be read of some code. The rest is opaque.
pub fn known_code<'a>(
    trace: &mut Trace<'a>,
    code: &Stream,
    language: Language,
    origin: &Origin<'a>,
) -> Limited<Vec<Code>> {
    trace.spend(code.weight())?;
    if let Some(node) = origin.node {
        trace.flows_mut().absorb(node, code);
        trace.flows_mut().deliver(code, Sink::Code);
    }
    if !code.text.is_anything() {
        return Ok(vec![Code { text: code.text.clone(), source: origin.place.source.clone() }]);
    }
    let (nodes, mut found) = (code.text.sources(trace.unknowns()), Vec::new());
    for node in &nodes {
        let Some(file) = trace.flows().file(*node).map(Text::to_owned) else { continue };
        let Ok(Some(text)) = trace.files().text_on_disk(&file) else { continue };
        trace.spend(text.len())?;
        found.push(Code { text, source: Source::file(file) });
    }
    let is_all_files =
        code.text.unknowns().filter(|unknown| unknown.kind != Kind::Break).count() == found.len();
    if !is_all_files || found.len() != nodes.len() {
        trace.opaque(OpaqueKind::Code, &code.text, origin)?;
    }
    found.retain(|_| language != Language::Other);
    Ok(found)
}

/// The code that a file may hold when it runs. Without a language, its first line says.
pub fn scripts<'a>(
    trace: &mut Trace<'a>,
    file: &Text,
    language: Option<Language>,
    origin: &Origin<'a>,
    stdin: Option<&Stream>,
) -> Limited<Vec<Script>> {
    let name = trace.files().real_path(file, &origin.place);
    let (frame, versions) = match is_standard_input(file) {
        true => {
            (Frame::Input(trace.depth()), stdin.cloned().map(Version::of).into_iter().collect())
        }
        false => (Frame::Script(name.clone()), versions(trace, file, &name, origin)),
    };
    let mut scripts = Vec::new();
    for Version { base, added } in versions {
        let mut pieces = known_code(trace, &added, language.unwrap_or_default(), origin)?;
        if let Some(base) = base {
            pieces.extend(on_disk(trace, base, language, origin)?);
        }
        for code in pieces.into_iter().filter(|code| !code.text.is_empty()) {
            let language = language.unwrap_or_else(|| language_of(trace, &code.text));
            scripts.push(Script { name: name.clone(), frame: frame.clone(), code, language });
        }
    }
    Ok(scripts)
}

fn versions(trace: &Trace<'_>, file: &Text, real_path: &Text, origin: &Origin<'_>) -> Vec<Version> {
    let files = trace.files();
    match files.versions(real_path) {
        _ if origin.place.is_remote => Vec::new(),
        [] if let Some(node) = files.filler(real_path)
            && files.entry(real_path, &origin.place) == Entry::Missing =>
        {
            let unknowns = trace.unknowns();
            vec![Version::of(Stream::of(unknowns.output_of(Kind::Any, node, &unknowns.show(file))))]
        }
        [] => vec![Version::on_disk(real_path.to_owned())],
        versions => versions.to_vec(),
    }
}

/// The text of a script, if it is in a language whose files are read.
fn on_disk<'a>(
    trace: &mut Trace<'a>,
    path: TextBuf,
    language: Option<Language>,
    origin: &Origin<'a>,
) -> Limited<Option<Code>> {
    let Some(head) = head(trace, &path).filter(|head| !head.contains('\0')) else {
        return Ok(None);
    };
    let found = language.unwrap_or_else(|| language_of(trace, &head));
    let why = match found {
        Language::Shell | Language::Powershell => match trace.files().text_on_disk(&path) {
            Ok(text) => return read(trace, text, path),
            Err(FileTooLarge) => {
                return trace.opaque(OpaqueKind::Code, &path, origin).map(|()| None);
            }
        },
        Language::Python | Language::Javascript
            if is_installed(&path, language.is_none(), trace, origin) =>
        {
            "it is installed"
        }
        Language::Python | Language::Javascript => match trace.files().text_on_disk(&path) {
            Ok(text) => return read(trace, text, path),
            // So large a file is a bundle of libraries.
            Err(FileTooLarge) => "it is larger than 1 MiB",
        },
        _ => "files in its language are not read",
    };
    trace.note(Gap::Unread { what: path, why });
    Ok(None)
}

fn read(trace: &mut Trace<'_>, text: Option<TextBuf>, path: TextBuf) -> Limited<Option<Code>> {
    trace.spend(text.as_deref().map_or(0, Text::len))?;
    Ok(text.map(|text| Code { text, source: Source::file(path) }))
}

/// Whether a file is a package's. So is one that is run by its own name from a `bin` outside the project.
fn is_installed(path: &Text, is_run_by_name: bool, trace: &Trace<'_>, origin: &Origin<'_>) -> bool {
    let project = trace.world().project_root(origin.place.cwd.marked());
    let below_project = crate::path::below(&project, path.marked());
    let mut folders = below_project.unwrap_or(path.marked()).split('/');
    let is_tool = is_run_by_name
        && below_project.is_none()
        && path.parent().is_some_and(|it| it.ends_with("bin"));
    is_tool || folders.any(|name| words::listed(words::code::INSTALLED_FOLDERS, name))
}

/// Enough of a file to tell what it is, so that a large program isn't read whole.
fn head(trace: &Trace<'_>, path: &Text) -> Option<TextBuf> {
    let (file, _) = trace.world().open(&path.known()?).ok()?;
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    Some(world::decode(&head).into_owned().into())
}

/// The language of the interpreter that a `#!` line names. Without one, a shell runs the file.
fn language_of(trace: &Trace<'_>, code: &Text) -> Language {
    let Some(line) = code.before('\n').strip_prefix("#!") else { return Language::Shell };
    let specs = line
        .split_whitespace()
        .filter_map(|word| trace.catalogs().find(program_name(word).marked()));
    let mut verbs = specs.flat_map(|spec| spec.effects.iter().map(|effect| &effect.verb));
    let language = verbs.find_map(|verb| {
        if let ArchivedVerb::Script(language) = verb { Some(*language) } else { None }
    });
    language.unwrap_or(Language::Other)
}
