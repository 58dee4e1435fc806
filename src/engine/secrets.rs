//! The secret values that a call handles, which nothing that is shown of it may hold.

use foldhash::HashSet;

use super::Decision;
use crate::redact::Known;
use crate::trace::{Action, Effect};

impl Decision<'_> {
    /// All that the call's input, its variables and its expanded commands give away.
    pub fn secrets(&self) -> &Known {
        self.secrets.get_or_init(|| self.find_secrets())
    }

    fn find_secrets(&self) -> Known {
        let mut known = Known::default();
        known.add_json(&self.call.input);
        for (name, value) in self.readings.iter().flat_map(|reading| &reading.assignments) {
            known.add_named(name, &value.without_unknowns().known().unwrap_or_default());
        }
        // A loop does the same thing many times, and a pipeline passes one text along.
        let mut seen = HashSet::default();
        for action in self.readings.iter().flat_map(|reading| &reading.list) {
            if let Effect::Run(_) | Effect::Fetch(_) = action.effect {
                let line = action.object();
                if seen.insert(line.clone()) {
                    known.add_text(&line);
                }
                if let Some(input) = &action.content {
                    let input = action.show(&input.without_unknowns()).into_owned();
                    known.add_fed(&without_prose(action), &input);
                    if seen.insert(input.clone().into()) {
                        known.add_text(&input);
                    }
                }
            }
        }
        known
    }

    /// Those of [`Self::secrets`] that the input alone may not give away. A call that expands
    /// nothing has none, and is spared the search.
    pub fn expanded_secrets(&self) -> Known {
        let command = self.call.input.get("command").and_then(|command| command.as_str());
        if command.is_some_and(|text| text.contains('$')) {
            self.secrets().clone()
        } else {
            Known::default()
        }
    }
}

/// A command without its quoted sentences. A message that speaks of a secret is not one.
fn without_prose(action: &Action<'_>) -> String {
    let Effect::Run(command) = &action.effect else { return action.object().into_owned() };
    let words = command.argv.iter().map(|word| action.show(word));
    words.filter(|word| !word.contains(char::is_whitespace)).collect::<Vec<_>>().join(" ")
}
