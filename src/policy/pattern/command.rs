//! `run` patterns.

use smallvec::{SmallVec, smallvec};

use super::{Stance, Truth, text};
use crate::catalog::spec::{Style, Takes};
use crate::policy::format::compiled::{ArchivedCommandPattern, ArchivedTextPattern, ArchivedToken};
use crate::trace::{Command, Flag, Operand};
use crate::value::Text;

/// Values that turn a flag off, as in `--dry-run=false`.
const OFF: [&str; 8] = ["false", "f", "0", "no", "n", "off", "none", "$false"];

impl ArchivedCommandPattern {
    #[inline]
    pub fn test(&self, command: &Command<'_>, stance: Stance) -> Truth {
        match self {
            Self::Words { program, tokens, .. } => words(program, tokens, command, stance),
            Self::Whole(line) => whole(line, command, stance),
        }
    }
}

fn words(
    program: &[ArchivedTextPattern],
    tokens: &[ArchivedToken],
    command: &Command<'_>,
    stance: Stance,
) -> Truth {
    let is_any = program.iter().any(ArchivedTextPattern::is_catch_all);
    let unversioned = Some(command.unversioned()).filter(|name| name.len() < command.program.len());
    let is_named = |name: &ArchivedTextPattern| {
        name.matches(command.program.marked())
            || unversioned.is_some_and(|short| name.matches(short))
    };
    if !is_any && !program.iter().any(is_named) {
        return Truth::No;
    }
    let named = if command.program.is_wild() { Truth::maybe_if(is_any) } else { Truth::Yes };
    let sees_trailing = stance == Stance::Restrict || !is_any;
    named.and(|| Matcher { command, stance, sees_trailing }.tokens(tokens))
}

fn whole(pattern: &ArchivedTextPattern, command: &Command<'_>, stance: Stance) -> Truth {
    let matches = command.lines().iter().any(|line| pattern.matches(line));
    let is_doubtful = || stance == Stance::Exempt && command.argv.iter().any(|word| word.is_wild());
    if matches && is_doubtful() { Truth::Maybe } else { matches.into() }
}

struct Matcher<'a, 'b> {
    command: &'b Command<'a>,
    stance: Stance,
    sees_trailing: bool,
}

impl<'a> Matcher<'a, '_> {
    fn tokens(&self, tokens: &[ArchivedToken]) -> Truth {
        let (mut truth, mut words) = (Truth::Yes, SmallVec::<[_; 8]>::new());
        let mut tokens = tokens.iter().peekable();
        let mut is_past_dashes = false;
        while let Some(token) = tokens.next() {
            let (names, value) = match token {
                ArchivedToken::Flag { names, value } if !is_past_dashes => (names, value),
                ArchivedToken::Flag { names: word, .. } | ArchivedToken::Word(word) => {
                    // Most rules about a program fail on their first word, so that is tried at once.
                    let first = self.command.operands.first().filter(|first| !first.is_doubtful);
                    if words.is_empty()
                        && first.is_some_and(|first| self.word(word, first) == Truth::No)
                    {
                        return Truth::No;
                    }
                    words.push(Some(&word[..]));
                    continue;
                }
                ArchivedToken::AnyWords => {
                    words.push(None);
                    continue;
                }
            };
            is_past_dashes =
                self.command.dashes.is_some() && names.iter().all(|name| name.matches("--"));
            // In `-X DELETE` the word is the flag's value, if the command shows that it takes one.
            let has_value = self.flags(names).any(|flag| {
                flag.value.is_some() && flag.known.is_none_or(|known| known.takes != Takes::Nothing)
            });
            let value = match tokens.peek() {
                Some(ArchivedToken::Word(word)) if value.is_empty() && has_value => {
                    tokens.next();
                    word
                }
                _ => value,
            };
            truth = truth.min(self.flag(names, value));
            if truth == Truth::No {
                return truth;
            }
        }
        truth.and(|| self.words(&words))
    }

    fn visible_flags(&self) -> impl Iterator<Item = &Flag<'a>> {
        let is_visible = |flag: &&Flag<'_>| {
            (self.sees_trailing || !flag.is_trailing)
                && !(flag.is_guess && self.stance == Stance::Exempt)
        };
        self.command.flags.iter().filter(is_visible)
    }

    fn flags(&self, names: &[ArchivedTextPattern]) -> impl Iterator<Item = &Flag<'a>> {
        let is_named = |flag: &Flag<'_>, name: &ArchivedTextPattern| match name {
            ArchivedTextPattern::Exact(name) => flag.is(name),
            _ => flag.names().any(|own| name.matches(own)),
        };
        self.visible_flags().filter(move |flag| names.iter().any(|name| is_named(flag, name)))
    }

    fn flag(&self, names: &[ArchivedTextPattern], value: &[ArchivedTextPattern]) -> Truth {
        let Some(last) = self.flags(names).last() else {
            let computed = self.visible_flags().filter(|flag| flag.name.is_wild());
            let may_be = Truth::any(computed, |flag| text::any(names, &flag.name, Stance::Exempt));
            return may_be.max(self.bundle(names, value));
        };
        if value.is_empty() {
            return self.is_on(last);
        }
        let test = |flag: &Flag<'_>| {
            let next = self
                .command
                .operands
                .binary_search_by_key(&(flag.at + 1), |operand| operand.at)
                .ok()
                .filter(|_| flag.known.is_none());
            let given = flag
                .value
                .as_deref()
                .or_else(|| next.map(|at| self.command.text(&self.command.operands[at])));
            given.map_or(Truth::No, |given| self.value(value, given))
        };
        // An option may be a list, so each value can restrict. Only the last can be relied on.
        if self.stance == Stance::Exempt { test(last) } else { Truth::any(self.flags(names), test) }
    }

    fn is_on(&self, flag: &Flag<'_>) -> Truth {
        let negates = |later: &Flag<'_>| {
            later.at > flag.at
                && later
                    .name
                    .strip_prefix("--no-")
                    .is_some_and(|name| flag.is(&format!("--{}", name.marked())))
        };
        let is_switch = flag.known.is_none_or(|known| known.takes != Takes::Value);
        let is_off = |value: &Text| OFF.iter().any(|off| value.eq_ignore_ascii_case(off));
        let next = self
            .command
            .argv
            .get(flag.at + 1)
            .filter(|_| self.stance == Stance::Exempt && flag.style != Style::Powershell);
        match flag.value.as_deref() {
            _ if self.command.flags.iter().any(negates) => Truth::No,
            Some(value) if (is_switch || self.stance == Stance::Exempt) && is_off(value) => {
                Truth::No
            }
            Some(value) if self.stance == Stance::Exempt && value.is_wild() => Truth::Maybe,
            // npm reads `--dry-run false` as one setting.
            None if next.is_some_and(|next| next == "false") => Truth::No,
            _ => Truth::Yes,
        }
    }

    /// `-rf` in a pattern is `-r` and `-f`.
    fn bundle(&self, names: &[ArchivedTextPattern], value: &[ArchivedTextPattern]) -> Truth {
        let has = |letter: char| {
            self.visible_flags().any(|flag| {
                matches!(flag.style, Style::Bundled | Style::Tar) && flag.is(&format!("-{letter}"))
            })
        };
        let is_bundle = |name: &ArchivedTextPattern| matches!(name, ArchivedTextPattern::Exact(name) if name.len() > 2 && !name.starts_with("--") && name[1..].chars().all(has));
        (value.is_empty() && names.iter().any(is_bundle)).into()
    }

    fn value(&self, patterns: &[ArchivedTextPattern], value: &Text) -> Truth {
        let names_home = |pattern: &ArchivedTextPattern| matches!(pattern, ArchivedTextPattern::Exact(text) | ArchivedTextPattern::Glob(text) if text.starts_with('~'));
        let may_be_home = value.marked().contains('/') && patterns.iter().any(names_home);
        let short = may_be_home.then(|| self.command.with_tilde(value.marked())).flatten();
        self.spelling(patterns, value).max(
            short.map_or(Truth::No, |short| self.spelling(patterns, Text::from_marked(&short))),
        )
    }

    fn spelling(&self, patterns: &[ArchivedTextPattern], value: &Text) -> Truth {
        match value.known().filter(|_| self.command.folds_case()) {
            Some(value) => {
                patterns.iter().any(|pattern| pattern.matches_in_any_case(&value)).into()
            }
            None => text::any(patterns, value, self.stance),
        }
    }

    fn word(&self, patterns: &[ArchivedTextPattern], operand: &Operand<'_>) -> Truth {
        let by_alias = operand
            .aliases
            .iter()
            .any(|alias| patterns.iter().any(|pattern| pattern.matches(alias)));
        if by_alias { Truth::Yes } else { self.value(patterns, self.command.text(operand)) }
    }

    /// Matches words, or `None` for `**`, against the leading operands.
    /// `reached[n]` is how surely `n` words have matched.
    fn words(&self, words: &[Option<&[ArchivedTextPattern]>]) -> Truth {
        let mut reached: SmallVec<[_; 16]> = smallvec![Truth::No; words.len() + 1];
        reached[0] = Truth::Yes;
        let spread = |reached: &mut [Truth]| {
            for (at, _) in words.iter().enumerate().filter(|(_, word)| word.is_none()) {
                reached[at + 1] = reached[at + 1].max(reached[at]);
            }
        };
        spread(&mut reached);
        for operand in &self.command.operands {
            if reached[words.len()] == Truth::Yes
                || reached[..words.len()].iter().all(|truth| *truth == Truth::No)
            {
                break;
            }
            let text = self.command.text(operand);
            let is_unknown = text.is_anything();
            let is_flag = operand.is_doubtful && text.starts_with('-');
            let skippable = match self.stance {
                Stance::Restrict if operand.is_doubtful => Truth::Yes,
                Stance::Restrict => Truth::maybe_if(is_unknown),
                Stance::Exempt => is_flag.into(),
            };
            for (at, word) in words.iter().enumerate().rev() {
                let Some(patterns) = word else { continue };
                if reached[at] != Truth::No {
                    // After `**` a word has no place of its own, so an unknown one is no suspect.
                    let is_anywhere = at > 0 && words[at - 1].is_none();
                    let fit = Some(self.word(patterns, operand))
                        .filter(|fit| !is_flag && (*fit == Truth::Yes || !is_anywhere));
                    reached[at + 1] =
                        reached[at + 1].max(reached[at].min(fit.unwrap_or(Truth::No)));
                    reached[at] = reached[at].min(skippable);
                }
            }
            spread(&mut reached);
        }
        reached[words.len()]
    }
}
