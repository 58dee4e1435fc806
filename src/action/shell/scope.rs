//! The shell's variables.

use std::rc::Rc;

/// Beyond this many, new variables are unknown and new functions are judged where they stand.
pub const MAX_NAMES: usize = 512;
/// These have meanings of their own when they are not tracked, so they always are.
const ALWAYS_TRACKED: [&str; 4] = ["HOME", "IFS", "PWD", "TMPDIR"];

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: Rc<str>,
    /// An array's elements, or one value. Empty when unset.
    pub values: Rc<[String]>,
    pub is_exported: bool,
}

/// The variables that the call has set or unset. All others are inherited.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Variables {
    pub(super) list: Rc<Vec<Variable>>,
    /// Nothing is inherited, as after `env -i`.
    pub is_cleared: bool,
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.list.binary_search_by(|known| (*known.name).cmp(name)).ok().map(|at| &self.list[at])
    }

    pub fn exported(&self) -> impl Iterator<Item = (&str, &str)> {
        let exported = self.list.iter().filter(|variable| variable.is_exported);
        exported.filter_map(|variable| Some((&*variable.name, variable.values.first()?.as_str())))
    }

    pub fn set(&mut self, name: &str, values: impl Into<Rc<[String]>>, exports: bool) {
        let is_exported = exports || self.get(name).is_some_and(|variable| variable.is_exported);
        self.restore(
            name,
            Some(Variable { name: name.into(), values: values.into(), is_exported }),
        );
    }

    /// Puts a variable back as it was, which may be inherited.
    pub fn restore(&mut self, name: &str, variable: Option<Variable>) {
        let list = Rc::make_mut(&mut self.list);
        let place = list.binary_search_by(|known| (*known.name).cmp(name));
        match (place, variable) {
            (Ok(at), Some(variable)) => list[at] = variable,
            (Ok(at), None) => drop(list.remove(at)),
            (Err(at), Some(variable))
                if list.len() < MAX_NAMES || ALWAYS_TRACKED.contains(&name) =>
            {
                list.insert(at, variable)
            }
            (Err(_), _) => {}
        }
    }

    pub fn clear(&mut self) {
        *self = Self { is_cleared: true, ..Self::default() };
    }

    /// Makes unknown whatever differs from `other`.
    pub fn blur(&mut self, other: &Self, unknown: impl Fn(&str, &str) -> String) {
        if self == other {
            return;
        }
        for name in self.list.clone().iter().chain(other.list.iter()).map(|variable| &variable.name)
        {
            let both = [self.get(name), other.get(name)];
            if both[0] != both[1] {
                let values: String = both
                    .iter()
                    .flatten()
                    .flat_map(|variable| variable.values.iter())
                    .map(String::as_str)
                    .collect();
                let is_exported = both.iter().flatten().any(|variable| variable.is_exported);
                self.set(name, [unknown(name, &values)], is_exported);
            }
        }
    }
}
