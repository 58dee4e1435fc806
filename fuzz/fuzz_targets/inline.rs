#![no_main]

libfuzzer_sys::fuzz_target!(|code: &str| {
    for interpreter in ["python3 -", "node -", "ruby -", "perl -", "php -"] {
        demur_fuzz::judge_code(interpreter, code);
    }
});
