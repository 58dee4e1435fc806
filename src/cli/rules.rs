//! `demur rules`: the rules in force, in order, by layer.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::Style;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::explain::style;
use super::{Format, PolicyArg};
use crate::lint::written::{Written, subjects};
use crate::policy::format::syntax::{self, Pattern, Patterns};
use crate::policy::load::Reader;
use crate::policy::pattern::Roots;
use crate::policy::{Layer, Listed};
use crate::redact;
use crate::verdict::Verdict;
use crate::world::World;

const MAX_SUBJECTS: usize = 70;
const MAX_NAME: usize = 200;
/// A longer id or place pushes its own row along, and not every row.
const MAX_COLUMN: usize = 40;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyArg,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Listing {
    layer: &'static str,
    file: String,
    description: Option<String>,
    rules: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    id: String,
    verdict: Verdict,
    class: Option<String>,
    /// `enforced`, `trial`, `expired` or `disabled`.
    status: &'static str,
    file: String,
    line: u32,
    subjects: Map<String, Value>,
    /// Which of `except`, `when` and `unless` it has.
    narrowed_by: Vec<&'static str>,
    reason: Option<String>,
    instead: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let layers = args.policy.layers(&world.current_dir()?, &world)?;
    if let Some(fault) = layers.faults.first() {
        anyhow::bail!(
            "a policy is broken, so every call is denied. {fault} (`demur check` lists every problem.)"
        );
    }
    let roots = Roots::new(&layers.root, &[], &world);
    let listings: Vec<_> =
        layers.layers.iter().map(|layer| listing(layer, &roots, &world)).collect();
    match args.format {
        Format::Text => print(&listings)?,
        Format::Json => super::print_json(&json!({ "layers": listings }))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn listing(layer: &Layer, roots: &Roots<'_>, world: &World) -> Listing {
    let files = layer.source.files().into_iter();
    let texts: Vec<_> =
        files.map(|file| (&*file.name, Written::read(&file.name, Reader::Disk, world))).collect();
    let written: HashMap<_, _> = (texts.iter())
        .flat_map(|(name, text)| text.rules().map(|(rule, _)| ((*name, rule.id.as_str()), rule)))
        .collect();
    let rules = layer.source.rules().into_iter().filter_map(|listed| {
        Some(row(listed, written.get(&(&*listed.source.name, &*listed.rule.id))?, roots))
    });
    Listing {
        layer: layer.kind.as_str(),
        file: roots.shorten(&layer.source.name),
        description: texts.first().and_then(|(_, root)| root.policy.description.clone()),
        rules: rules.collect(),
    }
}

fn row(listed: Listed<'_>, rule: &syntax::Rule, roots: &Roots<'_>) -> Row {
    let opaque = rule.opaque.iter().map(|kinds| {
        let names = kinds.iter().map(|kind| format!("{kind:?}").to_lowercase().replace("any", "*"));
        ("opaque".to_owned(), names.collect())
    });
    let narrowing = [
        ("except", rule.except.is_some()),
        ("when", rule.when.is_some()),
        ("unless", rule.unless.is_some()),
    ];
    Row {
        id: rule.id.value.clone(),
        verdict: listed.verdict,
        class: rule.class.clone(),
        status: match listed {
            Listed { is_disabled: true, .. } => "disabled",
            _ if listed.rule.has_expired() => "expired",
            Listed { is_trial: true, .. } => "trial",
            _ => "enforced",
        },
        file: roots.shorten(&listed.source.name),
        line: listed.rule.line.to_native(),
        subjects: subjects(rule)
            .map(|(kind, all)| (kind.key().to_owned(), patterns(all)))
            .chain(opaque)
            .collect(),
        narrowed_by: narrowing.into_iter().filter_map(|(key, has)| has.then_some(key)).collect(),
        reason: rule.reason.as_ref().map(|text| text.value.clone()),
        instead: rule.instead.as_ref().map(|text| text.value.clone()),
    }
}

fn patterns(patterns: &Patterns) -> Value {
    let written = patterns.iter().map(|pattern| match &pattern.value {
        Pattern::Plain(text) | Pattern::Glob(text) => json!(text),
        Pattern::Exact(text) => json!({ "exact": text }),
        Pattern::Regex(text) => json!({ "regex": text }),
    });
    written.collect()
}

fn print(listings: &[Listing]) -> io::Result<()> {
    let (mut out, bold, dim) = (super::stdout(), Style::new().bold(), Style::new().dimmed());
    for (at, Listing { layer, file, rules, .. }) in listings.iter().enumerate() {
        let gap = if at == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{bold}{layer} layer{bold:#}: {}", redact::display(file, MAX_NAME))?;
        let cells = |row: &Row| {
            [row.id.clone(), format!("{}:{}", row.file, row.line)]
                .map(|cell| redact::display(&cell, MAX_NAME))
        };
        let cells: Vec<_> = rules.iter().map(cells).collect();
        let [id_width, place_width] = [0, 1].map(|column| {
            cells.iter().map(|row| row[column].chars().count().min(MAX_COLUMN)).max().unwrap_or(0)
        });
        for (row, [id, place]) in rules.iter().zip(cells) {
            let colour = if row.status == "enforced" { style(row.verdict) } else { dim };
            let status = Some(row.status).filter(|status| *status != "enforced");
            let status = status.map(|status| format!("[{status}] ")).unwrap_or_default();
            writeln!(
                out,
                "  {colour}{:4}{colour:#}  {id:id_width$}  {dim}{place:place_width$}{dim:#}  {status}{}",
                row.verdict,
                summary(row)
            )?;
        }
    }
    out.flush()
}

fn summary(row: &Row) -> String {
    let subjects = row.subjects.iter().map(|(key, patterns)| {
        let text =
            |pattern: &Value| match pattern.as_object().and_then(|tagged| tagged.iter().next()) {
                Some((tag, text)) => format!("{{{tag}: {}}}", text.as_str().unwrap_or_default()),
                None => pattern.as_str().unwrap_or_default().to_owned(),
            };
        let texts: Vec<_> = patterns.as_array().into_iter().flatten().map(text).collect();
        format!("{key}: {}", texts.join(", "))
    });
    let subjects = redact::display(&subjects.collect::<Vec<_>>().join("; "), MAX_SUBJECTS);
    match &row.narrowed_by[..] {
        [] => subjects,
        keys => format!("{subjects} (with {})", keys.join(", ")),
    }
}
