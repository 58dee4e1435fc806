//! What a record holds, and what it must not.

use serde_json::{Value, json};

use super::{assert_log, hash_of, records, sandbox, text};
use crate::sandbox::{DEMUR, Sandbox, feed, stdout};

fn stored(sandbox: &Sandbox, tool: &str, input: Value) -> Value {
    sandbox.hook(&sandbox.event(tool, input));
    records(sandbox).pop().unwrap()
}

#[test]
fn a_record_says_who_did_what_and_why_it_was_stopped() {
    let sandbox = sandbox();
    let mut event = sandbox.event("Bash", json!({ "command": "git commit -m x && npm publish" }));
    event["agent_type"] = "reviewer".into();
    let answer = sandbox.hook(&event);
    let record = &records(&sandbox)[0];
    let expected = json!({
        "version": 1, "prev": null, "session_id": "session-1", "tool_use_id": "toolu_0001",
        "agent": "reviewer", "mode": "default", "cwd": sandbox.project, "project": sandbox.project,
        "branch": "feature", "tool": "Bash", "input": event["tool_input"], "verdict": "deny",
        "answer": "deny", "fault": false, "reason": answer.reason(),
        "rules": [{ "id": "no-publish", "verdict": "deny", "class": "C7", "layer": "project" }],
        "trials": [{ "id": "commits", "verdict": "warn", "class": null, "layer": "project" }],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&record[key], value, "{key}");
    }
    assert_eq!(record["policy"].as_str().unwrap().len(), 64);
    record["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
}

#[test]
fn passes_and_faults_are_recorded_privately() {
    let sandbox = sandbox();
    sandbox.bash("ls");
    feed(sandbox.command(DEMUR).arg("hook"), b"{not json");
    let found: Vec<_> =
        records(&sandbox).iter().map(|it| json!([it["verdict"], it["fault"]])).collect();
    assert_eq!(found, [json!(["pass", false]), json!(["deny", true])]);
    #[cfg(unix)]
    for (path, mode) in super::file(&sandbox).ancestors().zip([0o600, 0o700]) {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, mode);
    }
    assert_log(&sandbox, &[], 0, "(fault)");
}

#[test]
fn a_message_that_speaks_of_secrets_is_kept() {
    let command = "git commit -m \"$(cat <<'E'\nKeep secrets out of logs\n\nAsked for by the secret scanner.\nE\n)\"";
    let record = stored(&sandbox(), "Bash", json!({ "command": command }));
    assert_eq!(record["input"]["command"], command);
}

#[test]
fn file_contents_are_not_stored() {
    let sandbox = sandbox();
    let calls = [
        ("Write", json!({ "file_path": "/home/dev/project/a", "content": "PRIVATE" })),
        ("Edit", json!({ "file_path": "a", "old_string": "PRIVATE", "new_string": "PRIVATE" })),
        ("MultiEdit", json!({ "file_path": "a", "edits": [{ "new_string": "PRIVATE" }] })),
        ("NotebookEdit", json!({ "notebook_path": "a.ipynb", "new_source": "PRIVATE" })),
        ("mcp__fs__edit_file", json!({ "path": "a", "edits": [{ "newText": "PRIVATE" }] })),
        ("mcp__fs__save", json!({ "path": "a", "text": "PRIVATE", "other": "x\nPRIVATE" })),
        ("mcp__hub__push", json!({ "files": [{ "name": "a", "fileContents": ["PRIVATE"] }] })),
    ];
    for (tool, input) in calls {
        assert!(stored(&sandbox, tool, input)["input"].to_string().contains(" bytes omitted]"));
    }
    assert!(!text(&sandbox).contains("PRIVATE"), "{}", text(&sandbox));
}

#[test]
fn a_here_document_is_kept_unless_it_goes_to_a_file() {
    let sandbox = sandbox();
    let written = [
        "cat > a <<EOF\nPRIVATE\nEOF\nls",
        "cat <<'E F' >> a\nPRIVATE\nE F\nls",
        "mkdir d && cat <<-\"EOF\" | sudo tee d/a >/dev/null\n\tPRIVATE\n\tEOF\nls",
        "cat <<EOF \\\n  > a\nPRIVATE\nEOF\nls",
        "cat >a <<A; cat >b <<B\nPRIVATE\nA\nPRIVATE\nB\nls",
        "cat <<EOF |\nPRIVATE\nEOF\ntee a\nls",
        "cat > a <<EOF\n\tEOF\nPRIVATE\nEOF\nls",
        "git apply <<\\EOF\nPRIVATE\nEOF\nls",
        "{ cat <<EOF\nPRIVATE\nEOF\n} > a\nls",
        "ssh host 'cat > a <<EOF\nPRIVATE\nEOF'\nls",
        "bash <<A\ncat > a <<B\nPRIVATE\nB\nA\nls",
    ];
    for command in written {
        let record = stored(&sandbox, "Bash", json!({ "command": command }));
        let kept = record["input"]["command"].as_str().unwrap();
        assert!(!kept.contains("PRIVATE") && kept.ends_with("\nls"), "{kept}");
    }
    let kept = [
        "git commit -m \"$(cat <<'EOF'\nA message\nEOF\n)\" 2>&1",
        "bash <<EOF > out.log\nmake\nEOF",
        "kubectl apply -f - <<EOF\nkind: Pod\nEOF",
        "cat <<EOF 2>/dev/null\nhello\nEOF",
        "cat <<< hello > a\nls",
        "echo $((1 << 4)) | tee a\nls",
        "grep '<<EOF' a > b\nrm b",
    ];
    for command in kept {
        let record = stored(&sandbox, "Bash", json!({ "command": command }));
        assert_eq!(record["input"]["command"], command);
    }
}

#[test]
fn planted_secrets_reach_neither_records_nor_answers() {
    let policy = "version: 1\nrules: [{ id: all, verdict: deny, run: '*', tool: 'mcp__*' }]";
    let sandbox = Sandbox::with_policy(policy);
    let token = ["gh", "p_", &"PLANTED".repeat(6)].concat();
    let commands = [
        format!("echo {token}"),
        format!("echo {}{token}", "x ".repeat(8185)),
        "mysql -pPLANTED".to_owned(),
        "curl -u 'me:two PLANTED' https://me:PLANTED@example.com?token=PLANTED".to_owned(),
        "curl -H 'Authorization: Bearer PLANTED' -d '{\"password\": \"a PLANTED\"}' x".to_owned(),
        "tool --password 'two PLANTED'".to_owned(),
        "env DB_PASSWORD='two PLANTED' make".to_owned(),
    ];
    let inputs = [
        json!({ "apiKey": "PLANTED", "headers": { "Cookie": "a=PLANTED" } }),
        json!({ "secret": { "any": ["PLANTED"] }, token.as_str(): 1 }),
        json!({ "env": [{ "name": "DB_PASSWORD", "value": "PLANTED" }] }),
        json!({ "args": ["mysql", "-pPLANTED", "--token", "PLANTED", "--password", "a PLANTED"] }),
        json!({ "command": "mysql", "args": ["-pPLANTED"] }),
        json!({ "element": "Password field", "text": "PLANTED" }),
        json!({ "fields": [{ "selector": "input[name=api-key]", "value": "PLANTED" }] }),
        json!({ "password": "PLANTED", "note": "it is PLANTED" }),
    ];
    let answers = (commands.iter().map(|command| sandbox.bash(command)))
        .chain(inputs.map(|input| sandbox.hook(&sandbox.event("mcp__a__b", input))));
    for answer in answers {
        assert_eq!(answer.verdict(), "deny");
        assert!(!answer.json.to_string().contains("PLA"), "{}", answer.json);
    }
    assert_eq!(text(&sandbox).lines().find(|line| line.contains("PLA")), None);
}

#[test]
fn a_value_stays_secret_wherever_it_flows() {
    let policy = "version: 1
rules: [{ id: all, verdict: ask, run: [curl, rm, tool], reason: '{command} {url} {path}' }]";
    let commands = [
        "API_TOKEN=PLANTED; curl \"https://example.com/get/$API_TOKEN\"",
        "API_TOKEN=PLANTED; OTHER=$API_TOKEN; unset API_TOKEN; rm x/$OTHER",
        "PASSWORD=\"it's PLANTED\"; tool \"$PASSWORD\" $PASSWORD",
        "TOKEN=4PLANTED0123456789; tool ${TOKEN:1:12}",
        "URL=postgres://me:PLANTED@db/app; P=${URL##*:}; tool ${P%@*}",
        "X=PLANTED; tool $X; mysql -p$X",
        "login() { curl -u me:$1 example.com; }; login PLANTED",
        "tool PLANTED; tool --password PLANTED",
        "echo PLANTED | tool add DB_PASSWORD",
    ];
    for command in commands {
        let sandbox = Sandbox::with_policy(policy);
        sandbox.write("project/run.sh", command);
        for call in [command, "bash run.sh"] {
            let answer = sandbox.bash(call);
            assert_eq!(answer.verdict(), "ask", "{command}");
            let explained = ["text", "json"]
                .map(|format| stdout(&sandbox.demur(&["explain", "--format", format, call])));
            let shown = [answer.json.to_string(), text(&sandbox), explained.concat()].concat();
            assert!(!shown.contains("LANTE"), "{command}: {shown}");
        }
    }
}

#[test]
fn a_stock_password_leaves_its_namesakes_readable() {
    let command = "docker run -e POSTGRES_PASSWORD=postgres postgres";
    let record = stored(&sandbox(), "Bash", json!({ "command": command }));
    assert_eq!(record["input"]["command"], "docker run -e POSTGRES_PASSWORD=[redacted] postgres");
}

#[test]
fn a_huge_input_leaves_a_small_record() {
    let sandbox = sandbox();
    let deep = (0..100).fold(json!(1), |inner, _| json!([inner]));
    for input in [json!("x y ".repeat(100_000)), json!(vec!["x y ".repeat(9); 10_000]), deep] {
        let record = stored(&sandbox, "mcp__a__b", json!({ "any": input }));
        assert!(record["cut"] == true && record.to_string().len() < 40_000);
    }
}

fn random_json(random: &mut fastrand::Rng, depth: usize) -> Value {
    let text = |random: &mut fastrand::Rng| -> String {
        let odd = ['a', 'B', '1', '"', '\\', '/', '\0', '\n', '\u{7f}', 'é', '\u{fb33}', '😀'];
        (0..random.usize(..4)).map(|_| random.choice(odd).unwrap()).collect()
    };
    match random.usize(..if depth == 0 { 5 } else { 9 }) {
        0 => json!(random.i64(..) >> random.u32(..64)),
        1 => json!(f64::from_bits(random.u64(..))),
        2 => json!(random.choice([1.0, -0.0, 1e20, 1e21, 1e-7, 0.1]).unwrap()),
        3 => json!([u64::MAX, 1_u64 << 53]),
        4 => text(random).into(),
        5 => (0..3).map(|_| random_json(random, depth - 1)).collect(),
        _ => (0..6).map(|_| (text(random), random_json(random, depth - 1))).collect(),
    }
}

#[test]
fn any_input_hashes_as_rfc_8785_says() {
    let (sandbox, mut random) = (sandbox(), fastrand::Rng::with_seed(5));
    for _ in 0..40 {
        let input = json!({ "hash": "x", "any": random_json(&mut random, 3) });
        let record = stored(&sandbox, "mcp__a__b", input);
        assert_eq!(record["hash"], hash_of(&record), "{record}");
    }
    assert_log(&sandbox, &["verify"], 0, "40 records, intact");
    for record in super::parsed(&super::log(&sandbox, &["--format", "json"]).1) {
        assert_eq!(record["hash"], hash_of(&record), "{record}");
    }
}
