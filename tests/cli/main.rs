//! Tests through the binary. They share one executable, which keeps linking quick.

mod cases;
mod check;
mod filters;
mod hook;
mod hosts;
mod install;
mod languages;
mod limits;
mod policy;
mod postures;
mod properties;
mod records;
mod replay;
mod sandbox;
mod scenes;
mod sweep;
mod tasks;
mod teams;
mod tools;
mod update;
mod waivers;
