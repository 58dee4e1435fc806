//! Checks and lowers what a policy says about programs.

use super::regex;
use crate::catalog::spec::target::{Lookup, Source};
use crate::catalog::spec::{
    Catalog, Effect, Flag, Matching, McpNames, Program, Selector, Style, Takes, Transfer, Verb,
    When, name_key,
};
use crate::policy::format::problem::{Code, Problem, Span};
use crate::policy::format::syntax::{self, Many, Policy, Spanned};

pub fn catalog(policies: &[&Policy], problems: &mut Vec<Problem>) -> Catalog {
    let mut catalog = Catalog::default();
    for (names, written) in policies.iter().flat_map(|policy| &policy.programs) {
        for key in names.split_whitespace().map(name_key) {
            match catalog.names.binary_search_by_key(&key, |(key, _)| *key) {
                Ok(_) => problems.push(Problem::new(
                    Code::RepeatedKey,
                    names.span,
                    "this program is described twice",
                    "keep one",
                )),
                Err(place) => catalog.names.insert(place, (key, catalog.programs.len() as u32)),
            }
        }
        catalog.programs.push(program(names, written, (Style::default(), false), problems));
    }
    for (names, written) in policies.iter().flat_map(|policy| &policy.targets) {
        for name in names.split_whitespace() {
            let at = place_of(name, &mut catalog, problems);
            catalog.programs[at].target = lookups(written, problems);
        }
    }
    let words = |field: fn(&syntax::McpNames) -> &Many<String>| {
        policies
            .iter()
            .filter_map(|policy| policy.mcp.as_ref())
            .flat_map(|mcp| field(mcp).to_vec())
            .collect()
    };
    catalog.mcp = McpNames {
        paths: words(|mcp| &mcp.paths),
        destinations: words(|mcp| &mcp.destinations),
        urls: words(|mcp| &mcp.urls),
        content: words(|mcp| &mcp.content),
        elsewhere: words(|mcp| &mcp.elsewhere),
        writes: words(|mcp| &mcp.writes),
        deletes: words(|mcp| &mcp.deletes),
        moves: words(|mcp| &mcp.moves),
        overwrites: words(|mcp| &mcp.overwrites),
        lists: words(|mcp| &mcp.lists),
        runs: words(|mcp| &mcp.runs),
    };
    catalog
}

/// Where a program is described. One that isn't gets a description that says nothing.
fn place_of(name: &str, catalog: &mut Catalog, problems: &mut Vec<Problem>) -> usize {
    let found = catalog.names.binary_search_by_key(&name_key(name), |(key, _)| *key);
    let place = found.unwrap_or_else(|place| {
        let bare = syntax::Program { partial: true, ..syntax::Program::default() };
        catalog.names.insert(place, (name_key(name), catalog.programs.len() as u32));
        catalog.programs.push(program(name, &bare, (Style::default(), false), problems));
        place
    });
    catalog.names[place].1 as usize
}

fn lookups(written: &syntax::Lookups, problems: &mut Vec<Problem>) -> Vec<Lookup> {
    let lookup = |(name, sources): (&String, &Many<Spanned<syntax::Source>>)| {
        let sources = sources.iter().map(source);
        let sources =
            sources.filter_map(|source| source.map_err(|problem| problems.push(problem)).ok());
        Lookup { name: name.clone(), sources: sources.collect() }
    };
    written.iter().map(lookup).collect()
}

fn source(written: &Spanned<syntax::Source>) -> Result<Source, Problem> {
    if written.from.is_none() && written.file.is_empty() && written.find.is_none() {
        let fix = "give it `from`, `file` or `find`";
        return Err(Problem::new(Code::BadValue, written.span, "this source gives no value", fix));
    }
    Ok(Source {
        from: selectors(&written.from)?,
        after: written.after.to_vec(),
        inside: written.inside.to_vec(),
        files: written.file.to_vec(),
        keys: written.key.iter().flat_map(|key| key.split('.')).map(str::to_owned).collect(),
        variable: written.variable.clone(),
        find: written.find.clone(),
        matching: written.matching.as_ref().map(matching).transpose()?,
    })
}

fn split(names: &str) -> Vec<String> {
    names.split_whitespace().map(str::to_owned).collect()
}

fn program(
    names: &str,
    written: &syntax::Program,
    inherited: (Style, bool),
    problems: &mut Vec<Problem>,
) -> Program {
    let style = written.style.as_ref().map_or(inherited.0, |style| style.value);
    let abbreviations = written.abbreviations || inherited.1 || style == Style::Powershell;
    let groups = [
        (&written.flags, Takes::Nothing),
        (&written.options, Takes::Value),
        (&written.attached, Takes::AttachedValue),
        (&written.pairs, Takes::TwoValues),
    ];
    let mut flags = Vec::new();
    for (group, takes) in groups {
        for names in group.iter() {
            if !names.split_whitespace().all(|name| name.starts_with(['-', '+'])) {
                problems.push(Problem::new(
                    Code::BadValue,
                    names.span,
                    "not a flag",
                    "write a flag's names, such as `-o --output`",
                ));
            }
            flags.push(Flag { names: split(names), takes });
        }
    }
    let effects = written
        .does
        .iter()
        .map(effect)
        .filter_map(|effect| effect.map_err(|problem| problems.push(problem)).ok());
    Program {
        names: split(names),
        style,
        abbreviations,
        fold_case: written.fold_case,
        flags,
        options_end: written.options_end,
        leading: written.leading,
        is_partial: written.partial,
        grammar: written.grammar,
        effects: effects.collect(),
        target: Vec::new(),
        commands: written
            .commands
            .iter()
            .map(|(names, command)| program(names, command, (style, abbreviations), problems))
            .collect(),
    }
}

fn effect(written: &Spanned<syntax::Effect>) -> Result<Effect, Problem> {
    let (language, remote) = (written.language.unwrap_or_default(), written.remote);
    let transfer = |kind| Ok::<_, Problem>(Verb::Transfer { kind, to: selectors(&written.to)? });
    let verbs = [
        (&written.read, Verb::Read),
        (&written.write, Verb::Write),
        (&written.delete, Verb::Delete),
        (&written.copy, transfer(Transfer::Copy)?),
        (&written.move_, transfer(Transfer::Move)?),
        (&written.link, transfer(Transfer::Link)?),
        (&written.mkdir, Verb::Mkdir),
        (&written.patch, Verb::Patch),
        (&written.fetch, Verb::Fetch),
        (&written.download, Verb::Download { to: selectors(&written.to)? }),
        (&written.unpack, Verb::Unpack { to: selectors(&written.to)? }),
        (&written.login, Verb::Login),
        (&written.exec, Verb::Exec { remote }),
        (&written.code, Verb::Code { language, remote }),
        (&written.script, Verb::Script(language)),
        (&written.feed, Verb::Feed),
        (&written.feed_file, Verb::FeedFile),
        (&written.task, Verb::Task),
        (&written.chdir, Verb::Chdir),
        (&written.unset, Verb::Unset),
        (&written.switch, Verb::Switch),
        (&written.push, Verb::Push),
    ];
    let prints = written.prints.map(|output| (&None, Verb::Prints(output)));
    let mut given = verbs.into_iter().filter(|(select, _)| select.is_some()).chain(prints);
    let (Some((select, verb)), None) = (given.next(), given.next()) else {
        let fix =
            "give each item one of `read`, `write`, `delete`, `fetch`, `exec` and the other verbs";
        return Err(Problem::new(
            Code::BadValue,
            written.span,
            "an effect has exactly one verb",
            fix,
        ));
    };
    let select = selectors(select)?;
    let usually_replaces = match verb {
        Verb::Write => select.iter().all(|selector| matches!(selector, Selector::Flag(_))),
        Verb::Transfer { kind, .. } => kind != Transfer::Link,
        _ => matches!(verb, Verb::Download { .. } | Verb::Unpack { .. }),
    };
    Ok(Effect {
        verb,
        select,
        within: selectors(&written.within)?,
        runner: written.runner.unwrap_or_default(),
        packages: selectors(&written.packages)?,
        keys: written.key.iter().map(|key| key.to_ascii_lowercase()).collect(),
        after: written.after.clone(),
        before: written.before.clone(),
        matching: written.matching.as_ref().map(matching).transpose()?,
        default: written.default.clone(),
        recursive: when(written.recursive.as_ref().map(|it| &*it.0), false),
        replaces: when(written.replaces.as_ref().map(|it| &*it.0), usually_replaces),
        keeps: written.keeps.to_vec(),
        prompts: when(written.prompts.as_ref().map(|it| &*it.0), false),
        hosts: written.hosts,
        existing: written.existing,
        only_if: written.if_.to_vec(),
        unless: written.unless.to_vec(),
    })
}

fn when(written: Option<&[String]>, by_default: bool) -> When {
    match written {
        Some([only]) if only.eq_ignore_ascii_case("true") => When::Always,
        None if by_default => When::Always,
        flags => When::WithFlag(flags.unwrap_or_default().to_vec()),
    }
}

fn matching(source: &Spanned<String>) -> Result<Matching, Problem> {
    let problem = |cause, fix| Problem::new(Code::BadPattern, source.span, cause, fix);
    let needs = regex::needs(source).map_err(|(cause, fix)| problem(cause, fix))?;
    match regex_lite::Regex::new(source) {
        Ok(regex) if regex.captures_len() > 1 => {
            Ok(Matching { source: source.value.clone(), needs })
        }
        Ok(_) => Err(problem("the regex has no group".into(), "put the part to take in brackets")),
        Err(error) => {
            Err(problem(format!("bad regex: {error}"), "use plain classes, such as `[a-z]`"))
        }
    }
}

fn selectors(written: &Option<Spanned<Many<String>>>) -> Result<Vec<Selector>, Problem> {
    written.iter().flat_map(|all| all.iter().map(|text| selector(text, all.span))).collect()
}

fn selector(text: &str, span: Span) -> Result<Selector, Problem> {
    let index = |number: &str| number.parse::<u32>().ok()?.checked_sub(1);
    let found = match text {
        "all" => Some(Selector::From(0)),
        "only" => Some(Selector::Only),
        "last" => Some(Selector::Last),
        "all-but-last" => Some(Selector::AllButLast),
        "before--" => Some(Selector::BeforeDashes),
        "after--" => Some(Selector::AfterDashes),
        "stdin" => Some(Selector::Stdin),
        _ if text.starts_with('-') => {
            Some(text.strip_suffix("..").map_or(Selector::Flag(text.to_owned()), |flag| {
                Selector::AfterFlag(flag.to_owned())
            }))
        }
        _ if text.starts_with('$') => Some(Selector::Variable(text[1..].to_owned())),
        _ if text.starts_with('=') => Some(Selector::Text(text[1..].to_owned())),
        _ => text.strip_suffix("..").map_or_else(
            || index(text).map(Selector::Operand),
            |from| index(from).map(Selector::From),
        ),
    };
    let fix = "write `all`, `2`, `2..`, `last`, `only`, `all-but-last`, `before--`, `after--`, `stdin`, a flag, `$VARIABLE` or `=text`";
    found.ok_or_else(|| Problem::new(Code::BadValue, span, "unknown choice of arguments", fix))
}
