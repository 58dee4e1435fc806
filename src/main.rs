//! The `demur` binary.

// On Linux, Rust's own start-up reads /proc/self/maps, which costs as much as a decision.
#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    let status = demur::cli::main();
    // An `ExitCode` can be compared, but not read.
    std::process::exit((0..=u8::MAX).find(|code| status == (*code).into()).map_or(1, i32::from))
}

/// Stands in for the function by which a static glibc reads `/proc/self/exe` at start-up. Only
/// `dlopen` needs the answer, and it takes 0.04 floors. All ones means "unknown".
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn __wrap__dl_get_origin() -> usize {
    usize::MAX
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    demur::cli::main()
}
