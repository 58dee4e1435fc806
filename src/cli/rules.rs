//! `demur rules`: the rules in force, in order, by layer.

mod listing;
mod text;

use std::process::ExitCode;

use anyhow::{Context, bail};
use serde_json::{Value, json};

use self::listing::{Listing, Row};
use super::options::{Format, PolicyArg};
use super::output::print_json;
use crate::host::event;
use crate::lint::written::{WrittenFiles, subjects};
use crate::policy::format::syntax::{self, Pattern, Patterns};
use crate::policy::load::Reader;
use crate::policy::pattern::Roots;
use crate::policy::{Layer, Listed};
use crate::replay::{Commit, Policy};
use crate::world::World;

const HINT: &str = "(`demur check` lists every problem.)";

#[derive(clap::Args, Default)]
pub struct Args {
    /// List only the rules that have all of these in their id, verdict, class, owner, file or
    /// subjects. Globs such as 'git/*' work
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// List the policies as they are in a git commit, such as origin/main
    #[arg(long, value_name = "GIT-REF")]
    at: Option<String>,
    #[command(flatten)]
    policy: PolicyArg,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let (here, given) =
        (event::project_dir(&world.current_dir()?, &world), args.policy.name(&world)?);
    let mut policy = Policy::now(&here, given.as_deref(), &world);
    if let Some(name) = &args.at {
        let repository = world.repository(&here).context("--at needs a git repository")?;
        let commit = Commit::find(name, &repository.root)?;
        policy = policy
            .at(commit.with_context(|| format!("`{name}` is no commit here"))?.leak(), &world);
    }
    let layers = policy.layers_here(&world);
    if let Some(fault) = layers.faults.first() {
        bail!("a policy is broken, so every call is denied. {fault} {HINT}");
    }
    let (nested, roots) = (layers.all_nested(&world), Roots::new(&layers.root, &world));
    let list = |layer| listing(layer, policy.reader(), &roots, &world);
    let mut listings: Vec<_> = layers.layers.iter().map(list).collect();
    for layer in nested.iter().flat_map(|policy| &policy.layer) {
        listings.push(Listing { folder: Some(roots.shorten(&layer.root)), ..list(layer) });
    }
    listings.retain_mut(|listing| {
        listing.rules.retain(|row| args.filters.iter().all(|filter| row.fits(filter)));
        args.filters.is_empty() || !listing.rules.is_empty()
    });
    match args.format {
        Format::Text => text::print(&listings, &layers.digest())?,
        Format::Json => print_json(&json!({ "digest": layers.digest(), "layers": listings }))?,
    }
    if let Some(fault) = nested.iter().find_map(|policy| policy.layer.as_ref().err()) {
        bail!("a nested policy is broken, so calls in its folder are denied. {fault} {HINT}");
    }
    Ok(ExitCode::SUCCESS)
}

fn listing(layer: &Layer, reader: Reader, roots: &Roots<'_>, world: &World) -> Listing {
    let files = WrittenFiles::read(layer.source.files(), reader, world);
    let written = files.rules();
    let rules = layer.source.rules().into_iter().filter_map(|listed| {
        Some(row(listed, written.get(&(&*listed.source.name, &*listed.rule.id))?, roots))
    });
    Listing {
        layer: layer.kind.as_str(),
        file: roots.shorten(&layer.source.name),
        folder: None,
        description: files.first().and_then(|root| root.policy.description.clone()),
        rules: rules.collect(),
    }
}

fn row(listed: Listed<'_>, rule: &syntax::RuleEntry, roots: &Roots<'_>) -> Row {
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
        owner: rule.owner.clone(),
        url: rule.url.as_ref().map(|url| url.value.clone()),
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
