//! `verify` and `prune`.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{assert_log, chained, file, log, parsed, records, sandbox, text};
use crate::sandbox::Sandbox;

/// Never regenerate this file: it stands for the records that users already have.
const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/records/version-1.jsonl");

/// One record on each of the first days of 2020.
fn with_history(days: usize) -> Sandbox {
    let sandbox = sandbox();
    sandbox.bash("ls");
    let record = records(&sandbox).remove(0);
    let dated = (1..=days).map(|day| {
        let mut record = record.clone();
        record["time"] = json!(format!("2020-01-{day:02}T12:00:00.000Z"));
        record
    });
    fs::write(file(&sandbox), chained(dated)).unwrap();
    sandbox
}

#[test]
fn version_1_records_still_verify_and_read() {
    let sandbox = sandbox();
    assert_log(&sandbox, &["verify", VERSION_1], 0, "8 records, intact");
    assert_eq!(parsed(&log(&sandbox, &[VERSION_1, "--format", "json"]).1).len(), 8);
    assert_log(&sandbox, &["stats", VERSION_1], 0, "8 calls");
}

#[test]
fn tampering_is_found_at_its_first_line() {
    let sandbox = sandbox();
    (0..4).for_each(|n| _ = sandbox.bash(&format!("echo {n}")));
    let original = text(&sandbox);
    let [a, b, c, d] = original.lines().collect::<Vec<_>>()[..] else { panic!() };
    let edited = b.replace("echo", "true");
    let added = b.replacen('{', r#"{"extra":1,"#, 1);
    let repeated = b.replacen('{', r#"{"verdict":"deny","#, 1);
    let repeated_inside = b.replace(r#"{"command""#, r#"{"command":"rm a","command""#);
    let cases: [(&[&str], u32); 11] = [
        (&[a, &edited, c, d], 2),
        (&[a, &added, c, d], 2),
        (&[a, &repeated, c, d], 2),
        (&[a, &repeated_inside, c, d], 2),
        (&[a, c, d], 2),
        (&[b, c, d], 1),
        (&[a, b, b, c, d], 3),
        (&[a, c, b, d], 2),
        (&[a, b, "", c, d], 3),
        (&[a, b, &c[..40], c, d], 3),
        (&[a, b, c, &d[..40]], 4),
    ];
    for (lines, bad) in cases {
        fs::write(file(&sandbox), lines.join("\n") + "\n").unwrap();
        assert_log(&sandbox, &["verify"], 1, &format!("broken at line {bad}:"));
    }
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..60 {
        let (mut bytes, at) = (original.clone().into_bytes(), random.usize(..original.len() - 1));
        bytes[at] ^= 1 << random.u32(..8);
        fs::write(file(&sandbox), bytes).unwrap();
        let line = original[..at].matches('\n').count() + 1;
        assert_log(&sandbox, &["verify"], 1, &format!("broken at line {line}:"));
    }
}

#[test]
fn records_saved_by_another_program_verify() {
    let sandbox = with_history(3);
    let resaved = text(&sandbox).replace("\":", "\": ").replace('\n', "\r\n");
    fs::write(file(&sandbox), format!("\u{feff}{}", resaved.trim_end())).unwrap();
    sandbox.bash("ls");
    assert_log(&sandbox, &["verify"], 0, "4 records, intact");
}

#[test]
fn a_known_head_shows_a_cut_off_tail() {
    let sandbox = with_history(3);
    let (original, head) = (text(&sandbox), records(&sandbox)[2]["hash"].clone());
    let with_head = ["verify", "--head", head.as_str().unwrap()];
    assert_log(&sandbox, &["verify"], 0, with_head[2]);
    sandbox.bash("ls");
    assert_log(&sandbox, &with_head, 0, "4 records");
    fs::write(file(&sandbox), original.split_inclusive('\n').take(2).collect::<String>()).unwrap();
    assert_log(&sandbox, &with_head, 1, "cut off");
    fs::remove_file(file(&sandbox)).unwrap();
    assert_log(&sandbox, &with_head, 1, "is gone");
}

#[test]
fn a_pruned_chain_verifies_and_grows() {
    let sandbox = with_history(6);
    assert_log(&sandbox, &["prune", "--before", "2019-01-01"], 0, "removed 0 records");
    for (before, removed, left) in
        [("2020-01-03", 2, 5), ("2020-01-05", 2, 4), ("2999-01-01", 4, 1)]
    {
        assert_log(&sandbox, &["prune", "--before", before], 0, &format!("removed {removed} "));
        assert_log(&sandbox, &["verify"], 0, "intact");
        sandbox.bash("ls");
        assert_log(&sandbox, &["verify"], 0, &format!(": {left} record"));
        assert_eq!(parsed(&log(&sandbox, &["--format", "json"]).1).len(), left);
    }
}

#[test]
fn pruning_hides_no_tampering() {
    let sandbox = with_history(6);
    assert_log(&sandbox, &["prune", "--before", "2020-01-03"], 0, "removed 2");
    fs::write(file(&sandbox), text(&sandbox).split_once('\n').unwrap().1).unwrap();
    assert_log(&sandbox, &["verify"], 1, "broken at line 1:");
    assert_log(&sandbox, &["prune", "--before", "2020-01-06"], 2, "Nothing was pruned");
    assert_log(&sandbox, &["prune", "--before", "2020-01-06", "--force"], 0, "removed 2");
    assert_log(&sandbox, &["verify"], 0, "1 record, intact");
}

#[test]
fn hooks_at_once_and_beside_a_prune_make_one_chain() {
    let (sandbox, is_pruned) = (with_history(9), AtomicBool::new(false));
    let hook = || {
        let calls = (0..).take_while(|&call| call < 4 || !is_pruned.load(Ordering::Relaxed));
        calls.take(40).inspect(|_| assert!(sandbox.bash("ls").json.is_null())).count()
    };
    let calls: usize = std::thread::scope(|scope| {
        let hooks: Vec<_> = (0..32).map(|_| scope.spawn(hook)).collect();
        for before in ["2020-01-04", "2020-01-07", "2020-01-10"] {
            assert_log(&sandbox, &["prune", "--before", before], 0, "removed 3");
        }
        is_pruned.store(true, Ordering::Relaxed);
        hooks.into_iter().map(|hook| hook.join().unwrap()).sum()
    });
    assert_log(&sandbox, &["verify"], 0, &format!("{calls} records, intact"));
}

#[test]
fn a_record_from_the_future_does_not_stop_a_prune() {
    let sandbox = with_history(6);
    let mut history = records(&sandbox);
    for at in [1, 5] {
        history[at]["time"] = json!("2999-01-01T00:00:00.000Z");
    }
    fs::write(file(&sandbox), chained(history)).unwrap();
    assert_log(&sandbox, &["prune", "--before", "2020-02-01"], 0, "removed 5");
    assert_log(&sandbox, &["verify"], 0, "1 record, intact");
}

#[cfg(unix)]
#[test]
fn a_pruned_file_keeps_its_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let sandbox = with_history(3);
    // Only root can give the file away, and only root could take it over.
    let _ = std::os::unix::fs::chown(file(&sandbox), Some(65534), Some(65534));
    fs::set_permissions(file(&sandbox), fs::Permissions::from_mode(0o700)).unwrap();
    let owner = || file(&sandbox).metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    assert_log(&sandbox, &["prune", "--before", "2020-01-03"], 0, "removed 2");
    assert_eq!(owner(), before);
    assert_eq!(file(&sandbox).metadata().unwrap().mode() & 0o700, 0o700);
}

#[cfg(unix)]
#[test]
fn an_interrupted_prune_leaves_no_copy() {
    let sandbox = with_history(3);
    let (path, original) = (file(&sandbox), text(&sandbox));
    let files = || fs::read_dir(path.parent().unwrap()).unwrap().count();
    let before = files();
    // The lock holds the prune back with its copy made.
    let holder = fs::File::open(&path).unwrap();
    holder.lock().unwrap();
    for signal in ["-INT", "-KILL"] {
        let mut prune = sandbox.command(crate::sandbox::DEMUR);
        prune.args(["log", "prune", "--before", "2020-01-03"]).stderr(std::process::Stdio::null());
        let mut prune = prune.spawn().unwrap();
        while files() == before && prune.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let kill = format!("kill {signal} {}", prune.id());
        if prune.try_wait().unwrap().is_none() {
            sandbox.command("sh").args(["-c", &kill]).status().unwrap();
        }
        assert!(!prune.wait().unwrap().success());
        assert!(files() == before || signal == "-KILL");
    }
    drop(holder);
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
    assert_log(&sandbox, &["prune", "--before", "2020-01-03"], 0, "removed 2");
    assert_eq!(files(), before);
}

/// The script is written from the documented format, and shares no code with demur.
#[cfg(unix)]
#[test]
fn the_example_script_verifies_a_chain_too() {
    if which::which("python3").is_err() {
        assert!(std::env::var_os("CI").is_none(), "python3 is not installed");
        return println!("skipped: python3 is not installed");
    }
    let sandbox = with_history(4);
    let is_intact = || {
        let mut python = sandbox.command("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/verify.py")).arg(file(&sandbox));
        python.output().unwrap().stdout.starts_with(b"intact")
    };
    assert_log(&sandbox, &["prune", "--before", "2020-01-03"], 0, "removed 2 ");
    sandbox.bash("echo 'é 😀'");
    assert!(is_intact());
    fs::write(file(&sandbox), text(&sandbox).replace("echo", "ohce")).unwrap();
    assert!(!is_intact());
}
