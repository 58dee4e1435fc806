//! Runs a policy's regexes, each built when it is first needed.

use std::cell::RefCell;

use foldhash::HashMap;

/// Beyond this, the full engine's speed makes up for the time that it takes to build.
const MAX_SHORT_BYTES: usize = 512;
const MAX_REMEMBERED: usize = 512;

pub fn matches(source: &str, text: &str) -> bool {
    thread_local! {
        static LITE: RefCell<HashMap<String, Option<regex_lite::Regex>>> = RefCell::default();
        static FULL: RefCell<HashMap<String, regex::Regex>> = RefCell::default();
    }
    // regex-lite builds many times as fast, and differs only on Unicode and on syntax that it refuses.
    if text.len() <= MAX_SHORT_BYTES && text.is_ascii() && source.is_ascii() {
        let answer = LITE.with_borrow_mut(|built| {
            let lite = remembered(built, source, || regex_lite::Regex::new(source).ok());
            lite.as_ref().map(|lite| lite.is_match(text))
        });
        if let Some(answer) = answer {
            return answer;
        }
    }
    // A panic is a denial, which is right if a regex can't be built after all.
    let build = || regex::Regex::new(source).expect("the regex was checked when it was compiled");
    FULL.with_borrow_mut(|built| remembered(built, source, build).is_match(text))
}

fn remembered<'a, T>(
    built: &'a mut HashMap<String, T>,
    source: &str,
    build: impl FnOnce() -> T,
) -> &'a T {
    if !built.contains_key(source) {
        if built.len() >= MAX_REMEMBERED {
            built.clear();
        }
        built.insert(source.to_owned(), build());
    }
    &built[source]
}

#[cfg(test)]
mod tests {
    use crate::policy::format::compile::pattern;
    use crate::policy::format::compiled::ArchivedTextPattern;
    use crate::policy::format::syntax::Pattern;

    #[test]
    fn the_literals_and_the_small_engine_change_no_match() {
        const WORDS: [&str; 10] = ["push", "PUSH", "ask", "a", "-", " ", "\n", "7", "é", "\u{17f}"];
        const SIGNS: [&str; 20] = [
            "^",
            "$",
            ".*",
            "?",
            "+",
            "{2}",
            "|",
            "(?i)",
            "(?m)",
            r"\b",
            r"\B",
            r"\w",
            r"\s+",
            r"\D",
            "[^a]",
            "[a-s]",
            "[[:upper:]]",
            "[a-z&&[^p]]",
            "(push|ask)",
            "(?:a-)?",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |parts: &[&str]| -> String {
            (0..random.usize(1..6)).map(|_| parts[random.usize(..parts.len())]).collect()
        };
        let mut matched = 0;
        for _ in 0..400 {
            let source = text(&[&WORDS[..], &WORDS[..4], &SIGNS].concat());
            let Ok(reference) = regex::Regex::new(&source) else { continue };
            let lowered = pattern::text(&Pattern::Regex(source.clone())).unwrap();
            let bytes = rkyv::to_bytes::<rkyv::rancor::Panic>(&lowered[0]).unwrap();
            let ours = rkyv::access::<ArchivedTextPattern, rkyv::rancor::Panic>(&bytes).unwrap();
            for candidate in (0..60).map(|_| text(&WORDS)) {
                let expected = reference.is_match(&candidate);
                assert_eq!(ours.matches(&candidate), expected, "{source:?} {candidate:?}");
                matched += usize::from(expected);
            }
        }
        assert!(matched > 1000);
    }
}
