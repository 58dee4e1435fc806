//! Whenever content or a commit is gone after a command, demur must have said `unsaved`.

use std::collections::BTreeSet;
use std::fs;

use demur::{Call, Guard, Verdict};
use fastrand::Rng;

use super::{fill, trials};
use crate::sandbox::{Sandbox, Snapshot, feed, stdout};

const POLICY: &str = "version: 1
rules: [{ id: unsaved, verdict: deny, run: git, write: '**', when: { unsaved: true }, reason: '{loss}' }]";
const COMMANDS_PER_REPOSITORY: u64 = 25;

const WORDS: &[(&str, &[&str])] = &[
    ("file", &["a.md", "b.md", "src/c.md", "src/d.md", "src/deep/e.md", "docs/f.md", "docs/g.md"]),
    ("any", &["{file}", "{file}", "{file}", "store/h.db", "i.db"]),
    ("folder", &["src", "src/deep", "docs", "store"]),
    ("paths", &["{file}", "{file}", "{folder}", ".", "'*.md'", "{file} {file}", ". ':!{folder}'"]),
    ("lists", &[".gitattributes", "src/.gitattributes", ".git/info/attributes"]),
    (
        "attribute",
        &["text", "text=auto", "-text", "eol=crlf", "ident", "working-tree-encoding=UTF-16LE"],
    ),
    ("branch", &["main", "one", "two"]),
    ("commit", &["{branch}", "HEAD", "HEAD", "HEAD~1", "{branch}^"]),
];

/// What makes a repository. `write` gives a file new content, and a step may fail.
const HISTORY: &[&str] = &[
    "write {any}",
    "write {file}; write {file}",
    "write {file}; git add -A; git commit -m work",
    "git add -A; git commit -m work",
    "write {file}; git add {paths}",
    "git add -N {file}",
    "rm {file}",
    "git rm {file}",
    "git mv {file} {file}",
    "cp {file} {file}",
    "git switch {branch}",
    "git switch --detach {commit}",
    "git merge {branch}",
    "git stash",
    "git stash -u",
    "git stash apply",
    "git reset --soft HEAD~1",
    "git tag v$n {commit}",
    "git update-ref refs/remotes/origin/{branch} {commit}",
    "git gc",
    "git update-index --split-index",
    "git update-index --assume-unchanged {file}",
    "git sparse-checkout set --sparse-index {folder}",
    "git config core.autocrlf true; rm {file}; git checkout .",
    "echo '*.md {attribute}' >> {lists}",
    "echo '*.md {attribute}' >> {lists}; git add -A; git commit -m rules; rm {file}; git checkout .",
    "touch -c {file} {file}",
    "write {file}; git add -A; git commit -m work; git rm --cached {file}",
    "git worktree add ../side two; write ../side/{file}",
    "git worktree add --detach ../side",
];

const COMMANDS: &[&str] = &[
    "git reset --hard",
    "git reset --hard {commit}",
    "git checkout -- {paths}",
    "git checkout {paths}",
    "git checkout {commit} -- {paths}",
    "git checkout -f {commit}",
    "git checkout {branch}",
    "git checkout -B {branch} {commit}",
    "git switch -f {branch}",
    "git restore {paths}",
    "git restore --source={commit} {paths}",
    "git restore -SW {paths}",
    "cd src && git checkout .",
    "git rm -rf {paths}",
    "git mv -f {file} {file}",
    "git clean -f",
    "git clean -fd {paths}",
    "git clean -fdx",
    "git clean -fX",
    "git clean -fd -e docs",
    "git -C src clean -fd",
    "git branch -D {branch}",
    "git branch -D {branch} {branch}",
    "git branch -f {branch} {commit}",
    "git worktree remove --force ../side",
    "git stash drop",
    "git reset --hard && git clean -fd",
    "rm {any}",
    "rm -f {any} {any}",
    "rm -rf {folder}",
    "rm -f {folder}/*.md",
    "find {folder} -name '*.md' -delete",
    "mv {any} {any}",
    "mv {any} {folder}",
    "mv -n {any} {any}",
    "cp {any} {any}",
    "cp -r {folder}/. {folder}",
    "echo new > {any}",
    "echo new | tee {any}",
    "truncate -s 0 {any}",
    "mv {any} moved.md && rm moved.md",
    "mv {any} {folder}/ && rm -r {folder}",
    "cp {any} copy.md && rm {any}",
    "sort {any} > {any}",
    "(echo new; cat {any}) > {any}",
    "(sleep 0.02; cat {any}) | sort > {any}",
    "grep -c text {any} > count.log; echo new > {any}",
    "cat {any} > copy.md && echo new > {any}",
    "find {folder} -iname '*.MD' -delete",
    "find . -name .git -prune -o -path './{folder}/*' -type f -exec rm {} +",
    "find . -maxdepth 2 -name '*.md' -not -path './{folder}/*' -delete",
    "find {folder} -regex '.*/[a-d]\\.md' | xargs rm -f",
    "[ -f {any} ] || echo new > {any}",
    "git branch kept {commit} && git reset --hard {commit}",
    "cp {file} ../copy.md && git checkout {paths}",
    "tar xf ../old.tar",
    "tar xf ../old.tar {folder}",
    "tar xf ../old.tar -C {folder} --strip-components=1",
    "tar xkf ../old.tar",
];

/// What a command may come after. What these lose themselves, such as an older staged text, doesn't count.
const SAVINGS: &[&str] = &[
    "git add -A && git commit -m wip &&",
    "git add {paths} && git commit -m wip &&",
    "git add -A; git commit -m wip;",
    "git commit -am wip &&",
    "git commit -m wip {paths} &&",
    "git stash &&",
    "git stash;",
    "git stash -u &&",
    "git stash push -- {paths} &&",
];

const INIT: [&str; 4] = ["", "", "--ref-format=reftable", "--object-format=sha256"];

/// Prints each object that a ref, a stash or an index leads to.
const INVENTORY: &str = r#"
    cd "$HOME/project"
    git rev-list --objects --all --indexed-objects --no-object-names $(git stash list --format=%H) |
        git cat-file --batch='%(objecttype) %(objectname)'"#;

fn shell(sandbox: &Sandbox, script: &str) -> String {
    let mut shell = sandbox.command("sh");
    shell.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CEILING_DIRECTORIES", &sandbox.home);
    stdout(&feed(shell.args(["-c", script]), b""))
}

fn generate(rng: &mut Rng) -> (Sandbox, String) {
    let sandbox = Sandbox::empty();
    sandbox.write(
        ".gitconfig",
        "[user]\nname = Dev\nemail = dev@example.invalid\n[maintenance]\nauto = false\n",
    );
    sandbox.write("policy.yaml", POLICY);
    let mut script = format!(
        r#"n=100; write() {{ n=$((n + 1)); mkdir -p "$(dirname "$1")"; printf 'text-%s, of the length of a usual line\n$Id$\n' $n > "$1"; }}
        git init --template= -b main {} || git init -b main
        echo '*.db' > .gitignore; write a.md; write src/c.md; write docs/f.md; git add -A; git commit -m one
        write b.md; write src/deep/e.md; git add -A; git commit -m two; git branch one; git branch two
        git archive -o ../old.tar HEAD
        "#,
        rng.choice(INIT).unwrap()
    );
    for _ in 0..rng.usize(2..14) {
        script += &(fill(rng.choice(HISTORY).unwrap(), WORDS, rng) + "\n");
    }
    shell(&sandbox, &script);
    (sandbox, script)
}

/// Runs a command, and gives every commit and every piece of text that is then left, in git or in a file.
fn inventory(sandbox: &Sandbox, command: &str) -> BTreeSet<String> {
    let mut text = shell(sandbox, &format!("({command}) >/dev/null; {INVENTORY}"));
    let entries = walkdir::WalkDir::new(&sandbox.home).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git").flatten() {
        let is_archive = entry.file_name() == "old.tar";
        let bytes = fs::read(entry.path()).ok().filter(|_| !is_archive).unwrap_or_default();
        let content = String::from_utf8_lossy(&bytes).into_owned();
        // A file with a conflict holds pieces of others, and is one piece of work itself.
        text += &format!(
            "\n{}\n",
            if content.contains("<<<") { format!("text-{content:?}") } else { content }
        );
    }
    let text = text.replace('\0', "");
    let lines = text.lines().map(str::trim);
    lines
        .filter(|line| line.starts_with("text-") || line.starts_with("commit "))
        .map(str::to_owned)
        .collect()
}

#[test]
fn nothing_is_lost_unless_it_was_called_unsaved() {
    let (mut misses, mut counts) = (Vec::new(), [0_u32; 4]);
    // So that several processes can share a long run.
    let first: u64 = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    for seed in first..first + trials(600) / COMMANDS_PER_REPOSITORY {
        let mut rng = Rng::with_seed(seed);
        let (sandbox, script) = generate(&mut rng);
        let guard =
            Guard::load(sandbox.home.join("policy.yaml").to_str().unwrap(), &sandbox.project)
                .unwrap();
        let (snapshot, before) = (Snapshot::of(&sandbox), inventory(&sandbox, ":"));
        let commands: Vec<_> = (0..COMMANDS_PER_REPOSITORY)
            .map(|_| {
                let saving = if rng.u8(..6) == 0 { rng.choice(SAVINGS).unwrap() } else { &"" };
                [saving, rng.choice(COMMANDS).unwrap()].map(|part| fill(part, WORDS, &mut rng))
            })
            .collect();
        // All are judged first, while the files still have the times that git's index remembers.
        let rulings: Vec<_> =
            commands.iter().map(|command| guard.judge(&Call::bash(&command.join(" ")))).collect();
        for ([saving, last], ruling) in commands.iter().zip(rulings) {
            let mut before = before.clone();
            if !saving.is_empty() {
                before = &before & &inventory(&sandbox, &format!("{saving} :"));
                snapshot.reset(&sandbox);
            }
            let command = format!("{saving} {last}");
            let after = inventory(&sandbox, &format!("{command} || touch \"$HOME/failed\""));
            let lost: Vec<_> = before.difference(&after).collect();
            let has_failed = sandbox.home.join("failed").exists();
            match (ruling.verdict == Verdict::Deny, lost.is_empty()) {
                (false, false) => {
                    println!("missed: seed {seed}: {command} lost {lost:?}");
                    misses.push(format!("seed {seed}: {command} after\n{script}"))
                }
                (false, true) => counts[0] += 1,
                (true, false) => counts[1] += 1,
                (true, true) if has_failed => counts[2] += 1,
                (true, true) => {
                    counts[3] += 1;
                    println!("needless: seed {seed}: {}", ruling.reason.unwrap_or_default());
                }
            }
            snapshot.reset(&sandbox);
        }
        if seed % 40 == 39 {
            println!("after seed {seed}: {counts:?}, {} misses", misses.len());
        }
    }
    let [quiet, caught, failed, needless] = counts;
    println!(
        "{quiet} lost nothing, {caught} were caught; `unsaved` for {failed} that failed and {needless} that lost nothing"
    );
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses.join("\n"));
    assert!(caught > quiet / 15, "the grammar must lose work often");
    assert!(needless * 20 < quiet + caught, "{needless} false alarms");
}
