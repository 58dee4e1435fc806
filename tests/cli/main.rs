//! Tests through the binary. They share one executable, which keeps linking quick.

mod install;
mod records;
mod sandbox;
