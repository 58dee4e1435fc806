//! Pinned includes, and `demur update`.

use std::fs;

use crate::sandbox::{Sandbox, stdout};

const BASE: &str =
    "version: 1\nrules: [{ include: ../more/.demur.yaml }, { include: builtin:git }]";
const MORE: &str = "version: 1\nrules: [{ id: ship, verdict: deny, run: ship }]\n";

/// Commits files to `~/shared`, and gives the commit's id.
fn publish(sandbox: &Sandbox, files: &[(&str, &str)]) -> String {
    for (name, text) in files {
        sandbox.write(&format!("shared/{name}"), text);
    }
    for args in [&["init"][..], &["add", "."], &["commit", "-m", "policy"]] {
        sandbox.git(&[&["-C", "../shared"], args].concat());
    }
    let head = sandbox.command("git").args(["-C", "../shared", "rev-parse", "HEAD"]).output();
    stdout(&head.unwrap()).trim().to_owned()
}

fn pin(sandbox: &Sandbox, rev: &str, path: &str) {
    let include = format!("{{ git: ../shared, rev: {rev}, path: {path} }}");
    sandbox.write("project/.demur.yaml", format!("version: 1\nrules:\n  - include: {include}"));
}

fn pinned() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let rev = publish(&sandbox, &[("team/base.yaml", BASE), ("more/.demur.yaml", MORE)]);
    pin(&sandbox, &rev, "team/base.yaml");
    (sandbox, rev)
}

/// The exit status, and all that it printed.
fn update(sandbox: &Sandbox, args: &[&str]) -> (i32, String) {
    let output = sandbox.demur(&[&["update"], args].concat());
    (output.status.code().unwrap(), stdout(&output) + &String::from_utf8_lossy(&output.stderr))
}

#[test]
fn the_copy_is_all_that_a_fresh_clone_needs() {
    let (sandbox, _) = pinned();
    assert!(sandbox.bash("ls").reason().contains("run `demur update`"));
    assert_eq!(update(&sandbox, &["--check"]).0, 1);
    assert!(!sandbox.project.join(".demur").exists());
    assert_eq!(update(&sandbox, &[]).0, 0);
    assert_eq!(update(&sandbox, &["--check"]), (0, "The copies are up to date.\n".to_owned()));
    sandbox.commit();

    fs::rename(sandbox.home.join("shared"), sandbox.home.join("gone")).unwrap();
    fs::rename(&sandbox.project, sandbox.home.join("first")).unwrap();
    let mut clone = sandbox.command("git");
    clone.current_dir(&sandbox.home).args([
        "clone",
        "-qc",
        "core.autocrlf=true",
        "first",
        "project",
    ]);
    assert!(clone.status().unwrap().success());
    assert!(sandbox.bash("ship").reason().contains("[ship]"));
    assert_eq!(sandbox.bash("ls").verdict(), "pass");
    assert_eq!(sandbox.bash("rm -r .demur").verdict(), "ask");
}

#[test]
fn an_edited_copy_is_an_error_that_update_mends() {
    let (sandbox, rev) = pinned();
    update(&sandbox, &[]);
    let copy = format!("project/.demur/pinned/{rev}/more/_demur.yaml");
    assert!(sandbox.home.join(&copy).exists());
    sandbox.write(&copy, MORE.replace("deny", "pass"));
    assert!(sandbox.bash("ls").reason().contains("was edited"));
    assert!(stdout(&sandbox.demur(&["check"])).contains("stale-copy"));
    update(&sandbox, &[]);
    assert!(sandbox.bash("ship").reason().contains("[ship]"));
}

#[test]
fn a_new_pin_shows_what_changes_and_drops_the_old_copy() {
    let (sandbox, old) = pinned();
    update(&sandbox, &[]);
    sandbox.commit();
    let new = publish(&sandbox, &[("more/.demur.yaml", &MORE.replace("deny", "ask"))]);
    pin(&sandbox, &new, "team/base.yaml");
    let (status, said) = update(&sandbox, &[]);
    assert!(status == 0 && said.contains("ship in ") && said.contains("milder"), "{said}");
    assert!(!sandbox.project.join(".demur/pinned").join(old).exists());
}

#[test]
fn what_cannot_be_copied_is_named() {
    let (sandbox, _) = pinned();
    sandbox.link("shared/link.yaml", "../project/.env");
    let rev = publish(&sandbox, &[("out.yaml", "version: 1\nrules: [{ include: ../x.yaml }]")]);
    for (rev, path, cause) in [
        ("main", "team/base.yaml", "full id"),
        (&"0".repeat(40), "team/base.yaml", "no such commit"),
        (&rev, "missing.yaml", "no such file"),
        (&rev, "link.yaml", "no such file"),
        (&rev, "../../x.yaml", "leaves the pinned"),
        (&rev, "out.yaml", "leaves the pinned"),
    ] {
        pin(&sandbox, rev, path);
        let (status, said) = update(&sandbox, &[]);
        assert!(status == 2 && said.contains(cause), "{path}: {said}");
    }
}
