//! What the commands make of a repository with several policies.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, stdout};

const ROOT: &str = "version: 1
rules:
  - { id: make, verdict: deny, run: make deploy }
  - include: builtin:default
";
const PAY: &str = "version: 1
rules: [{ id: ledger, verdict: deny, write: ./ledger, owner: '@acme/pay' }]
";

fn monorepo() -> Sandbox {
    let sandbox = Sandbox::with_policy(ROOT);
    sandbox.write("project/teams/pay/.demur.yaml", PAY);
    sandbox
}

fn report(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_slice(&sandbox.demur(&[args, &["--format", "json"]].concat()).stdout).unwrap()
}

fn findings(sandbox: &Sandbox) -> Vec<String> {
    let finding = |it: &Value| format!("{} {}", it["code"], it["rule"]).replace('"', "");
    report(sandbox, &["check"])["findings"].as_array().unwrap().iter().map(finding).collect()
}

#[test]
fn every_command_finds_a_nested_policy() {
    let sandbox = monorepo();
    assert_eq!(
        report(&sandbox, &["check"])["files"],
        json!([".demur.yaml", "teams/pay/.demur.yaml"])
    );
    let listed = &report(&sandbox, &["rules", "@acme/pay"])["layers"];
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["folder"]), (1, &json!("teams/pay")));
    let explained = stdout(&sandbox.demur(&["explain", "touch teams/pay/ledger/a"]));
    assert!(explained.contains("layer:   project (teams/pay/.demur.yaml)"), "{explained}");
    let event = sandbox.event("Bash", json!({ "command": "rm -r teams" }));
    sandbox.write("project/event.json", event.to_string());
    assert_eq!(report(&sandbox, &["replay", "event.json"])["rules"][0]["id"], "ledger");

    sandbox.write("project/teams/web/.demur.yml", "version: 1\nrules: 3");
    for command in ["check", "rules", "doctor", "replay"] {
        let output = sandbox.demur(&[command]);
        let said = stdout(&output) + &String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains("web/.demur.yml:2"), "{command}: {said}");
    }
}

#[test]
fn a_call_loads_only_the_policies_on_its_path() {
    let sandbox = monorepo();
    sandbox.write("project/teams/web/.demur.yaml", PAY);
    let cached = || std::fs::read_dir(sandbox.home.join(".cache/demur")).unwrap().count();
    sandbox.bash("ls teams; cat README.md");
    assert_eq!(cached(), 1);
    sandbox.bash("touch teams/pay/a");
    assert_eq!(cached(), 2);
}

#[test]
fn what_a_higher_layer_overrules_is_reported() {
    let sandbox = monorepo();
    assert_eq!(findings(&sandbox), [""; 0]);
    sandbox.write(
        "project/teams/web/.demur.yaml",
        "version: 1
rules:
  - { id: mine, verdict: pass, run: make deploy }
  - { id: milder, verdict: ask, run: git push --force }
  - { id: fine, verdict: pass, run: make test }
  - { id: offer, verdict: deny, run: ship, instead: make deploy now }
  - { include: builtin:files, disable: fs/home }
",
    );
    let expected = ["overruled mine", "overruled milder", "overruled offer", "overruled null"];
    assert_eq!(findings(&sandbox), expected);
}

#[test]
fn a_built_in_rules_offer_that_the_policy_denies_is_reported() {
    let sandbox = Sandbox::with_policy(&ROOT.replace("make deploy", "git push"));
    assert_eq!(findings(&sandbox), ["included-instead make"]);
}

#[test]
fn the_digest_is_the_one_that_records_carry() {
    let sandbox = monorepo();
    sandbox.commit();
    sandbox.bash("touch teams/pay/ledger/a");
    let digest = report(&sandbox, &["log"])["policy"].clone();
    assert_eq!(report(&sandbox, &["rules"])["digest"], digest);
    assert!(stdout(&sandbox.demur(&["rules", "fs/*"])).contains(digest.as_str().unwrap()));
    sandbox.write("project/.demur.yaml", ROOT.replace('\n', "\r\n"));
    assert_eq!(report(&sandbox, &["rules"])["digest"], digest);
    sandbox.write("project/.demur.yaml", PAY);
    assert_ne!(report(&sandbox, &["rules"])["digest"], digest);
    let then = report(&sandbox, &["rules", "--at", "HEAD", "make", "deploy"]);
    assert_eq!((&then["digest"], &then["layers"][0]["rules"][0]["id"]), (&digest, &json!("make")));
}

#[test]
fn a_recursive_action_finds_a_policy_among_many_folders() {
    let sandbox = Sandbox::new();
    for team in 0..100 {
        sandbox.write(&format!("project/teams/{team}/a.txt"), "");
    }
    let policy = "version: 1\nrules: [{ id: books, verdict: deny, read: ./books }]";
    sandbox.write("project/teams/7/deep/.demur.yaml", policy);
    sandbox.commit();
    assert!(sandbox.bash("tar cf - teams | base64").reason().contains("[books]"));
}
