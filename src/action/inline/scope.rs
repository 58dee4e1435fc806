//! The names that inline code has bound.

use std::rc::Rc;

use foldhash::HashMap;

use super::value::{Function, Value};

/// The top level, or one call of a function.
#[derive(Default)]
pub struct Scope {
    names: HashMap<Rc<str>, Value>,
    /// For each open block, what the names that it has changed held before.
    blocks: Vec<HashMap<Rc<str>, Value>>,
    pub functions: Vec<Rc<Function>>,
    pub returned: Vec<Value>,
}

#[derive(Default)]
pub struct Scopes {
    pub current: Scope,
    outer: Vec<Scope>,
    /// Modules whose every name has been imported.
    pub opened: Vec<Rc<str>>,
}

impl Scopes {
    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut scopes = [&self.current].into_iter().chain(self.outer.iter().rev());
        scopes.find_map(|scope| scope.names.get(name))
    }

    pub fn set(&mut self, name: &Rc<str>, value: Value) {
        let before = self.current.names.insert(name.clone(), value);
        if let (Some(before), Some(block)) = (before, self.current.blocks.last_mut()) {
            block.entry(name.clone()).or_insert(before);
        }
    }

    /// Adds a value that a variable of an outer scope may have, if that is what `name` means here.
    pub fn set_outer(&mut self, name: &str, value: &Value) -> bool {
        let mut outer =
            self.outer.iter_mut().rev().filter(|_| !self.current.names.contains_key(name));
        let known = outer.find_map(|scope| scope.names.get_mut(name));
        known.map(|known| *known = Value::either([value.clone(), known.clone()])).is_some()
    }

    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn enter(&mut self) {
        self.outer.push(std::mem::take(&mut self.current));
    }

    pub fn leave(&mut self) -> Scope {
        std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default())
    }

    pub fn open_block(&mut self) {
        self.current.blocks.push(HashMap::default());
    }

    /// The block may not have run, so its names may hold either value. Gives the size of those.
    pub fn close_block(&mut self) -> usize {
        let mut size = 0;
        for (name, before) in self.current.blocks.pop().unwrap_or_default() {
            let after = self.current.names.insert(name.clone(), before.clone());
            let value = Value::either(after.into_iter().chain([before]));
            size += value.size();
            self.set(&name, value);
        }
        size
    }
}
