//! Links the binary statically.

mod link;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    link::statically()
}
