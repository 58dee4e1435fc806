#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(call) = demur::internals::read_event(bytes) {
        demur_fuzz::judge(&call);
    }
});
