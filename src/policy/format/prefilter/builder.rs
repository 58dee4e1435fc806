//! Chooses the terms under which each pattern is listed.

use std::collections::HashMap;

use super::index::{ActionKind, Field, Posting, Prefilter, SORTS, Term, bucket, ending, grams};
use crate::glob;
use crate::policy::format::compiled::{
    Anchor, CommandPattern, Condition, PathPattern, Rule, Segment, Subject, TextPattern, Token,
    UrlPattern,
};

/// Once a term has this many patterns, the next one is listed under a rarer term if it has one.
const CROWD: usize = 8;

pub fn build(rules: &[Rule]) -> Prefilter {
    let mut builder = Builder::default();
    // A file with more rules than a posting can name is past the limit, and never loads.
    for (rule, number) in rules.iter().zip(0..=u16::MAX) {
        builder.rule = number;
        rule.subjects.iter().for_each(|subject| builder.subject(subject, rule));
    }
    let mut postings = builder.postings;
    postings.sort_unstable();
    postings.dedup();
    let count = postings.len() + 1;
    let start = |at| postings.partition_point(|posting| bucket(posting.key, count) < at) as u32;
    Prefilter { buckets: (0..=count).map(start).collect(), kinds: builder.kinds, postings }
}

#[derive(Default)]
struct Builder {
    postings: Vec<Posting>,
    kinds: [u8; SORTS],
    /// How many patterns each key has so far.
    counts: HashMap<u32, usize>,
    /// The number of the rule that is being listed.
    rule: u16,
}

/// Terms of which every match has one.
type Terms<'a> = Vec<Term<'a>>;

impl Builder {
    fn subject(&mut self, subject: &Subject, rule: &Rule) {
        let (kinds, terms): (u8, Terms<'_>) = match subject {
            Subject::Tool(tools) => (ActionKind::Tool as u8, self.each(&tools.any, Self::name)),
            Subject::Run(commands) => {
                (ActionKind::Run as u8, self.each(&commands.any, Self::command))
            }
            Subject::Read(paths) => (ActionKind::Read as u8, self.each(&paths.any, Self::path)),
            Subject::Write(paths) => (
                ActionKind::Write as u8 | ActionKind::Delete as u8,
                self.each(&paths.any, Self::path),
            ),
            Subject::Delete(paths) => (ActionKind::Delete as u8, self.each(&paths.any, Self::path)),
            Subject::Fetch(urls) => (ActionKind::Fetch as u8, self.each(&urls.any, Self::url)),
            Subject::Opaque(_) => (ActionKind::Opaque as u8, vec![Term::Always]),
        };
        let is_broad = |term: &Term<'_>| {
            matches!(term, Term::Always | Term::AnyArgument("") | Term::AnyText(Field::CommandLine))
        };
        let by_doer = if terms.iter().any(is_broad) { doers(&rule.when) } else { None };
        let terms = by_doer.unwrap_or(terms);
        let by_texts = (self.crowding(&terms) >= CROWD).then(|| self.conditions(&rule.when));
        for term in self.best([terms].into_iter().chain(by_texts.flatten())) {
            *self.counts.entry(term.key()).or_default() += 1;
            self.kinds[term.sort()] |= kinds;
            self.postings.push(Posting { key: term.key(), rule: self.rule, kinds });
        }
    }

    fn each<'p, P>(&self, any: &'p [P], terms: fn(&Self, &'p P) -> Terms<'p>) -> Terms<'p> {
        any.iter().flat_map(|pattern| terms(self, pattern)).collect()
    }

    /// How many patterns an ordinary action would bring along with one that has these terms.
    fn crowding(&self, terms: &[Term<'_>]) -> usize {
        let count = |term: &Term<'_>| match term {
            Term::Always
            | Term::Name(_)
            | Term::DoneBy(_)
            | Term::Undescribed
            | Term::Ending(_)
            | Term::LastName(_)
            | Term::Operand(..)
            | Term::Flag(..)
            | Term::Gram(..) => self.counts.get(&term.key()).copied().unwrap_or(0),
            _ => 0,
        };
        terms.iter().map(count).max().unwrap_or(0)
    }

    /// The first option that is not crowded, else the least so.
    fn best<'p>(&self, options: impl Iterator<Item = Terms<'p>>) -> Terms<'p> {
        let mut best = (usize::MAX, vec![Term::Always]);
        for terms in options {
            match self.crowding(&terms) {
                ..CROWD => return terms,
                crowding if crowding < best.0 => best = (crowding, terms),
                _ => {}
            }
        }
        best.1
    }

    /// For a text that has all of these literals.
    fn literals<'l>(&self, field: Field, all: impl Iterator<Item = &'l str>) -> Terms<'static> {
        let options = all.flat_map(|literal| grams(field, literal).rev());
        self.best(options.map(|gram| vec![gram, Term::AnyText(field)]))
    }

    fn text(&self, field: Field, text: &TextPattern) -> Terms<'static> {
        let by_all = self.literals(field, literals(text));
        let by_any = match text {
            TextPattern::Regex { any_of, .. } if !any_of.is_empty() => {
                let of_one = |needed: &String| self.literals(field, [needed.as_str()].into_iter());
                any_of.iter().flat_map(of_one).collect()
            }
            _ => return by_all,
        };
        self.best([by_any, by_all].into_iter().filter(is_selective))
    }

    fn name<'p>(&self, name: &'p TextPattern) -> Terms<'p> {
        match name {
            TextPattern::Exact(name) => vec![Term::Name(name)],
            TextPattern::Glob(pattern) => {
                let by_ending = ending(glob::literal_ends(pattern).1).map(|ending| vec![ending]);
                let options = [self.text(Field::Object, name)].into_iter().chain(by_ending);
                self.best(options.filter(is_selective))
            }
            _ => self.text(Field::Object, name),
        }
    }

    fn command<'p>(&self, command: &'p CommandPattern) -> Terms<'p> {
        let (programs, tokens) = match command {
            CommandPattern::Words { program, tokens } => (program, tokens),
            CommandPattern::Whole(line) => return self.text(Field::CommandLine, line),
        };
        let of_program = |program: &'p TextPattern| {
            let name = if let TextPattern::Exact(name) = program { name } else { "" };
            let by_argument = self.arguments(name, tokens).into_iter().filter(is_selective);
            self.best(by_argument.chain([self.name(program)]))
        };
        programs.iter().flat_map(of_program).collect()
    }

    /// An option for each argument that a command must have, operands first.
    fn arguments<'p>(&self, program: &'p str, tokens: &'p [Token]) -> Vec<Terms<'p>> {
        let operand = |word: &'p TextPattern| match word {
            TextPattern::Exact(word) | TextPattern::Glob(word) if word.starts_with('~') => {
                vec![Term::Always]
            }
            TextPattern::Exact(word) => vec![Term::Operand(program, word)],
            _ => self.text(Field::Operand, word),
        };
        let flag = |name: &'p TextPattern| match name {
            TextPattern::Exact(name) if name.starts_with("--") => vec![Term::Flag(program, name)],
            // `-rf` also matches `-r -f`.
            TextPattern::Exact(name) => {
                let first = &name[..name.ceil_char_boundary(2)];
                vec![Term::Flag(program, name), Term::Flag(program, first)]
            }
            _ => vec![Term::Always],
        };
        let (mut operands, mut flags) = (Vec::new(), Vec::new());
        let mut may_be_value = false;
        for token in tokens {
            match token {
                Token::Word(any) if !may_be_value => {
                    operands.push(any.iter().flat_map(operand).collect())
                }
                // What follows `--` may be a flag or an operand.
                Token::Flag { names, .. } if names.iter().any(may_be_dashes) => break,
                Token::Flag { names, .. } => flags.push(names.iter().flat_map(flag).collect()),
                Token::Word(_) | Token::AnyWords => {}
            }
            may_be_value = matches!(token, Token::Flag { .. });
        }
        let or_unknown = |terms: Terms<'p>| [terms, vec![Term::AnyArgument(program)]].concat();
        operands.into_iter().chain(flags).map(or_unknown).collect()
    }

    fn path<'p>(&self, path: &'p PathPattern) -> Terms<'p> {
        let (anchor, segments, exact) = match path {
            PathPattern::Segments { anchor, segments, exact } => (*anchor, segments, *exact),
            PathPattern::Whole(regex) => return self.text(Field::Object, regex),
        };
        // A top folder may be a link, and so have another name in the path.
        let top = usize::from(anchor == Anchor::Root && segments.len() > 1);
        let names = segments[top..].iter().rev().filter_map(|segment| match segment {
            Segment::Name(name) => Some(self.name(name)),
            Segment::AnyDepth => None,
        });
        let last = match segments.last() {
            Some(Segment::Name(TextPattern::Exact(name))) if exact => {
                Some(vec![Term::LastName(name)])
            }
            _ => None,
        };
        let mut terms = self.best(last.into_iter().chain(names).filter(is_selective));
        // A bare name matches nothing but what the path itself shows.
        if anchor == Anchor::Anywhere && segments.len() == 1 {
            return terms;
        }
        terms.push(Term::AnyPath);
        terms.extend(match anchor {
            Anchor::Anywhere => None,
            Anchor::GitFolder => Some(Term::Tree),
            _ => Some(Term::TreeAround(anchor)),
        });
        terms.extend(segments.iter().rev().skip(1).map(|folder| match folder {
            Segment::Name(TextPattern::Exact(name)) => Term::TreeNamed(name),
            _ => Term::Tree,
        }));
        terms
    }

    fn url(&self, url: &UrlPattern) -> Terms<'static> {
        match url {
            UrlPattern::Host { name: text, .. } | UrlPattern::Whole(text) => {
                self.text(Field::Object, text)
            }
            UrlPattern::Prefix { host, path, .. } => {
                self.literals(Field::Object, literals(host).chain(literals(path)))
            }
        }
    }

    /// For many rules with one subject, if each set of conditions looks for some text.
    fn conditions(&self, sets: &[Vec<Condition>]) -> Option<Terms<'static>> {
        let of_condition = |condition: &Condition| {
            let (field, any) = match condition {
                Condition::Content(any) => (Field::Content, any),
                Condition::Input(_, any) => (Field::Input, any),
                _ => return None,
            };
            Some(any.iter().flat_map(|text| self.text(field, text)).collect())
        };
        of_each_set(sets, of_condition)
    }
}

/// The terms of one condition from each set, if every set has a condition with any.
fn of_each_set<'c, 't>(
    sets: &'c [Vec<Condition>],
    terms: impl Fn(&'c Condition) -> Option<Terms<'t>>,
) -> Option<Terms<'t>> {
    let all: Option<Vec<_>> = sets.iter().map(|set| set.iter().find_map(&terms)).collect();
    all.filter(|all| !all.is_empty()).map(|all| all.concat())
}

/// For a subject that nearly anything matches, if each set of conditions says what program does it.
fn doers(sets: &[Vec<Condition>]) -> Option<Terms<'_>> {
    fn programs(command: &CommandPattern) -> Option<Terms<'_>> {
        let CommandPattern::Words { program, .. } = command else { return None };
        let terms = program.iter().map(|name| match name {
            TextPattern::Exact(name) => Some(Term::DoneBy(name)),
            _ => None,
        });
        terms.collect()
    }
    of_each_set(sets, |condition| match condition {
        Condition::Described(false) => Some(vec![Term::Undescribed]),
        Condition::Run(any) => Some(any.iter().map(programs).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    })
}

fn is_selective(terms: &Terms<'_>) -> bool {
    !terms.iter().any(|term| matches!(term, Term::Always))
}

/// Strings that every match holds.
fn literals(text: &TextPattern) -> impl Iterator<Item = &str> {
    let all = match text {
        TextPattern::Exact(text) | TextPattern::Substring(text) => vec![text.as_str()],
        TextPattern::Glob(pattern) if pattern.contains('[') => {
            <[_; 2]>::from(glob::literal_ends(pattern)).into()
        }
        TextPattern::Glob(pattern) => pattern.split(['*', '?']).collect(),
        TextPattern::Regex { all_of, .. } => all_of.iter().map(String::as_str).collect(),
    };
    all.into_iter()
}

fn may_be_dashes(name: &TextPattern) -> bool {
    matches!(name, TextPattern::Exact(name) | TextPattern::Glob(name) if glob::matches(name, "--"))
}
