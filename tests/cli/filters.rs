//! Real grep, sed, awk and the rest judge the claim that a pipeline shows no secret.
//!
//! The pipelines come from the grammar below, and only read a file in the scratch folder.
//! `PIPELINES=N` tries more.

use fastrand::Rng;
use rayon::prelude::*;

use crate::sandbox::{Sandbox, stdout};

/// No name, plain value or filter has these, so one in the output came from a secret.
const SECRET_LETTERS: [char; 4] = ['j', 'J', 'z', 'Z'];
const LINES: &[&str] = &[
    "PORT=3000",
    "DEBUG=true",
    "LOG_LEVEL=\"info\"",
    "export BASE_URL=http://localhost:3000/api",
    "EMPTY=",
    "",
    "# Server settings",
    "DB=jZjz",
    "DB_PORT_NAME=Jz=zJ",
    "API_KEY=\"jz Zj\"",
    "# OLD=zZjJ",
    "NOTE=\"jJ\nzZzj\nZj=zz\"",
    "DEBUG_USER = zjzJ # jz",
];
const STAGES: &[&str] = &[
    "grep {grep} '{pattern}'",
    "grep {grep} {grep} '{pattern}'",
    "grep -E {grep} '{pattern}|{pattern}'",
    r"grep {grep} '{pattern}\|{pattern}'",
    "grep {grep} -e '{pattern}' -e '{pattern}'",
    "head -{n}",
    "head -n -{n}",
    "tail -n {n}",
    "tail -n +{n}",
    "sed -n '{address}p'",
    "sed '{address}d'",
    "sed '{address}!d'",
    "sed {n}q",
    "sed 's/{pattern}/{with}/'",
    "sed 's/{pattern}/{with}/g; {address}d'",
    "sed -n 's/{pattern}/{with}/p'",
    r"sed -E 's/^({pattern}|{pattern})=.*/\1=x/'",
    "awk '/{pattern}/'",
    "awk -F= '{test} {print}'",
    "awk '{test} {print}'",
    "cut -d= -f{fields}",
    "cut -s -d= -f{fields}",
    "cut -d: -f{fields}",
    "cut -c{fields}",
    "sort",
    "cat",
];
const CHOICES: &[(&str, &[&str])] = &[
    (
        "{grep}",
        &["", "", "-i", "-v", "-w", "-x", "-o", "-n", "-H", "-F", "-A1", "-B1", "-C 2", "-m1"],
    ),
    ("{address}", &["{n}", "{n},{n}", "{n},$", "$", "/{pattern}/"]),
    ("{test}", &["", "NR=={n}", "NF>1", "!/{pattern}/", "$1==\"PORT\"", "$1 ~ /{pattern}/ && NF"]),
    ("{print}", &["{print}", "{print $1}", "{print $2}", "{print $1, $3}", "{print $1 \"=x\"}"]),
    ("{with}", &["", "=x", "&", "[&]"]),
    ("{fields}", &["1", "2", "1-", "-3", "1,3", "2-4"]),
    ("{n}", &["1", "2", "3", "5"]),
    (
        "{pattern}",
        &[
            "PORT",
            "^PORT",
            "^PORT=",
            "debug",
            "DEBUG",
            "URL",
            "^#",
            "^$",
            "=",
            "=.*",
            "=.*$",
            ".",
            "^[A-Z_]*=",
            "^[^=]*",
            "[0-9]$",
            "e$",
            "[[:upper:]]*_",
            "DB",
            "3",
            "^..",
            "PORT=3000",
            "[a-y]*",
            "t.*e",
        ],
    ),
];

fn stage(random: &mut Rng) -> String {
    let mut stage = (*random.choice(STAGES).unwrap()).to_owned();
    for (slot, choices) in CHOICES {
        while stage.contains(slot) {
            stage = stage.replacen(slot, random.choice(*choices).unwrap(), 1);
        }
    }
    stage
}

fn pipeline(random: &mut Rng) -> String {
    let first = match random.u8(..6) {
        0 => format!("cat .env | {}", stage(random)),
        1 => format!("{} < .env", stage(random)),
        2 => format!("{} other.txt .env", stage(random)),
        3 => format!("cat other.txt .env | {}", stage(random)),
        _ => format!("{} .env", stage(random)),
    };
    (0..random.u8(..3)).fold(first, |so_far, _| format!("{so_far} | {}", stage(random)))
}

#[test]
fn a_pipeline_that_passes_shows_no_secret() {
    const PER_FILE: usize = 25;
    let count = std::env::var("PIPELINES").map_or(300, |count| count.parse().unwrap());
    let try_file = |seed: usize| {
        let (sandbox, mut random) = (Sandbox::empty(), Rng::with_seed(seed as u64));
        let ending = if random.u8(..5) == 0 { "\r\n" } else { "\n" };
        let lines: Vec<_> = (0..7).map(|_| *random.choice(LINES).unwrap()).collect();
        let mark = if random.u8(..5) == 0 { "\u{feff}" } else { "" };
        let text = [mark, &lines.join(ending), ending].concat();
        sandbox.write("project/.env", &text);
        sandbox.write("project/other.txt", "one\nPORT\n");
        let pipelines = (0..PER_FILE).map(|_| pipeline(&mut random));
        let passed = pipelines.filter(|pipeline| sandbox.bash(pipeline).verdict() == "pass");
        let check = |pipeline: &String| {
            let shown = stdout(&sandbox.command("sh").args(["-c", pipeline]).output().unwrap());
            assert!(!shown.contains(SECRET_LETTERS), "{pipeline}\nof {text:?}\nshows {shown:?}");
        };
        passed.inspect(check).count()
    };
    let passed: usize = (0..count / PER_FILE).into_par_iter().map(try_file).sum();
    println!("{passed} of {count} passed, and showed no secret");
    assert!(passed * 5 > count);
}
