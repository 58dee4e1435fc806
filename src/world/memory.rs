//! Answers that are worked out once.

use std::cell::RefCell;

use foldhash::HashMap;

/// Keeps a long replay's memory flat.
pub const MAX_REMEMBERED: usize = 50_000;

pub fn remembered<T: Clone>(
    memory: &RefCell<HashMap<String, T>>,
    key: &str,
    find: impl FnOnce() -> T,
) -> T {
    if let Some(known) = memory.borrow().get(key) {
        return known.clone();
    }
    let found = find();
    let mut memory = memory.borrow_mut();
    if memory.len() >= MAX_REMEMBERED {
        memory.clear();
    }
    memory.insert(key.to_owned(), found.clone());
    found
}
