//! The secret values that a call handles, which nothing that is shown of it may hold.

use super::Decision;
use crate::redact::Known;
use crate::trace::Effect;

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
        for action in self.readings.iter().flat_map(|reading| &reading.list) {
            if let Effect::Run(_) | Effect::Fetch(_) = action.effect {
                let line = action.object();
                known.add_text(&line);
                if let Some(input) = &action.content {
                    known.add_fed(&line, &action.show(&input.without_unknowns()));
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
