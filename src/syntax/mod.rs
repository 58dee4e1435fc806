//! Pure parsers: text in, a tree out.

pub mod document;
pub mod just;
pub mod make;
