#![no_main]

libfuzzer_sys::fuzz_target!(|command: &str| {
    demur_fuzz::judge(&demur::Call::bash(command));
    demur_fuzz::judge_code("zsh", command);
});
