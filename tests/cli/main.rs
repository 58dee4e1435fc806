//! Tests through the binary. They share one executable, which keeps linking quick.

mod cases;
mod check;
#[cfg(unix)] // A real shell is its judge.
mod filters;
mod hook;
mod hosts;
mod install;
mod languages;
#[cfg(target_os = "linux")] // No other system enforces `ulimit -v`.
mod limits;
mod policy;
mod postures;
mod properties;
mod records;
mod replay;
mod sandbox;
mod scenes;
#[cfg(unix)] // It is slow, and the same on every system.
mod sweep;
#[cfg(unix)] // Its tasks run shell scripts.
mod tasks;
mod teams;
#[cfg(unix)] // A real shell runs its commands.
mod tools;
mod update;
#[cfg(unix)] // It needs a pseudo-terminal.
mod waivers;
