//! What grep, sed, cut and their like leave of a text.
//!
//! Each knows a few everyday forms exactly. For any other it answers `None`, and the whole of its
//! input then counts as shown.

mod awk;
mod cut;
mod grep;
mod jq;
mod pattern;
mod sed;

use super::marked::{Exposure, Marked};

/// How closely a text stands for the real one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// It has the real one's values, laid out in another way.
    None,
    /// Its lines only have the form of the real ones, so nothing tells which a pattern would pick.
    Form,
    /// Its lines are real, but not their places.
    Lines,
    Exact,
}

#[derive(Debug, Clone)]
pub struct Stream {
    pub lines: Vec<Marked>,
    pub fidelity: Fidelity,
}

impl Stream {
    /// Settings whose text is not known. No filter clears these values that wouldn't clear any.
    pub fn stand_in() -> Self {
        let settings = [
            ("A_NAME", "a0Z=\"b: c\" #'d,/+-_.@;é$%&()*!?<>[]{}|~^\\`\t9"),
            ("B_2", "x"),
            ("C", "\"7\""),
        ];
        let line = |(name, value)| {
            Marked::joined(
                [Marked::new(name, Exposure::Plain), Marked::new(value, Exposure::Unclear)],
                "=",
            )
        };
        Self { lines: settings.map(line).into(), fidelity: Fidelity::Form }
    }

    pub fn worst(&self) -> Exposure {
        self.lines.iter().map(Marked::worst).max().unwrap_or_default()
    }

    pub fn with_prefix(self, prefix: &str) -> Self {
        let prefixed = |line| Marked::joined([Marked::new(prefix, Exposure::Plain), line], "");
        Self { lines: self.lines.into_iter().map(prefixed).collect(), ..self }
    }
}

/// A command whose every word is known.
#[derive(Debug, Default)]
pub struct Filter {
    pub program: String,
    /// Each under the first name that the program's description gives it.
    pub flags: Vec<(String, Option<String>)>,
    pub operands: Vec<String>,
    /// Whether the text is a file that it opens, and not its input.
    pub reads_file: bool,
}

impl Filter {
    fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|(flag, _)| flag == name)
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.flags.iter().filter(move |(flag, _)| flag == name);
        named.filter_map(|(_, value)| value.as_deref())
    }

    fn has_only(&self, names: &str) -> Option<()> {
        self.flags.iter().all(|(flag, _)| names.split(' ').any(|name| name == flag)).then_some(())
    }

    /// The patterns or scripts that `-e` gives, or else the first operand. Then the files.
    fn scripts(&self) -> Option<(Vec<&str>, &[String])> {
        if self.has("-e") {
            return Some((self.values("-e").collect(), &self.operands));
        }
        let (first, files) = self.operands.split_first()?;
        Some((vec![first], files))
    }

    pub fn apply(&self, input: &Stream) -> Option<Stream> {
        (input.fidelity > Fidelity::None).then_some(())?;
        let with_files = |count: usize| Stream {
            fidelity: input.fidelity.min(if count > 1 { Fidelity::Lines } else { Fidelity::Exact }),
            lines: input.lines.clone(),
        };
        let output = match self.program.as_str() {
            "grep" | "egrep" | "fgrep" | "ggrep" | "rg" => grep::apply(self, input),
            "sed" | "gsed" => sed::apply(self, &with_files(self.scripts()?.1.len())),
            "awk" | "gawk" | "mawk" | "nawk" => {
                awk::apply(self, &with_files(self.scripts()?.1.len()))
            }
            "cut" | "gcut" => cut::apply(self, &with_files(self.operands.len())),
            "jq" | "gojq" | "jaq" => jq::apply(self, input),
            "head" | "ghead" | "tail" | "gtail" => self.end(with_files(self.operands.len())),
            "cat" | "gcat" | "tee" => {
                self.has_only("-u -a").map(|()| with_files(self.operands.len()))
            }
            "sort" | "gsort" | "uniq" | "tac" => {
                self.has_only("-n -r -u -h -V -f -k -t").map(|()| with_files(2))
            }
            "tr" => cut::delete(self, input),
            _ => None,
        }?;
        // A filter that drops a stand-in may well keep the real line.
        (input.fidelity > Fidelity::Form || output.lines.len() >= input.lines.len())
            .then_some(output)
    }

    /// `head` and `tail`.
    fn end(&self, mut input: Stream) -> Option<Stream> {
        self.has_only("-n -q")?;
        if input.fidelity < Fidelity::Exact {
            return Some(input);
        }
        let given = self.values("-n").last().unwrap_or("10");
        let (count, length) =
            (given.trim_start_matches(['+', '-']).parse::<usize>().ok()?, input.lines.len());
        let kept = match (self.program.ends_with("head"), given.chars().next()) {
            (true, Some('-')) => 0..length.saturating_sub(count),
            (true, _) => 0..count.min(length),
            (false, Some('+')) => count.saturating_sub(1).min(length)..length,
            (false, _) => length.saturating_sub(count)..length,
        };
        input.lines = input.lines.drain(kept).collect();
        Some(input)
    }
}
