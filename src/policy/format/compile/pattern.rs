//! Checks and lowers each kind of pattern.

pub use super::mistake::Mistake;
use super::mistake::{MAX_PATTERN_BYTES, mistake};
use super::regex::lower as regex;
use crate::policy::format::compiled::{
    Anchor, CommandPattern, PathPattern, Segment, TextPattern, Token, UrlPattern,
};
use crate::policy::format::syntax::Pattern;
use crate::{brace, glob};

/// A path is matched with one bit for each segment.
const MAX_SEGMENTS: usize = 60;

pub const ANCHORS: [(&str, Anchor); 12] = [
    ("~", Anchor::Home),
    ("$HOME", Anchor::Home),
    (".", Anchor::PolicyFolder),
    ("$PROJECT", Anchor::Project),
    ("$GIT_DIR", Anchor::GitFolder),
    ("$TMPDIR", Anchor::Temp),
    ("$CLAUDE_CONFIG_DIR", Anchor::DefaultHostConfig),
    ("$HOST_CONFIG_DIR", Anchor::HostConfig),
    ("$DEMUR_POLICIES", Anchor::Policies),
    ("$DEMUR_STATE", Anchor::State),
    ("$DEMUR_CACHE", Anchor::Cache),
    ("$DEMUR_BINARY", Anchor::Binary),
];

pub fn text(pattern: &Pattern) -> Result<Vec<TextPattern>, Mistake> {
    match pattern {
        Pattern::Exact(name) => Ok(vec![TextPattern::Exact(name.clone())]),
        Pattern::Regex(source) => Ok(vec![regex(source)?]),
        Pattern::Plain(source) | Pattern::Glob(source) => globs(source),
    }
}

pub fn content(pattern: &Pattern) -> Result<Vec<TextPattern>, Mistake> {
    if let Pattern::Plain(part) = pattern {
        Ok(vec![TextPattern::Substring(part.clone())])
    } else {
        text(pattern)
    }
}

fn choices(source: &str) -> Result<Vec<String>, Mistake> {
    if source.len() > MAX_PATTERN_BYTES {
        return mistake("the pattern is longer than 4096 bytes", "split it into a list");
    }
    if source.matches('{').count() > source.matches('}').count() {
        return mistake("a `{` is never closed", "close it, or write `{exact: …}`");
    }
    brace::choices(source).or_else(|_| mistake("the braces stand for too many patterns", "use `*`"))
}

fn globs(source: &str) -> Result<Vec<TextPattern>, Mistake> {
    choices(source)?.iter().map(|choice| name_or_glob(choice)).collect()
}

fn name_or_glob(source: &str) -> Result<TextPattern, Mistake> {
    if !glob::has_wildcard(source) {
        return Ok(TextPattern::Exact(source.to_owned()));
    }
    match source.contains('[').then(|| glob::parse(source)) {
        Some(Err(error)) => {
            mistake(format!("bad glob: {}", error.kind()), "for a literal `[`, write `[[]`")
        }
        _ => Ok(TextPattern::Glob(source.to_owned())),
    }
}

pub fn command(pattern: &Pattern) -> Result<Vec<CommandPattern>, Mistake> {
    if let Pattern::Regex(source) = pattern {
        return Ok(vec![CommandPattern::Whole(regex(source)?)]);
    }
    let Some(words) = shlex::split(pattern.text()) else {
        return mistake("a quote in the command is never closed", "close it");
    };
    let Some((program, words)) = words.split_first() else {
        return mistake("the command is empty", "name a program, or write \"*\" for any");
    };
    let base_name = |name: &str| name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    if let Pattern::Exact(_) = pattern {
        let line = [base_name(program)].iter().chain(words).cloned().collect::<Vec<_>>().join(" ");
        return Ok(vec![CommandPattern::Whole(TextPattern::Exact(line))]);
    }
    if words.iter().any(|word| ["|", "||", "&&", ";", ">", ">>", "<"].contains(&word.as_str())) {
        let fix = "a pattern is one command: use `when: { from: … }` for a pipe, and `write` or `read` for a redirect";
        return mistake("a shell operator in a command pattern never matches", fix);
    }
    let program = if program == "[" {
        vec![TextPattern::Exact(program.clone())]
    } else {
        either(program, base_name)?
    };
    Ok(vec![CommandPattern::Words {
        program,
        tokens: words.iter().map(|word| token(word)).collect::<Result<_, _>>()?,
    }])
}

fn either(word: &str, tidy: impl Fn(&str) -> String) -> Result<Vec<TextPattern>, Mistake> {
    let mut texts = Vec::new();
    for alternative in word.split('|') {
        for choice in choices(alternative)? {
            texts.push(name_or_glob(&tidy(&choice))?);
        }
    }
    Ok(texts)
}

fn token(word: &str) -> Result<Token, Mistake> {
    if word == "**" {
        return Ok(Token::AnyWords);
    }
    if !word.starts_with('-') || word == "-" {
        return Ok(Token::Word(either(word, str::to_owned)?));
    }
    let (names, value) =
        word.split_once('=').map_or((word, None), |(names, value)| (names, Some(value)));
    if !names.split('|').all(|name| name.starts_with('-')) {
        return mistake("a flag and a plain word can't be alternatives", "write two patterns");
    }
    let value = value.map(|value| either(value, str::to_owned)).transpose()?.unwrap_or_default();
    Ok(Token::Flag { names: either(names, str::to_owned)?, value })
}

pub fn path(pattern: &Pattern) -> Result<Vec<PathPattern>, Mistake> {
    match pattern {
        Pattern::Regex(source) => Ok(vec![PathPattern::Whole(regex(source)?)]),
        Pattern::Exact(source) => with_drive(source).map(|it| segments(&it, true)).collect(),
        Pattern::Plain(source) | Pattern::Glob(source) => {
            let choices = choices(source)?;
            choices.iter().flat_map(|it| with_drive(it)).map(|it| segments(&it, false)).collect()
        }
    }
}

/// A path, and then `C:/data` if it is Git Bash's `/c/data`.
fn with_drive(source: &str) -> impl Iterator<Item = String> {
    let on_drive = match source.as_bytes() {
        [b'/', letter] | [b'/', letter, b'/', ..] if letter.is_ascii_alphabetic() => {
            Some(format!("{}:/{}", char::from(letter.to_ascii_uppercase()), &source[2..]))
        }
        _ => None,
    };
    [source.to_owned()].into_iter().chain(on_drive)
}

fn segments(source: &str, exact: bool) -> Result<PathPattern, Mistake> {
    let (first, rest) = source.split_once('/').unwrap_or((source, ""));
    let (anchor, rest) = match ANCHORS.iter().find(|(name, _)| *name == first) {
        _ if source.is_empty() => {
            return mistake(
                "the path is empty",
                "write `./` for the project, or \"**\" for any path",
            );
        }
        Some((_, anchor)) => (*anchor, rest),
        None if first.is_empty() || first.ends_with(':') => (Anchor::Root, source),
        None if first == "**" => (Anchor::Anywhere, rest),
        None if rest.is_empty() => (Anchor::Anywhere, source),
        None => (Anchor::PolicyFolder, source),
    };
    let segment = |name: &str| match name {
        ".." => mistake("`..` in a path pattern never matches", "start the path with `/` or `~/`"),
        _ if exact => Ok(Segment::Name(TextPattern::Exact(name.to_owned()))),
        "**" => Ok(Segment::AnyDepth),
        _ => name_or_glob(name).map(Segment::Name),
    };
    let segments: Vec<_> = rest
        .split('/')
        .filter(|name| !["", "."].contains(name))
        .map(segment)
        .collect::<Result<_, _>>()?;
    if segments.len() > MAX_SEGMENTS {
        return mistake("the path has more than 60 components", "use `**`");
    }
    Ok(PathPattern::Segments { anchor, segments, exact })
}

pub fn url(pattern: &Pattern) -> Result<Vec<UrlPattern>, Mistake> {
    match pattern {
        Pattern::Regex(source) => Ok(vec![UrlPattern::Whole(regex(source)?)]),
        Pattern::Exact(source) => Ok(vec![address(source, true)?]),
        Pattern::Plain(source) | Pattern::Glob(source) => {
            choices(source)?.iter().map(|choice| address(choice, false)).collect()
        }
    }
}

fn address(source: &str, exact: bool) -> Result<UrlPattern, Mistake> {
    const FIX: &str = "write a host such as `example.com` or \"*.example.com\", or a URL such as `https://example.com/api`";
    if source.starts_with("domain:") || source.starts_with("WebFetch(") {
        return mistake("this is the form of Claude Code's own rules", "write the host alone");
    }
    let has_scheme = source.contains("://");
    let (scheme, bare) = source.split_once("://").unwrap_or(("http", source));
    if !has_scheme && bare.trim_end_matches('/').contains('/') {
        return mistake("a URL prefix needs its scheme", FIX);
    }
    // Parsed as `http`, so that hosts are normalised alike whatever the scheme.
    let parsed = url::Url::parse(&format!("http://{bare}"))
        .or_else(|error| mistake(format!("bad host or URL: {error}"), FIX))?;
    let name = parsed.host_str().unwrap_or_default().trim_end_matches('.');
    let host = if exact || name.starts_with('[') {
        TextPattern::Exact(name.to_owned())
    } else {
        name_or_glob(name)?
    };
    let port = parsed.port().or(bare
        .split('/')
        .next()
        .is_some_and(|authority| authority.ends_with(":80"))
        .then_some(80));
    if !has_scheme {
        return Ok(UrlPattern::Host { name: host, port });
    }
    let path = if exact {
        TextPattern::Exact(parsed.path().to_owned())
    } else {
        TextPattern::Glob(parsed.path().trim_end_matches('/').to_owned())
    };
    Ok(UrlPattern::Prefix { scheme: scheme.to_ascii_lowercase(), host, port, path })
}
