//! `demur log verify`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::files::{Files, reading};
use crate::cli::options::Format;
use crate::cli::output::{print_json, shown, stdout};
use crate::record::{self, Chain, Hash};
use crate::words::counted;
use crate::world::World;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A head that an earlier run printed. The chain must still hold it
    #[arg(long, value_name = "HASH", value_parser = hash, conflicts_with = "all")]
    head: Option<Hash>,
}

#[derive(Serialize)]
struct Report {
    intact: bool,
    files: Vec<Checked>,
}

#[derive(Serialize)]
struct Checked {
    file: String,
    #[serde(flatten)]
    chain: Chain,
}

fn hash(text: &str) -> Result<Hash, &'static str> {
    Hash::parse(text.trim().to_ascii_lowercase().as_bytes()).ok_or("a head is 64 hex digits")
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let paths = args.files.find(world)?;
    anyhow::ensure!(args.head.is_none() || paths.len() < 2, "--head is for one file at a time");
    let mut files = Vec::new();
    for file in paths {
        let chain = reading(&file, world, |lines| record::verify(lines, args.head))?;
        files.push(Checked { file, chain });
    }
    let is_gone = files.is_empty() && args.head.is_some();
    let intact = !is_gone && files.iter().all(|checked| checked.chain.fault.is_none());
    match args.format {
        Format::Json => print_json(&Report { intact, files })?,
        Format::Text => {
            let mut out = stdout();
            files.iter().try_for_each(|checked| write_text(&mut out, checked))?;
            if is_gone {
                writeln!(out, "The file that held the given head is gone.")?;
            }
            out.flush()?;
        }
    }
    Ok(ExitCode::from(u8::from(!intact)))
}

fn write_text(out: &mut impl Write, Checked { file, chain }: &Checked) -> io::Result<()> {
    let file = shown(file);
    if let Some(fault) = &chain.fault {
        return writeln!(out, "{file}: broken at line {}: {}", fault.line, fault.cause);
    }
    writeln!(out, "{file}: {}, intact", counted(chain.records, "record"))?;
    if let Some(line) = chain.torn_line {
        writeln!(out, "line {line} is a torn write, which the next record will replace")?;
    }
    if chain.torn_writes_replaced > 0 {
        writeln!(out, "{} replaced earlier", counted(chain.torn_writes_replaced, "torn write"))?;
    }
    chain.head.map_or(Ok(()), |head| writeln!(out, "head {}", head.as_str()))
}
