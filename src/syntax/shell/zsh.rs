//! zsh's own forms, and the extended globs that look like them.

use std::rc::Rc;

use super::ast::{ExpansionFlag, Function, Part, Qualifiers, Statement, Word};
use super::word::Quoting;
use super::{Parsed, Parser, is_delimiter};
use crate::glob;
use crate::value::{Text, TextBuf};

/// The letters of the modifiers that need no argument.
const MODIFIERS: &[u8] = b"htreaAlu";
const ANONYMOUS: &str = "(anon)";
/// Longer than any list of qualifiers. It keeps the search for a closing bracket short.
const MAX_GROUP_BYTES: usize = 4096;

/// Commands.
impl Parser<'_> {
    pub(super) fn at_zsh_closer(&mut self) -> bool {
        self.zsh_closer.is_some_and(|closer| self.at_keyword(closer))
    }

    pub(super) fn zsh_body(&mut self, closer: &'static str) -> Parsed<Statement> {
        let outer = self.zsh_closer.replace(closer);
        let body = self.body(closer);
        self.zsh_closer = outer;
        body
    }

    pub(super) fn braced_body(&mut self) -> Parsed<Statement> {
        self.expect_keyword("{")?;
        self.zsh_body("}")
    }

    /// The rest of `if [[ … ]] { … } elif … else { … }`.
    pub(super) fn braced_if(&mut self, condition: Statement) -> Parsed<Statement> {
        let mut arms = vec![(condition, self.braced_body()?)];
        while self.eat_keyword("elif") {
            arms.push((self.commands()?, self.braced_body()?));
        }
        let otherwise =
            if self.eat_keyword("else") { Some(self.braced_body()?.into()) } else { None };
        Ok(Statement::If { arms, otherwise })
    }

    pub(super) fn foreach_loop(&mut self) -> Parsed<Statement> {
        let names = self.loop_names()?;
        self.expect("(")?;
        let words = Some(self.elements()?);
        self.skip_blanks();
        self.eat(";");
        Ok(Statement::For { names, words, body: self.zsh_body("end")?.into() })
    }

    /// `repeat 3`, before its body. With a word that is no count, it may be some program's name.
    pub(super) fn repeat_count(&mut self) -> Parsed<Option<Word>> {
        if !self.at_keyword("repeat") {
            return Ok(None);
        }
        self.attempt(|parser| {
            parser.expect_keyword("repeat")?;
            let count = parser.required_word()?;
            parser.eat(";");
            parser.skip_lines()?;
            let is_count = count.bare().is_none_or(|word| word.parse::<u64>().is_some());
            let has_body = parser.peek().is_some_and(|byte| byte == b'(' || !is_delimiter(byte));
            let is_bracketed = parser.at_keyword("do") || parser.at_keyword("{");
            Ok((is_bracketed || (is_count && has_body)).then_some(count))
        })
    }

    /// The rest of `() { … } arguments`, as a definition and a call.
    pub(super) fn anonymous_function(&mut self) -> Parsed<Statement> {
        self.skip_lines()?;
        let (line, body) = (self.line_number(), self.braced_body()?);
        let function = Function { name: ANONYMOUS.to_owned(), body, was_called: false.into() };
        let mut words = vec![Word(vec![Part::Quoted(ANONYMOUS.into())])];
        while let Some(word) = self.word()? {
            words.push(word);
            self.skip_blanks();
        }
        let call = Statement::Simple { assignments: Vec::new(), words, line };
        Ok(Statement::List(vec![Statement::Function(Rc::new(function)), call]))
    }
}

/// Words.
impl Parser<'_> {
    /// A bracket in a glob, after the start of `word`.
    pub(super) fn glob_group(&mut self, word: &mut Word) -> Parsed<Option<Part>> {
        if self.peek() != Some(b'(') {
            return Ok(None);
        }
        let sign = match word.0.last() {
            Some(Part::Bare(text)) => text.marked().chars().last().filter(|c| "?*+@!".contains(*c)),
            _ => None,
        };
        let near = &self.rest()[1..self.rest().floor_char_boundary(MAX_GROUP_BYTES)];
        let inside = near
            .find([')', '\n'])
            .filter(|end| near[*end..].starts_with(')'))
            .map(|end| &near[..end]);
        let is_plain = |inside: &&str| {
            !inside.contains(|c: char| c.is_whitespace() || "({,}$`'\"\\;&<>".contains(c))
        };
        let choices =
            inside.filter(is_plain).filter(|inside| inside.contains('|') || sign == Some('@'));
        let repeats =
            matches!(sign, Some('!' | '+')) || (self.extglob && matches!(sign, Some('*' | '?')));
        if let Some(choices) = choices.filter(|_| !repeats) {
            if let (Some('@'), Some(Part::Bare(text))) = (sign, word.0.last_mut()) {
                *text = text[..text.len() - 1].to_owned();
            }
            self.at += choices.len() + 2;
            return Ok(Some(Part::OneOf(
                Text::from_marked(choices).split('|').map(TextBuf::from).collect(),
            )));
        }
        if repeats || sign == Some('@') {
            self.at += 1;
            return Ok(Some(Part::ExtendedGlob(self.bracketed(b'(', b')')?)));
        }
        let is_glob = word.0.iter().any(|part| match part {
            Part::Bare(text) => glob::has_wildcard(text.marked()),
            part => matches!(part, Part::OneOf(_)),
        });
        let ends_word = |inside: &&str| {
            self.rest().as_bytes().get(inside.len() + 2).is_none_or(|byte| is_delimiter(*byte))
        };
        // With no wildcard it is more likely a call in some other language.
        let is_likely = |inside: &&str| {
            is_glob || (!word.0.is_empty() && inside.starts_with(['N', ':', '.', '/']))
        };
        let Some(inside) =
            inside.filter(|inside| !inside.is_empty()).filter(ends_word).filter(is_likely)
        else {
            return Ok(None);
        };
        let written = Text::from_marked(&self.rest()[..inside.len() + 2]);
        self.at += written.len();
        Ok(Some(qualifiers(inside).map_or_else(|| Part::Invalid(written.into()), Part::Qualifiers)))
    }

    /// Modifiers or a subscript after `$name`.
    pub(super) fn zsh_suffix(&mut self) -> Option<TextBuf> {
        let rest = self.rest().as_bytes();
        let length = if rest.starts_with(b"[") {
            let digits =
                rest[1..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'-').count();
            (digits > 0 && rest.get(digits + 1) == Some(&b']')).then_some(digits + 2)?
        } else {
            let pairs = rest
                .chunks_exact(2)
                .take_while(|pair| pair[0] == b':' && MODIFIERS.contains(&pair[1]));
            let length = pairs.count() * 2;
            (length > 0 && !rest.get(length).is_some_and(u8::is_ascii_alphanumeric))
                .then_some(length)?
        };
        let suffix = Text::from_marked(&self.rest()[..length]).into();
        self.at += length;
        Some(suffix)
    }

    /// The flags and signs that may open a `${…}`.
    pub(super) fn expansion_flags(&mut self) -> Vec<ExpansionFlag> {
        let mut flags = Vec::new();
        let near = &self.rest()[..self.rest().floor_char_boundary(MAX_GROUP_BYTES)];
        if let Some((mut letters, _)) = near.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        {
            self.at += letters.len() + 2;
            while let Some(flag) = expansion_flag(&mut letters) {
                flags.push(flag);
            }
        }
        loop {
            flags.push(match self.peek() {
                Some(b'=') => ExpansionFlag::Split(None),
                Some(b'~') => ExpansionFlag::Glob,
                Some(b'^') => ExpansionFlag::Arrange,
                Some(b'+') => ExpansionFlag::Other,
                _ => return flags,
            });
            self.at += 1;
        }
    }

    /// An expansion where a parameter's name would stand.
    pub(super) fn nested_expansion(&mut self) -> Parsed<Option<Word>> {
        let part = if self.eat("\"") {
            Some(self.double_quoted()?)
        } else if self.sees("${") || self.sees("$(") {
            self.dollar(Quoting::None)?
        } else {
            None
        };
        Ok(part.map(|part| Word(vec![part])))
    }
}

/// Takes one flag from the start of `letters`.
fn expansion_flag(letters: &mut &str) -> Option<ExpansionFlag> {
    let mut chars = letters.chars();
    let letter = chars.next()?;
    *letters = chars.as_str();
    let mut argument = || {
        let delimiter = chars.next()?;
        let (argument, rest) = chars.as_str().split_once(delimiter)?;
        *letters = rest;
        Some(Text::from_marked(argument).to_owned())
    };
    Some(match letter {
        'f' => ExpansionFlag::Split(Some("\n".into())),
        '0' => ExpansionFlag::Split(Some("\0".into())),
        'z' => ExpansionFlag::Split(None),
        's' => argument()
            .filter(|at| !at.is_empty())
            .map_or(ExpansionFlag::Other, |at| ExpansionFlag::Split(Some(at))),
        'F' => ExpansionFlag::Join("\n".into()),
        'j' => argument().map_or(ExpansionFlag::Other, ExpansionFlag::Join),
        'U' => ExpansionFlag::Upper,
        'L' => ExpansionFlag::Lower,
        'P' => ExpansionFlag::Indirect,
        'e' | '%' => ExpansionFlag::Evaluate,
        '@' | 'o' | 'O' | 'i' | 'n' | 'a' | 'u' | 'v' | 'q' => ExpansionFlag::Arrange,
        _ => ExpansionFlag::Other,
    })
}

/// `None` for those that run code or add words.
fn qualifiers(inside: &str) -> Option<Qualifiers> {
    let (tests, modifiers) = inside.split_at(inside.find(':').unwrap_or(inside.len()));
    let tests = tests.trim_start_matches("#q");
    let calls_function =
        tests.split('+').skip(1).any(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
    if calls_function || tests.contains(['e', 'P']) || inside.contains(['$', '`']) {
        return None;
    }
    // `^` negates a test, `,` offers another, and `-` follows links.
    let kind =
        tests.chars().find(|c| ['.', '/'].contains(c)).filter(|_| !tests.contains(['^', ',', '-']));
    Some(Qualifiers {
        allows_none: tests.contains('N'),
        wants_folders: kind.map(|kind| kind == '/'),
        matches_dots: tests.contains('D'),
        modifiers: Text::from_marked(modifiers).to_owned(),
    })
}
