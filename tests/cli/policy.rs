//! Loading policies.

use jiff::{SignedDuration, Timestamp};

use crate::sandbox::{Sandbox, stdout};

#[test]
fn an_exception_ends_at_its_time_of_day() {
    let verdict = |expires: String| {
        let rules = format!("{{id: a, verdict: pass, run: x, expires: '{expires}'}}");
        let policy = format!("version: 1\nrules: [{rules}, {{id: b, verdict: ask, run: x}}]");
        Sandbox::with_policy(&policy).bash("x").verdict().to_owned()
    };
    let from_now = |minutes, format: &str| {
        (Timestamp::now() + SignedDuration::from_mins(minutes)).strftime(format).to_string()
    };
    for format in ["%FT%TZ", "%F %R", "%FT%R+00:00"] {
        assert_eq!(verdict(from_now(5, format)), "pass", "{format}");
        assert_eq!(verdict(from_now(-5, format)), "ask", "{format}");
    }
    assert_eq!(verdict(from_now(5, "%FT%R+02:00")), "ask");
    assert_eq!(verdict(from_now(5, "%F")), "pass");
    assert_eq!(verdict(from_now(5, "%FT%R[Asia/Tokyo]")), "deny");
}

#[test]
fn json_has_nothing_raw_that_a_terminal_would_obey() {
    let id = "a\u{9b}\u{202e}\u{7f}\u{2028}\u{e0041}";
    let sandbox = Sandbox::with_policy(
        r#"{version: 1, rules: [{id: "a\u009b\u202e\x7f\u2028\U000e0041", verdict: ask, run: x}]}"#,
    );
    let event = sandbox.event("Bash", serde_json::json!({ "command": "x" }));
    sandbox.write("project/event.json", event.to_string());
    let print = |args: &[&str]| stdout(&sandbox.demur(&[args, &["--format", "json"]].concat()));
    for args in [&["rules"][..], &["replay", "event.json"], &["explain", "x"], &["check"]] {
        let json = print(args);
        assert!(json.starts_with('{') && !json.contains(|c| c != 'a' && id.contains(c)), "{json}");
    }
    let rules: serde_json::Value = serde_json::from_str(&print(&["rules"])).unwrap();
    assert_eq!(rules["layers"][0]["rules"][0]["id"], id);
}

/// The hook's verdict on `touch FILE` for a user who can't enter `folder`.
#[cfg(unix)]
fn with_closed(sandbox: &Sandbox, folder: &str, file: &str) -> (String, String) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    use crate::sandbox::{Answer, DEMUR, feed};

    let folder = sandbox.home.join(folder);
    let set_mode = |mode| std::fs::set_permissions(&folder, PermissionsExt::from_mode(mode));
    let run = |subcommand: &str, input: String| {
        let mut command = sandbox.command(DEMUR);
        if cfg!(target_os = "linux") && sandbox.home.metadata().unwrap().uid() == 0 {
            // Root stays root, without the capabilities that override a file's mode.
            // SAFETY: `prctl` is a bare system call.
            unsafe { command.pre_exec(drop_overrides) };
        }
        feed(command.arg(subcommand), input.as_bytes())
    };
    set_mode(0o000).unwrap();
    let event = sandbox.event("Bash", serde_json::json!({ "command": format!("touch {file}") }));
    let (answer, doctor) = (run("hook", event.to_string()), run("doctor", String::new()));
    set_mode(0o700).unwrap();
    (Answer::of(&answer).verdict().to_owned(), stdout(&doctor))
}

#[cfg(unix)]
fn drop_overrides() -> std::io::Result<()> {
    #[cfg(target_os = "linux")]
    for dac_override_or_read_search in [1, 2] {
        // SAFETY: it takes only numbers.
        unsafe { libc::prctl(libc::PR_CAPBSET_DROP, dac_override_or_read_search, 0, 0, 0) };
    }
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_policy_in_a_closed_folder_is_not_absent() {
    let sandbox = Sandbox::new();
    sandbox.write(".config/demur/policy.yaml", "version: 1");
    sandbox.write("project/pay/.demur.yaml", "version: 1");
    for folder in [".config/demur", ".config"] {
        let (verdict, doctor) = with_closed(&sandbox, folder, "a");
        assert!(verdict == "deny" && doctor.contains("policy file can't be read"), "{doctor}");
    }
    assert_eq!(with_closed(&sandbox, "project/pay", "pay/a").0, "deny");
    assert_eq!(with_closed(&sandbox, "project/pay", "a").0, "pass");
    assert_eq!(with_closed(&sandbox, "Documents", "../Documents/a").0, "pass");
}

#[test]
fn a_legacy_encoding_is_an_error_only_where_it_spoils_a_pattern() {
    let sandbox = Sandbox::clean();
    let answer = |rule: &[u8]| {
        sandbox.write("project/.demur.yaml", [b"version: 1\nrules:\n  - ", rule].concat());
        sandbox.bash("ls")
    };
    assert_eq!(answer(b"{ id: a, verdict: deny, read: a } # donn\xe9es").verdict(), "pass");
    let spoilt = answer(b"{ id: a, verdict: deny, read: donn\xe9es }");
    assert!(spoilt.reason().contains("save the file as UTF-8"), "{spoilt:?}");
}
