//! The parts of a task's text that are left for the shell to fill in.
//!
//! A blank is one private-use character, so no function of a runner can cut it in two.

const FIRST: u32 = 0xF_0000;
const MAX_BLANKS: usize = 0xFFFD;

#[derive(PartialEq)]
pub enum Blank {
    /// A variable of the environment. Its value may be a secret, so it only settles conditions.
    Variable {
        name: String,
        value: Option<String>,
    },
    /// What a command prints.
    Output(String),
    Unknown,
}

pub struct Blanks(Vec<Blank>);

/// The walk's own unknown parts are private-use characters too, and pass through untouched.
pub fn is_known(text: &str) -> bool {
    text.is_ascii() || text.chars().all(|c| (c as u32) < FIRST)
}

pub fn unknown() -> String {
    mark(0)
}

fn mark(index: usize) -> String {
    char::from_u32(FIRST + index as u32).into_iter().collect()
}

impl Blanks {
    pub fn new() -> Self {
        Self(vec![Blank::Unknown])
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, blank: Blank) -> String {
        match self.0.iter().position(|known| *known == blank) {
            Some(index) => mark(index),
            None if self.0.len() == MAX_BLANKS => unknown(),
            None => {
                self.0.push(blank);
                mark(self.0.len() - 1)
            }
        }
    }

    fn get(&self, c: char) -> Option<(usize, &Blank)> {
        let index = (c as u32).checked_sub(FIRST)? as usize;
        Some((index, self.0.get(index)?))
    }

    /// The text with the values of variables in it, if that leaves nothing unknown.
    pub fn reveal(&self, text: &str) -> Option<String> {
        let mut revealed = String::new();
        for c in text.chars() {
            match self.get(c) {
                Some((_, Blank::Variable { value, .. })) => revealed += value.as_ref()?,
                _ => revealed.push(c),
            }
        }
        is_known(&revealed).then_some(revealed)
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.chars().any(|c| self.get(c).is_some())
    }

    /// Whether the text is just the variable of this name.
    pub fn is_variable(&self, text: &str, wanted: &str) -> bool {
        let blank = text.parse().ok().and_then(|c| self.get(c));
        matches!(blank, Some((_, Blank::Variable { name, .. })) if name == wanted)
    }

    /// Shell code with an expansion for each blank. Commands run first, as the runner has them do.
    pub fn fill(&self, code: &str) -> String {
        let (mut filled, mut outputs) = (String::new(), Vec::new());
        let code = self.expansions(code, &mut outputs);
        for (index, command) in outputs.clone() {
            // An output that only another command needs stays unknown, which ends the nesting.
            filled += &format!("_output{index}=$({}\n); ", self.expansions(command, &mut outputs));
        }
        filled + &code
    }

    fn expansions<'b>(&'b self, text: &str, outputs: &mut Vec<(usize, &'b str)>) -> String {
        let mut expanded = String::with_capacity(text.len());
        for c in text.chars() {
            match self.get(c) {
                None => expanded.push(c),
                Some((_, Blank::Unknown)) => expanded += "${_unknown}",
                Some((_, Blank::Variable { name, .. })) => expanded += &format!("${{{name}}}"),
                Some((index, Blank::Output(command))) => {
                    if outputs.iter().all(|(known, _)| *known != index) {
                        outputs.push((index, command));
                    }
                    expanded += &format!("${{_output{index}}}");
                }
            }
        }
        expanded
    }
}
