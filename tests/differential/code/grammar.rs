//! Makes programs from the rules in `grammar.txt`.

use fastrand::Rng;

const RULES: &str = include_str!("grammar.txt");
const MAX_STATEMENT_DEPTH: usize = 2;
const MAX_EXPRESSION_DEPTH: usize = 2;

pub struct Grammar {
    /// Each line's rule, whether it may be the last in a nest, and its spelling.
    lines: Vec<(&'static str, bool, &'static str)>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    statement_depth: usize,
    expression_depth: usize,
    /// The rule for the jumps that may stand here.
    jump: Option<&'static str>,
}

struct Writer<'g> {
    grammar: &'g Grammar,
    random: Rng,
    count: usize,
}

impl Grammar {
    /// `column` is 1 for Python and 2 for JavaScript.
    pub fn new(column: usize) -> Self {
        let line = |line: &'static str| {
            let parts: Vec<_> = line.split('¦').map(str::trim).collect();
            let spelling = parts.get(column).filter(|spelling| !spelling.is_empty())?;
            Some((parts[0].trim_end_matches('!'), parts[0].ends_with('!'), *spelling))
        };
        Self {
            lines: RULES.lines().filter(|line| !line.starts_with('#')).filter_map(line).collect(),
        }
    }

    pub fn program(&self, seed: u64) -> String {
        Writer { grammar: self, random: Rng::with_seed(seed), count: 0 }
            .rule("program", Place::default())
    }
}

impl Writer<'_> {
    fn rule(&mut self, name: &str, mut place: Place) -> String {
        let may_nest = match name {
            "block" => return self.block(place),
            "loop" => return self.block(Place { jump: Some("loop-jump"), ..place }),
            "function" => return self.block(Place { jump: Some("function-jump"), ..place }),
            "statement" => {
                place.statement_depth += 1;
                place.statement_depth <= MAX_STATEMENT_DEPTH
            }
            "text" | "list" | "test" => {
                place.expression_depth += 1;
                place.expression_depth <= MAX_EXPRESSION_DEPTH && self.random.bool()
            }
            _ => false,
        };
        let lines = self
            .grammar
            .lines
            .iter()
            .filter(|(rule, is_last, _)| *rule == name && (may_nest || *is_last));
        let (.., spelling) = self.random.choice(lines.collect::<Vec<_>>()).unwrap();
        self.count += 1;
        let spelling = spelling.replace("<#>", &self.count.to_string());
        spelling.split('⏎').map(|line| self.line(line, place)).collect::<Vec<_>>().join("\n")
    }

    fn line(&mut self, line: &str, place: Place) -> String {
        let (mut rest, mut text) = (line.trim_start_matches('⇥'), String::new());
        while let Some((before, after)) = rest.split_once('<') {
            text += before;
            (text, rest) = match after.split_once('>').filter(|(name, _)| !name.contains(' ')) {
                Some((name, after)) => (text + &self.rule(name, place), after),
                None => (text + "<", after),
            };
        }
        let indent = "  ".repeat(line.matches('⇥').count());
        indent.clone() + &(text + rest).replace('\n', &format!("\n{indent}"))
    }

    fn block(&mut self, place: Place) -> String {
        let count = self.random.usize(1..=3);
        let statement = |_| {
            let jump = place.jump.filter(|_| self.random.u8(..5) == 0);
            self.rule(jump.unwrap_or("statement"), place)
        };
        (0..count).map(statement).collect::<Vec<_>>().join("\n")
    }
}
