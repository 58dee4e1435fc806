#![no_main]

libfuzzer_sys::fuzz_target!(|code: &str| {
    for interpreter in ["python3", "node", "ruby", "perl", "php"] {
        let command = format!("{interpreter} - <<'END_OF_CODE'\n{code}\nEND_OF_CODE");
        demur_fuzz::judge(&demur::Call::bash(&command));
    }
});
