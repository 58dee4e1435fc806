//! The manual's links lead somewhere, and the output that it quotes is real.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::{files_in, in_repository};
use crate::sandbox::{Sandbox, stdout};

fn pages() -> Vec<PathBuf> {
    ["", "docs", "policies/languages", "policies/words"]
        .map(|folder| files_in(folder, "md"))
        .concat()
}

fn without_code_blocks(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// As GitHub makes them from headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        heading.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    without_code_blocks(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let mut broken = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&without_code_blocks(&page)) {
            let target = match &found[1] {
                "" => page.clone(),
                file => page.with_file_name(file),
            };
            let has = |anchor: regex::Match| anchors(&target).contains(&anchor.as_str().to_owned());
            if !target.exists() || !found.get(2).is_none_or(has) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(in_repository("README.md")).unwrap();
    for page in files_in("docs", "md") {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(readme.contains(&link), "README.md lacks {link}");
    }
}

fn assert_quotes(page: &str, output: &str) {
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = fs::read_to_string(in_repository(page)).unwrap();
    assert!(!output.is_empty());
    assert!(unwrapped(&text).contains(&unwrapped(output)), "{page} should quote: {output}");
}

#[test]
fn the_readme_shows_real_output() {
    let sandbox = Sandbox::clean();
    let write = |text: &str| {
        sandbox.write("project/src/app.py", text);
        sandbox.write("project/src/db.py", text);
    };
    let last_line = || {
        let output = stdout(&sandbox.demur(&["explain", "git reset --hard"]));
        output.lines().last().unwrap().to_owned()
    };
    write("start\n");
    sandbox.commit();
    assert_quotes("README.md", &last_line());
    write("start\na day of work\n");
    assert_quotes("README.md", &last_line());
}

#[test]
fn the_page_for_the_blocked_shows_a_real_denial() {
    let answer = Sandbox::clean().bash("git push -f");
    let code = Regex::new("waive [0-9a-f]{8}").unwrap();
    assert_quotes("docs/blocked.md", &code.replace(answer.reason(), "waive 62ff7128"));
}

#[test]
fn the_page_on_testing_shows_a_real_explanation() {
    let sandbox = Sandbox::with_policy(include_str!("../../../policies/examples/team.yaml"));
    let command = "touch db/migrations/002.sql && cd web && timeout 60 git push";
    let output = sandbox.demur(&["explain", "--branch", "main", command]);
    assert_quotes("docs/check.md", &stdout(&output));
}
