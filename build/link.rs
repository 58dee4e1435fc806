//! Static, position-dependent linking on Linux, which halves the hook's start-up time.
//!
//! `-C target-feature=+crt-static` would be simpler, but a crate can't ask for it:
//! `cargo install` ignores a package's `.cargo/config.toml`. So the shared libraries
//! that rustc names are shadowed by linker scripts that point at the static ones.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const STATIC_RUNTIME: &str = "GROUP(-l:libc.a -l:libgcc.a -l:libgcc_eh.a)";

/// What runs in every process, and `bench/hot.py` can't see: stubs, and code picked by processor.
const START_UP: &str = "*crt1.o(.text) *crtbegin*.o(.text) *(.init) *(.iplt)
    *libgcc_eh.a:*fde*(.text) *libm*.a:?_pow.o(.text) *(.text._ZN4sha2*x86_sha*)
    *libc.a:mem*-avx512*(.text.*) *libc.a:mem[cr]*-evex*(.text.*) *libc.a:str[lr]*-evex.o(.text.*)
    *libc.a:strchr*-evex.o(.text.*) *libc.a:str*cmp-evex.o(.text.*) *libc.a:dl-object.o(.text)
    *libc.a:dl-lookup*.o(.text) *libc.a:dl-setup_hash.o(.text)";

/// Constants that have no name to list. Sorting puts the strings after Unicode's large tables.
const CONSTANTS: &str = "*(SORT_BY_ALIGNMENT(.rodata..Lanon.*))
    *(.rodata.cst* .rodata.str* .rodata..Lswitch* .rodata._ZN4sha2* .rodata._ZN10serde_json*
    .rodata._ZN4itoa* .rodata._R*)";

/// Windows gives the main thread 1 MiB unless the linker asks for more. Linux and macOS give 8.
pub fn with_stack() {
    const BYTES: usize = 8 << 20;
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{BYTES}");
    }
}

pub fn statically() -> io::Result<()> {
    let var = |name| env::var(name).unwrap_or_default();
    let native_glibc = var("TARGET").ends_with("-linux-gnu") && var("TARGET") == var("HOST");
    let already_static = var("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    let instrumented = env::var_os("CARGO_CFG_FUZZING").is_some();
    if !native_glibc || already_static || instrumented {
        return Ok(());
    }
    let Some(libm) = archive("libc.a").and(archive("libm.a")) else {
        println!("cargo::warning=no static C library (glibc-static): demur will start more slowly");
        return Ok(());
    };
    let shadows = Path::new(&var("OUT_DIR")).join("static");
    fs::create_dir_all(&shadows)?;
    for library in ["c", "gcc_s", "util", "rt", "pthread", "dl"] {
        let own = archive(&format!("lib{library}.a")).unwrap_or_else(|| libm.clone());
        let script = format!("INPUT(\"{}\") {STATIC_RUNTIME}", own.display());
        fs::write(shadows.join(format!("lib{library}.so")), script)?;
    }
    fs::write(shadows.join("libm.so"), format!("INPUT(\"{}\")", libm.display()))?;
    for argument in [&format!("-L{}", shadows.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    println!("cargo::rustc-link-arg-bins=-Wl,--wrap=_dl_get_origin"); // See main.rs.
    // Only the default linkers are known to take the script.
    let is_usual_linker =
        var("RUSTC_LINKER").is_empty() && !var("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if var("PROFILE") == "release" && is_usual_linker {
        let script = shadows.join("hot.ld");
        fs::write(&script, hot_first())?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}

/// A linker script that puts the hook's usual code in one stretch. The kernel maps a program 64 KiB
/// at a time, so scattered over the whole binary that code takes longer to map than to run.
///
/// `bench/hot.py` writes the list. A name that has gone stale only costs time.
fn hot_first() -> String {
    let (mut code, mut tables) = (String::new(), String::new());
    for name in include_str!("hot.txt").lines().filter(|line| !line.starts_with('#')) {
        if name.ends_with(".o") {
            code += &format!("*libc.a:{name}(.text .text.*)\n");
            tables += &format!("*libc.a:{name}(.rodata .rodata.*)\n");
        } else {
            code += &format!("*(.text.{name} .text.unlikely.{name})\n");
            tables += &format!("*(.rodata.{name} .rodata.unlikely.{name})\n");
        }
    }
    // Code between the read-only parts also keeps the kernel from mapping 2 MiB of them at once.
    format!(
        "SECTIONS {{
            .rodata.hot : {{ {CONSTANTS} {tables} }}
            .text.hot : {{ {START_UP} {code} }}
        }} INSERT BEFORE .rodata;"
    )
}

fn archive(name: &str) -> Option<PathBuf> {
    let output = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    path.is_absolute().then_some(path)
}
