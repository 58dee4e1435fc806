//! Static, position-dependent linking on Linux, which halves the hook's start-up time.
//!
//! `-C target-feature=+crt-static` would be simpler, but a crate can't ask for it:
//! `cargo install` ignores a package's `.cargo/config.toml`. So the shared libraries
//! that rustc names are shadowed by linker scripts that point at the static ones.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const STATIC_RUNTIME: &str = "GROUP(-l:libc.a -l:libgcc.a -l:libgcc_eh.a)";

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
    Ok(())
}

fn archive(name: &str) -> Option<PathBuf> {
    let output = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    path.is_absolute().then_some(path)
}
