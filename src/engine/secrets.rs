//! The secret values that a call handles, which nothing that is shown of it may hold.

use super::Decision;
use crate::action::{Effect, unknown};
use crate::redact::Known;

impl Decision<'_> {
    /// All that the call's input, its variables and its expanded commands give away.
    pub fn secrets(&self) -> &Known {
        self.secrets.get_or_init(|| self.find_secrets())
    }

    fn find_secrets(&self) -> Known {
        let mut known = Known::default();
        known.add_json(&self.call.input);
        let mut last_variables = None;
        for action in self.readings.iter().flat_map(|reading| &reading.list) {
            let variables = &action.place.variables;
            if last_variables.replace(variables) != Some(variables) {
                for (name, value) in variables.exported() {
                    known.add_named(name, &unknown::without_holes(value));
                }
            }
            if let Effect::Run(_) | Effect::Fetch(_) = action.effect {
                let line = action.effect.object();
                known.add_text(&line);
                if let Some(input) = &action.content {
                    known.add_fed(&line, &unknown::without_holes(input));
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
