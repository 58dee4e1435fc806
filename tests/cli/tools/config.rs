//! An alias means to demur what it means to real git, and a push goes to the same branch.

use fastrand::Rng;

use super::{fill, trials};
use crate::sandbox::{Sandbox, feed, stdout};

const WORDS: &[(&str, &[&str])] = &[
    (
        "file",
        &[
            ".gitconfig",
            ".gitconfig",
            ".config/git/config",
            "system.cfg",
            "global.cfg",
            "extra.cfg",
            "project/.git/config",
            "project/.git/config.worktree",
        ],
    ),
    (
        "section",
        &[
            "[{alias}]\n{up} = {value}\n",
            "[{alias}] {up}={value} ; a comment\r\n",
            "[alias \"sub\"]\n{up} = {value}\n",
            "[include]\npath = ~/extra.cfg\n",
            "[includeIf \"{condition}\"]\n\tPath = ~/extra.cfg\n",
            "[extensions]\nworktreeConfig = true\n",
        ],
    ),
    ("alias", &["alias", "Alias"]),
    ("up", &["up", "UP", "down"]),
    (
        "value",
        &["push --force", "\"push --force\"", "push \\\n --force", "pull", "pull # push --force"],
    ),
    (
        "condition",
        &[
            "gitdir:~/project/",
            "gitdir:project/.git",
            "gitdir:~/other/",
            "gitdir/i:~/PROJECT/",
            "onbranch:feature",
            "onbranch:main",
            "hasconfig:remote.*.url:https://example.invalid/**",
        ],
    ),
    (
        "variable",
        &[
            "GIT_CONFIG_GLOBAL=~/global.cfg",
            "GIT_CONFIG_NOSYSTEM=1",
            "XDG_CONFIG_HOME=~/none",
            "A=1",
            "A=1",
        ],
    ),
    (
        "setting",
        &[
            "push.default=upstream",
            "push.default=current",
            "push.default=matching",
            "branch.feature.merge=refs/heads/main",
            "remote.origin.push=refs/heads/feature:refs/heads/main",
            "remote.origin.push=HEAD",
            "remote.origin.push=refs/heads/feature:refs/heads/other",
            "remote.pushDefault=origin",
        ],
    ),
    ("arguments", &["", "", "origin", "origin feature", "origin HEAD", "origin feature:other"]),
];

#[test]
fn aliases_agree() {
    let mut forced = 0;
    for seed in 0..trials(60) {
        let (mut rng, sandbox) = (Rng::with_seed(seed), Sandbox::clean());
        sandbox.write("project/.git/config", "[remote \"origin\"]\nurl = https://example.invalid/app.git\n[core]\nrepositoryformatversion = 0\n");
        sandbox.write("extra.cfg", fill("[alias]\nup = {value}\n", WORDS, &mut rng));
        for _ in 0..5 {
            let (file, section) =
                (fill("{file}", WORDS, &mut rng), fill("{section}", WORDS, &mut rng));
            let is_misplaced = (file == "extra.cfg" && section.contains("extra.cfg"))
                || (section.contains("extensions") && file != "project/.git/config");
            if !is_misplaced {
                let old = std::fs::read_to_string(sandbox.home.join(&file)).unwrap_or_default();
                sandbox.write(&file, old + &section);
            }
        }
        let variables = fill("GIT_CONFIG_SYSTEM=~/system.cfg {variable}", WORDS, &mut rng);
        let lookup = format!("{variables} git config alias.up");
        let is_forced =
            stdout(&feed(sandbox.command("sh").args(["-c", &lookup]), b"")).contains("--force");
        let answer = sandbox.bash(&format!("{variables} git up"));
        assert_eq!(
            answer.verdict(),
            if is_forced { "deny" } else { "pass" },
            "seed {seed}: {answer:?}"
        );
        forced += u32::from(is_forced);
    }
    assert!(forced > 5);
}

#[test]
fn a_push_that_reaches_main_is_seen() {
    let policy = "version: 1\nrules: [{id: main, verdict: deny, run: git push, when: {branch: main}, reason: No.}]";
    let sandbox = Sandbox::clean();
    sandbox.write("project/.demur.yaml", policy);
    sandbox.git(&["clone", "--bare", ".", "../origin.git"]);
    sandbox.git(&["remote", "add", "origin", "../origin.git"]);
    sandbox.git(&["config", "branch.feature.remote", "origin"]);
    let (mut rng, mut reached) = (Rng::with_seed(0), 0);
    for _ in 0..trials(60) {
        let command =
            fill("git -c {setting} -c {setting} -c {setting} push {arguments}", WORDS, &mut rng);
        let output = feed(
            sandbox.command("sh").args(["-c", &format!("{command} --dry-run --porcelain")]),
            b"",
        );

        let answer = sandbox.bash(&command);
        if output.status.success() {
            let reaches_main = stdout(&output).contains(":refs/heads/main");
            assert_eq!(answer.verdict() == "deny", reaches_main, "{command}");
            reached += u32::from(reaches_main);
        }
    }
    assert!(reached > 5);
}
