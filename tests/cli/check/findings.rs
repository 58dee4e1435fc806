//! What `check` finds, and how it says so. `INSTA_UPDATE=always` rewrites the snapshots.

use std::fs;

use serde_json::json;

use super::{codes, files_in, in_repository, json};
use crate::sandbox::{DEMUR, Sandbox, feed, stdout};

const JSON: [&str; 3] = ["check", "--format", "json"];
const WARNS: &str =
    "version: 1\nrules:\n  - { id: é, verdict: deny, tool: bash }\n  - include: builtin:default\n";

fn fixture(name: &str) -> String {
    fs::read_to_string(in_repository("tests/data/check").join(name)).unwrap()
}

fn sandbox_with(policy: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("project/.demur.yaml", policy);
    sandbox.write("project/base.yml", fixture("base.yml"));
    sandbox
}

/// The report without its last line, whose counts change as demur learns programs.
fn findings(sandbox: &Sandbox) -> String {
    stdout(&sandbox.demur(&["check"])).split("Checked ").next().unwrap().trim_end().to_owned()
}

#[test]
fn each_finding_reads_as_its_snapshot() {
    for path in files_in("tests/data/check", "yaml") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let text = findings(&sandbox_with(fs::read(&path).unwrap()));
        match name {
            "clean" | "layouts" => assert_eq!(text, "", "{name}"),
            _ => insta::assert_snapshot!(name, text),
        }
    }
}

#[test]
fn files_that_are_not_read_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("project/demur.yaml", WARNS);
    let missing = stdout(&sandbox.demur(&["check", "nowhere.yaml"]));
    insta::assert_snapshot!(format!("{}{missing}", stdout(&sandbox.demur(&["check"]))));
}

#[test]
fn warnings_fail_only_when_strict() {
    let status = |policy: &str, args: &[&str]| sandbox_with(policy).demur(args).status.code();
    assert_eq!(status(WARNS, &["check"]), Some(0));
    assert_eq!(status(WARNS, &["check", "--strict"]), Some(1));
    assert_eq!(status(&fixture("examples.yaml"), &["check"]), Some(1));
    assert_eq!(status(&fixture("clean.yaml"), &["check", "--strict"]), Some(0));
}

#[test]
fn json_and_sarif_place_a_finding_alike() {
    let sandbox = sandbox_with(WARNS);
    let finding = &json(&sandbox.demur(&JSON))["findings"][0];
    let place = ["file", "line", "column", "end_column", "rule"].map(|key| finding[key].clone());
    assert_eq!(json!(place), json!([".demur.yaml", 3, 35, 39, "é"]));

    sandbox.write("project/my rules.yaml", WARNS);
    let mut from_below = sandbox.command(DEMUR);
    from_below.current_dir(sandbox.project.join("src"));
    let log = json(&feed(from_below.args(["check", "--format", "sarif", "../my rules.yaml"]), b""));
    let run = &log["runs"][0];
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], run["results"][0]["ruleId"]);
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "my%20rules.yaml" },
            "region": { "startLine": 3, "startColumn": 35, "endLine": 3, "endColumn": 39 },
        })
    );
}

#[test]
fn a_policy_reads_the_same_however_it_is_saved() {
    let clean = fixture("dodged.yaml");
    let crlf = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 5] = [
        crlf.into(),
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace("deny", "Deny").into(),
    ];
    let expected = findings(&sandbox_with(&clean));
    for bytes in saved {
        let sandbox = sandbox_with(bytes);
        assert_eq!(findings(&sandbox), expected);
        assert_eq!(sandbox.bash("terraform destroy").verdict(), "deny");
        assert_eq!(sandbox.bash("terraform plan").verdict(), "pass");
    }
}

#[test]
fn a_pasted_line_separator_shifts_no_line_number() {
    let sandbox = sandbox_with("version: 1\ndescription: 'a\u{2028}b'\nrules: [{ id: a }]");
    assert!(sandbox.bash("ls").reason().contains(".demur.yaml:3:"));
}

#[test]
fn examples_ignore_the_machine_and_nothing_is_written() {
    let sandbox = sandbox_with(
        "version: 1
rules:
  - id: here
    verdict: deny
    run: make
    when: [{ branch: feature }, { env: { CI: '*' } }]
    examples: { miss: make, match: { command: make, env: { CI: '1' } } }
  - id: there
    verdict: ask
    write: README.md
    when: { exists: false }
    examples: { match: touch README.md, miss: { command: touch README.md, exists: true } }
  - id: through-a-script
    verdict: deny
    run: git push --force
    examples: { match: npm run nuke }
  - include: builtin:default
",
    );
    let files = || walkdir::WalkDir::new(&sandbox.home).into_iter().count();
    let before = files();
    let output = feed(sandbox.command(DEMUR).env("CI", "true").args(JSON), b"");
    assert_eq!(codes(&output), [""; 0]);
    assert_eq!(files(), before);
}

#[test]
fn an_included_file_is_checked_and_may_be_overruled() {
    let sandbox = sandbox_with(
        "version: 1
rules:
  - { id: ours, verdict: pass, run: make deploy }
  - { id: also-ours, verdict: deny, run: make x }
  - { include: team.yaml, disable: off }
  - include: builtin:default
",
    );
    sandbox.write(
        "project/team.yaml",
        "version: 1
rules:
  - { id: lifted, verdict: deny, run: make deploy, instead: make x, examples: { match: make deploy } }
  - { id: off, verdict: deny, run: cmake, examples: { match: cmake } }
  - { id: wrong, verdict: deny, run: ninja, examples: { match: meson } }
",
    );
    let report = json(&sandbox.demur(&["check", "--format", "json", "team.yaml", ".demur.yaml"]));
    assert_eq!((&report["errors"], &report["warnings"]), (&json!(1), &json!(1)), "{report}");
    assert_eq!(report["findings"][0]["code"], "included-instead");
    assert_eq!(report["findings"][1]["rule"], "wrong");
}

#[test]
fn a_report_shows_no_secret_and_steers_no_terminal() {
    let token = format!("ghp_{}", "a1B2c3".repeat(6));
    let sandbox = sandbox_with(format!(
        "version: 1\nrules:\n  - {{ id: \"\\e[2J\", verdict: deny, run: a, examples: {{ match: b {token} }} }} # \u{202e}\n"
    ));
    sandbox.write("project/vault.yaml", "phrase: correct horse\n");
    let text = stdout(&sandbox.demur(&["check", ".demur.yaml", ".env", "vault.yaml"]));
    assert!(text.contains("failed-example") && text.contains("vault.yaml:1"), "{text}");
    for hidden in [&token, "not-real", "horse", "\u{1b}", "\u{202e}"] {
        assert!(!text.contains(hidden), "{text}");
    }
}

#[test]
fn damaged_policies_never_crash_it() {
    const PIECES: [&str; 14] =
        ["*", "&a ", "!", "[", "}", "\"", ": ", "\n", "\t", "é", "\r", "#", "\u{2028}", "- "];
    let (mut random, sandbox) = (fastrand::Rng::with_seed(6), sandbox_with(""));
    let mut args = vec!["check".to_owned()];
    for path in files_in("tests/data/check", "yaml") {
        let text = fs::read_to_string(path).unwrap().replace("builtin:default", "base.yml");
        for _ in 0..20 {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            let name = format!("damaged-{}.yaml", args.len());
            let piece = random.choice(PIECES).unwrap();
            sandbox
                .write(&format!("project/{name}"), [&text[..start], piece, &text[end..]].concat());
            args.push(name);
        }
    }
    let output = feed(sandbox.command(DEMUR).args(args), b"");
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
}
