#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    demur::internals::redact(text);
    demur_fuzz::judge_in_project(text);
});
