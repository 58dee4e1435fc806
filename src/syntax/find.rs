//! find's expression, as a tree.

use crate::value::{Text, TextBuf, text};
use crate::words::find::{NAME_TESTS, OTHER_TESTS};

#[derive(Debug)]
pub enum Expression<'w> {
    /// Each later one is tried on the files that the earlier ones accept.
    And(Vec<Self>),
    /// Each later one is tried on the files that the earlier ones reject.
    Or(Vec<Self>),
    /// Each is tried on all files, and the last one decides.
    List(Vec<Self>),
    Not(Box<Self>),
    /// A test or an option. `words` start with it.
    Test {
        words: &'w [TextBuf],
        hint: Hint<'w>,
    },
    Prune,
    Delete,
    Exec {
        template: &'w [TextBuf],
        is_batch: bool,
    },
    /// Prints each path, and then this.
    Print(&'static str),
    /// Prints something about each file.
    Describe,
    WriteTo(&'w Text),
}

/// What a test says about the files that pass it.
#[derive(Debug)]
pub enum Hint<'w> {
    /// Their names match a glob.
    Name(Name<'w>),
    /// They are only some, with no hint as to which.
    Narrow,
    /// They may be any.
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name<'w> {
    pub glob: &'w Text,
    pub ignores_case: bool,
}

/// The brackets are nested too deep.
#[derive(Debug)]
pub struct TooDeep;

type Parsed<'w> = Result<Expression<'w>, TooDeep>;

/// The starting points in a command's arguments, and the words of its expression.
pub fn split(words: &[TextBuf]) -> (Vec<TextBuf>, &[TextBuf]) {
    let is_option = |word: &&TextBuf| {
        word.is_any_of(&["-H", "-L", "-P", "-E", "-x", "-d", "-s", "--"]) || word.starts_with("-O")
    };
    let (options, words) = words.split_at(words.iter().take_while(is_option).count());
    let (starts, words) =
        words.split_at(words.iter().take_while(|word| !word.starts_with(['-', '(', '!'])).count());
    // A slash makes a link stand for its target.
    let slash = if options.iter().any(|word| word == "-L" || word == "-H") { "/" } else { "" };
    let mut starts: Vec<_> = starts.iter().map(|start| text![start, slash]).collect();
    starts.extend(starts.is_empty().then(|| ".".into()));
    (starts, words)
}

/// Reads all the words. find refuses a stray bracket or operator; here it is passed over.
pub fn parse(words: &[TextBuf], levels: usize) -> Parsed<'_> {
    let mut parser = Parser { words, levels };
    let mut parts = vec![parser.list()?];
    while parser.next().is_some() {
        parts.push(parser.list()?);
    }
    Ok(Expression::List(parts))
}

struct Parser<'w> {
    words: &'w [TextBuf],
    levels: usize,
}

impl<'w> Parser<'w> {
    fn next(&mut self) -> Option<&'w Text> {
        self.words.split_off_first().map(|word| &**word)
    }

    fn sees(&self, words: &[&str]) -> bool {
        self.words.first().is_some_and(|word| word.is_any_of(words))
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        self.sees(words) && self.next().is_some()
    }

    fn list(&mut self) -> Parsed<'w> {
        let mut parts = vec![self.or()?];
        while self.eat(&[","]) {
            parts.push(self.or()?);
        }
        Ok(Expression::List(parts))
    }

    fn or(&mut self) -> Parsed<'w> {
        let mut parts = vec![self.and()?];
        while self.eat(&["-o", "-or"]) {
            parts.push(self.and()?);
        }
        Ok(Expression::Or(parts))
    }

    fn and(&mut self) -> Parsed<'w> {
        let mut parts = Vec::new();
        while !self.words.is_empty() && !self.sees(&[")", ",", "-o", "-or"]) {
            let mut is_negated = false;
            while self.eat(&["!", "-not"]) {
                is_negated = !is_negated;
            }
            let primary = self.primary()?;
            parts.push(if is_negated { Expression::Not(primary.into()) } else { primary });
        }
        Ok(Expression::And(parts))
    }

    fn primary(&mut self) -> Parsed<'w> {
        let words = self.words;
        let (word, test) =
            (self.next().unwrap_or_default(), |hint| Expression::Test { words, hint });
        Ok(match word.marked() {
            "(" => {
                self.levels = self.levels.checked_sub(1).ok_or(TooDeep)?;
                let inner = self.list()?;
                self.levels += 1;
                self.eat(&[")"]);
                inner
            }
            "-type" if self.next().is_some_and(|kind| kind == "l") => test(Hint::Narrow),
            "-regex" | "-iregex" if self.eat(&[".*", ".+"]) => test(Hint::Any),
            "-prune" => Expression::Prune,
            "-delete" => Expression::Delete,
            "-exec" | "-execdir" | "-ok" | "-okdir" => self.exec(),
            "-print" => Expression::Print("\n"),
            "-print0" => Expression::Print("\0"),
            "-ls" => Expression::Describe,
            "-printf" => self.next().map_or(test(Hint::Any), |_| Expression::Describe),
            "-fprint" | "-fprint0" | "-fprintf" | "-fls" => {
                self.next().map_or(test(Hint::Any), Expression::WriteTo)
            }
            name if NAME_TESTS.contains(&name) => {
                test(self.next().map_or(Hint::Any, |glob| name_test(glob, name.starts_with("-i"))))
            }
            name if OTHER_TESTS.iter().any(|test| name.starts_with(test)) => test(Hint::Narrow),
            _ => test(Hint::Any),
        })
    }

    fn exec(&mut self) -> Expression<'w> {
        let words = self.words;
        let ends_batch = |at: usize| at > 0 && words[at] == "+" && words[at - 1] == "{}";
        let end = (0..words.len()).find(|at| words[*at] == ";" || ends_batch(*at));
        self.words = &words[end.map_or(words.len(), |end| end + 1)..];
        let template = &words[..end.unwrap_or(words.len())];
        Expression::Exec { template, is_batch: end.is_some_and(ends_batch) }
    }
}

fn name_test(pattern: &Text, ignores_case: bool) -> Hint<'_> {
    let names_something = pattern == ".*" || pattern.contains(|c| !"*./".contains(c));
    if names_something {
        Hint::Name(Name { glob: pattern.trim_end_matches("/*").file_name(), ignores_case })
    } else {
        Hint::Any
    }
}
