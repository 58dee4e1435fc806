//! `demur schema`: the JSON Schema of a policy, made from the types that read one.

use std::process::ExitCode;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::json;

use super::output::print_json;
use crate::policy::format::syntax::Policy;

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    // Draft 7 is the newest that every editor's YAML support reads.
    let generator =
        SchemaSettings::draft07().with_transform(RecursiveTransform(any_scalar)).into_generator();
    print_json(&generator.into_root_schema_for::<Policy>())?;
    Ok(ExitCode::SUCCESS)
}

/// demur reads every scalar as text, but to an editor the `1` in `read: 1` is a number.
fn any_scalar(schema: &mut Schema) {
    let is_fixed = ["enum", "const"].iter().any(|key| schema.get(*key).is_some());
    if !is_fixed && schema.get("type").is_some_and(|kind| kind == "string") {
        schema.insert("type".to_owned(), json!(["string", "number", "boolean"]));
    }
}
