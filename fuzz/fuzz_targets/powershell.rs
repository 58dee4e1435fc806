#![no_main]

libfuzzer_sys::fuzz_target!(|command: &str| {
    demur_fuzz::judge(&demur::Call::new("PowerShell", serde_json::json!({ "command": command })));
});
