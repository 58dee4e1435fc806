//! Tests through the binary. They share one executable, which keeps linking quick.

mod cases;
mod check;
mod install;
mod records;
mod replay;
mod sandbox;
