#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    demur::internals::read_event(bytes).iter().for_each(demur_fuzz::judge);
});
