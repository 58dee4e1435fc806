//! Compiles the built-in policies ahead of time, and links the binary statically.

#![allow(
    dead_code,
    unused_imports,
    unfulfilled_lint_expectations,
    reason = "the library's modules do more than the build needs"
)]

mod languages;
mod link;
mod policies;
mod words;

#[path = "../src/brace.rs"]
mod brace;
#[path = "../src/glob.rs"]
mod glob;
#[path = "../src/verdict.rs"]
mod verdict;

#[path = "../src/catalog"]
mod catalog {
    pub mod kind;
    pub mod spec;
}

#[path = "../src/policy"]
mod policy {
    pub mod format;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for input in ["build", "policies"] {
        println!("cargo::rerun-if-changed={input}");
    }
    policies::compile()?;
    link::with_stack();
    Ok(link::statically()?)
}
