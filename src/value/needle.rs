//! What can be searched for in a text. It stands in for `std::str::pattern::Pattern`, which stable
//! Rust can't name.

use std::ops::Range;

/// Known text. It never matches an unknown part.
pub trait Needle: Copy {
    fn first_in(self, marked: &str) -> Option<Range<usize>>;
    fn last_in(self, marked: &str) -> Option<Range<usize>>;
    fn off_start(self, marked: &str) -> Option<&str>;
    fn off_end(self, marked: &str) -> Option<&str>;
}

macro_rules! like_pattern {
    () => {
        fn first_in(self, marked: &str) -> Option<Range<usize>> {
            marked.match_indices(self).next().map(|(at, found)| at..at + found.len())
        }

        fn last_in(self, marked: &str) -> Option<Range<usize>> {
            marked.rmatch_indices(self).next().map(|(at, found)| at..at + found.len())
        }

        fn off_start(self, marked: &str) -> Option<&str> {
            marked.strip_prefix(self)
        }

        fn off_end(self, marked: &str) -> Option<&str> {
            marked.strip_suffix(self)
        }
    };
}

impl Needle for char {
    like_pattern!();
}

impl Needle for &str {
    like_pattern!();
}

impl<const N: usize> Needle for [char; N] {
    like_pattern!();
}

impl<F: Fn(char) -> bool + Copy> Needle for F {
    like_pattern!();
}
