//! What grep, sed, cut and their like leave of a text.
//!
//! Each knows a few everyday forms exactly. For any other it answers `None`, and the whole of its
//! input then counts as shown.

mod awk;
mod command;
mod cut;
mod grep;
mod jq;
mod pattern;
mod sed;
mod stream;

pub use self::command::Filter;
pub use self::stream::{Fidelity, Stream};

impl Filter {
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
