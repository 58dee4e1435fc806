use std::sync::LazyLock;

use regex::Regex;

use super::value::MARK;
use super::{credentials, display, excerpt, redact};

const CASES: &str = include_str!("../../tests/data/records/secrets.txt");

fn cases() -> impl Iterator<Item = String> {
    let lines = CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.replace('⏎', "\n").replace('¦', ""))
}

/// The text with its secrets filled in, and what redaction should make of it.
fn planted(case: &str, random: &mut fastrand::Rng) -> (String, String) {
    static SLOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\d+)(x?)\}").unwrap());
    static SECRET: LazyLock<Regex> = LazyLock::new(|| Regex::new("«[^»]*»").unwrap());
    let filled = SLOT.replace_all(case, |slot: &regex::Captures<'_>| {
        let pick = |_| if slot[2].is_empty() { random.alphanumeric() } else { random.digit(16) };
        (0..slot[1].parse().unwrap()).map(pick).collect::<String>()
    });
    (filled.replace(['«', '»'], ""), SECRET.replace_all(case, MARK).into_owned())
}

#[test]
fn secrets_go_and_the_rest_stays() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut wrong = Vec::new();
    for case in cases() {
        let (text, expected) = planted(&case, &mut random);
        for found in [redact(&text), redact(&expected)] {
            if found != expected {
                wrong.push(format!("{case}\n    {found}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_cut_shows_only_what_the_whole_would() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in cases() {
        let (text, _) = planted(&case, &mut random);
        let whole = redact(&text);
        for limit in 0..text.len() {
            let part = excerpt(&text, 0, limit);
            assert!(whole.starts_with(&*part.text), "{case} cut at {limit}: {}", part.text);
            assert_eq!(part.is_cut, part.text != whole, "{case} cut at {limit}");
        }
    }
}

#[test]
fn any_splice_of_the_cases_gives_one_short_line() {
    let mut random = fastrand::Rng::with_seed(3);
    let cases: Vec<Vec<char>> = cases().map(|case| case.chars().collect()).collect();
    for _ in 0..20_000 {
        let mut text = String::new();
        for _ in 0..random.usize(1..5) {
            let case = random.choice(&cases).unwrap();
            let start = random.usize(..case.len());
            text.extend(&case[start..random.usize(start..=case.len())]);
            text.extend(random.choice(["", "", "\\", "é", "\u{1b}", "\"", "'", "\0"]));
        }
        let line = display(&text, 80);
        assert!(line.chars().count() <= 80 && !line.contains(char::is_control), "{text:?}");
    }
}

#[test]
fn display_marks_a_cut_and_drops_direction_overrides() {
    assert_eq!(display("abcdef", 4), "abc…");
    assert_eq!(display("abcd", 4), "abcd");
    assert_eq!(display("a\u{202e}b\nc", 9), "a b c");
}

#[test]
fn issued_secrets_are_recognised_in_a_file() {
    let forms = [
        "«ghp_{36}»",
        "key: «sk-ant-api03-{40}-{20}»",
        "id = «glpat-{20}»",
        "«xoxb-1837462950-2958173640-{24}»",
        "API_TOKEN = '«{32}»'",
        "{\"client_secret\": \"«{40x}»\"}",
        "AWS_SECRET_ACCESS_KEY=«{20}/{19}»",
        "password: «{20}»",
        "dsn = 'postgres://app:«{20}»@db/shop'",
        "{\"credentials\": {\"user\": \"me\", \"token\": \"«{32}»\"}}",
        "- name: DB_PASSWORD\n  value: «{24}»",
        "url = postgres://app:«{20}»@db/shop",
        "Authorization: Bearer «eyJ{30}.eyJ{40}.{43}»",
        "{\"private_key\": \"-----BEGIN PRIV¦ATE KEY-----\\n«{64}»\\n{64}\\n-----END PRIV¦ATE KEY-----\"}",
        "-----BEGIN EC PRIV¦ATE KEY-----\n«{64}»\n{64}\n-----END EC PRIV¦ATE KEY-----",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for form in forms {
        let form = format!("first line\n{}\nlast line\n", form.replace('¦', ""));
        let is_found = |_: &i32| !credentials(&planted(&form, &mut random).0).is_empty();
        let found = (0..200).filter(is_found).count();
        // By chance, a random text can look like a name or a placeholder.
        assert!(found >= 197, "{found} of 200: {form}");
    }
}
