//! What an action would destroy for good.

use std::fmt;

#[derive(Debug, Default)]
pub struct Loss {
    /// What an example states has no names.
    is_stated: bool,
}

impl Loss {
    pub fn stated(is_any: bool) -> Self {
        Self { is_stated: is_any }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_stated
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.is_empty() { "nothing" } else { "work that git has no copy of" })
    }
}
