//! Differential tests, in which real git, ripgrep and grep are the judges.
//!
//! Unlike the cases, these commands are run. They come from fixed grammars, and name nothing outside
//! their sandbox. `TRIALS=20000` makes a longer run, and `--nocapture` shows the figures.

mod config;
mod search;
mod stakes;

use fastrand::Rng;

fn trials(usual: u64) -> u64 {
    std::env::var("TRIALS").map_or(usual, |count| count.parse().unwrap())
}

/// A template with each `{name}` replaced by one of that list's choices, which may be templates too.
fn fill(template: &str, lists: &[(&str, &[&str])], rng: &mut Rng) -> String {
    let mut text = template.to_owned();
    while let Some((name, choices)) =
        lists.iter().find(|(name, _)| text.contains(&format!("{{{name}}}")))
    {
        text = text.replacen(&format!("{{{name}}}"), rng.choice(*choices).unwrap(), 1);
    }
    text
}
