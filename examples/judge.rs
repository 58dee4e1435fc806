//! Loads a policy and judges a command: `cargo run --example judge -- builtin:default 'git push -f'`.

use demur::{Call, Guard};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let (policy, command) =
        arguments.next().zip(arguments.next()).ok_or("usage: judge POLICY COMMAND")?;
    let ruling = Guard::load(&policy, ".")?.judge(&Call::bash(&command));
    println!("{} {}", ruling.verdict, ruling.reason.unwrap_or_default());
    Ok(())
}
