//! The text that echo and printf make, and words as shell code.

use crate::syntax::shell::ansi_c;
use crate::value::{Text, TextBuf};
use crate::words;

/// Words as shell code that gives them back unchanged.
pub fn quoted(texts: &[TextBuf]) -> TextBuf {
    TextBuf::join(
        texts.iter().map(|word| TextBuf::from_marked(words::in_quotes(word.marked()))),
        " ",
    )
}

/// The words in a line, by the shell's rules for quotes. Nothing is expanded.
pub(super) fn shell_words(line: &Text) -> Option<Vec<TextBuf>> {
    Some(shlex::split(line.marked())?.into_iter().map(TextBuf::from_marked).collect())
}

pub(super) fn echo(arguments: &[TextBuf]) -> TextBuf {
    let is_flag = |word: &&TextBuf| {
        word.len() > 1
            && word
                .strip_prefix('-')
                .is_some_and(|letters| !letters.contains(|c| !"neE".contains(c)))
    };
    let (flags, words) = arguments.split_at(arguments.iter().take_while(is_flag).count());
    let (flags, mut text) = (TextBuf::concat(flags), TextBuf::join(words, " "));
    if flags.contains('e') {
        text = ansi_c(&text.replace("\\0", "\\"));
    }
    if !flags.contains('n') {
        text.push("\n");
    }
    text
}

/// It stops soon after `room` bytes, and the caller's budget then refuses the result.
pub fn printf(arguments: &[TextBuf], room: usize) -> TextBuf {
    let dashes = usize::from(arguments.first().is_some_and(|word| word == "--"));
    let Some((format, values)) = arguments[dashes..].split_first() else { return TextBuf::new() };
    let (mut values, mut text) = (values.iter(), TextBuf::new());
    loop {
        let (before, mut rest) = (values.len(), &**format);
        while let Some((literal, after)) = rest.split_once('%') {
            text.push(&ansi_c(literal));
            let length = after
                .find(|c: char| c.is_ascii_alphabetic() || c == '%')
                .map_or(after.len(), |at| at + 1);
            let mut next = || values.next().cloned().unwrap_or_default();
            match after[..length].marked() {
                "%" => text.push("%"),
                "s" | "d" => text.push(&next()),
                "b" => text.push(&ansi_c(&next())),
                "q" => text.push(&quoted(&[next()])),
                _ => text.push(&next().derived()),
            }
            rest = &after[length..];
        }
        text.push(&ansi_c(rest));
        if values.len() == 0 || values.len() == before || text.len() > room {
            return text;
        }
    }
}
