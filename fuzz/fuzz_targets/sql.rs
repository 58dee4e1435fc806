#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    demur::internals::read_sql(text);
});
