use super::kinds;
use crate::catalog::kind::SqlKind;
use crate::value::{TextBuf, Unknown};

fn sorted(mut kinds: Vec<SqlKind>) -> Vec<SqlKind> {
    kinds.sort_by_key(|kind| *kind as u8);
    kinds
}

/// Each line's kinds and its SQL.
fn cases() -> impl Iterator<Item = (Vec<SqlKind>, String)> {
    let lines = include_str!("../../../tests/data/sql.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let (names, sql) = line.split_once(' ').unwrap();
        let names = names.split(',').filter(|name| *name != "nothing");
        let expected = names.map(|name| serde_json::from_value(name.into()).unwrap());
        (
            sorted(expected.collect()),
            sql.replace('⏎', "\n").replace('…', TextBuf::from(Unknown::ANY).marked()),
        )
    })
}

#[test]
fn each_text_has_its_kinds() {
    let wrong: Vec<_> = cases()
        .map(|(expected, sql)| (expected, sorted(kinds(&sql)), sql))
        .filter(|(expected, found, _)| expected != found)
        .map(|(expected, found, sql)| format!("{sql}\n    {found:?}, not {expected:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn quoted_text_is_never_a_statement() {
    for (_, sql) in cases().filter(|(_, sql)| !sql.contains('\\')) {
        let query = format!("SELECT '{}'", sql.replace('\'', "''"));
        assert_eq!(kinds(&query), [SqlKind::Read], "{query}");
    }
}

#[test]
fn nothing_that_follows_hides_a_drop() {
    let pieces: Vec<_> = cases()
        .flat_map(|(_, sql)| sql.split_inclusive(' ').map(str::to_owned).collect::<Vec<_>>())
        .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5000 {
        let noise: String =
            (0..12).map(|_| pieces[random.usize(..pieces.len())].as_str()).collect();
        let cut: String = noise.chars().filter(|_| random.u8(..12) > 0).collect();
        assert!(kinds(&format!("DROP TABLE t; {cut}")).contains(&SqlKind::Drop), "{cut}");
    }
}

#[test]
fn long_and_deep_text_is_read_to_its_end() {
    for filler in ["(", "(1),", "NOT ", "DELETE FROM t WHERE (", "$a ", "/* */", "\\d "] {
        let sql = format!(
            "DELETE FROM t WHERE {}; DROP TABLE t",
            filler.repeat(if filler == "(" { 600_000 } else { 20_000 })
        );
        assert!(kinds(&sql).contains(&SqlKind::Drop), "{filler}");
    }
    let nested = (0..100).fold("SELECT 1".to_owned(), |sql, n| format!("DO $q{n}$ {sql} $q{n}$"));
    assert!(kinds(&nested).contains(&SqlKind::Drop));
}
