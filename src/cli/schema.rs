//! `demur schema`: the JSON Schema of a policy, made from the types that read one.

use std::process::ExitCode;

use schemars::generate::SchemaSettings;

use crate::policy::format::syntax::Policy;

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    // Draft 7 is the newest that every editor's YAML support reads.
    let generator = SchemaSettings::draft07().into_generator();
    super::print_json(&generator.into_root_schema_for::<Policy>())?;
    Ok(ExitCode::SUCCESS)
}
