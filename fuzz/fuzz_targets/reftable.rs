#![no_main]

const SETTINGS: &str = "[core]\nrepositoryformatversion = 1\n[extensions]\nrefStorage = reftable\n";

libfuzzer_sys::fuzz_target!(|table: &[u8]| {
    let files: [(&str, &[u8]); 5] = [
        (".git/HEAD", b"ref: refs/heads/.invalid\n"),
        (".git/config", SETTINGS.as_bytes()),
        (".git/objects/info/packs", b""),
        (".git/reftable/tables.list", b"a.ref\n"),
        (".git/reftable/a.ref", table),
    ];
    demur_fuzz::judge_among("git branch -D topic; git push --force-with-lease", files);
});
