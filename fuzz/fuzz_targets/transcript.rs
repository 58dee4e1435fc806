#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    demur::internals::read_transcript(bytes);
});
