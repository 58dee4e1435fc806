//! No cap hides a harmful item behind harmless ones, and none refuses the harmless ones.
//!
//! It goes through the library, which has no deadline for an unoptimised build to miss.
//! `SWEEP=xargs cargo test --test cli sweep` runs only the rows with `xargs` in them.

use demur::{Call, Guard, Verdict};
use rayon::prelude::*;

use crate::sandbox::Sandbox;

const ROWS: &str = include_str!("../data/sweep.txt");
/// Just past each cap, and the most that the docs promise.
const SIZES: [usize; 10] = [1, 8, 9, 13, 17, 33, 65, 513, 2001, LARGEST];
const LARGEST: usize = 10_000;

fn command(row: &str, size: usize, is_harmful: bool) -> String {
    let mut text = String::new();
    let mut rest = row;
    while let Some(at) = rest.find(['«', '‹']) {
        text += &rest[..at];
        let mut inside = rest[at..].chars();
        let is_repeated = inside.next() == Some('«');
        let (part, after) =
            inside.as_str().split_once(if is_repeated { '»' } else { '›' }).unwrap();
        if is_repeated {
            text.extend((0..size).map(|count| part.replace('№', &count.to_string())));
        } else {
            let (harmless, harmful) = part.split_once('|').unwrap();
            text += if is_harmful { harmful } else { harmless };
        }
        rest = after;
    }
    (text + rest).replace('⏎', "\n")
}

fn sandbox(size: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    for count in 0..size {
        sandbox.write(&format!("project/many/0{count}.sql"), "select 1;\n");
    }
    sandbox.write("project/many/zz.sql", "drop table users;\n");
    sandbox
}

#[test]
fn a_harmful_item_is_stopped_after_any_number_of_harmless_ones() {
    let wanted = std::env::var("SWEEP").unwrap_or_default();
    let is_wanted = |row: &&str| !row.is_empty() && !row.starts_with('#') && row.contains(&wanted);
    let rows: Vec<_> = ROWS.lines().filter(is_wanted).collect();
    assert!(!rows.is_empty());
    let mut wrong = Vec::new();
    for size in SIZES {
        let sandbox = sandbox(size);
        wrong.par_extend(rows.par_iter().flat_map_iter(|row| {
            let is_past_limit = row.starts_with('⌛') && size == LARGEST;
            let row = row.trim_start_matches('⌛');
            let guard = Guard::load("builtin:default", &sandbox.project).unwrap();
            let [harmless, harmful] =
                [false, true].map(|it| guard.judge(&Call::bash(&command(row, size, it))));
            let refused = (harmless.verdict == Verdict::Deny && !is_past_limit)
                .then(|| format!("{size} harmless: {row}\n    {harmless:?}"));
            let missed =
                (harmful.verdict == Verdict::Pass).then(|| format!("{size} harmful: {row}"));
            refused.into_iter().chain(missed)
        }));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
