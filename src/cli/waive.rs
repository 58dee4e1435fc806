//! `demur waive`.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};
use serde_json::{Value, json};

use super::options::{Format, PolicyArg};
use super::output::{print_json, shown, stdout, table};
use super::project::project_here;
use crate::engine::OPAQUE_ID;
use crate::policy::LayerKind;
use crate::record::{self, Lines, Record, summary};
use crate::redact;
use crate::waiver::{self, LONGEST, Lifts, Store, Waiver};
use crate::words::secrets::AGENT_VARIABLES;
use crate::world::World;

const DEFAULT_DURATION: SignedDuration = SignedDuration::from_hours(1);
const MAX_WHY: usize = 1000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("job").required(true))]
pub struct Args {
    /// A rule's id, to lift it in this project, or a denial's code, to let that call through once
    #[arg(value_name = "RULE|CODE", group = "job")]
    lifted: Option<String>,
    /// How long it lasts, such as 30m or 2h, and a day at most [default: 1h]
    #[arg(long = "for", value_name = "TIME", value_parser = duration, conflicts_with_all = ["list", "revoke"])]
    lasts: Option<SignedDuration>,
    /// The reason, for the records. A rule's waiver needs one
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["list", "revoke"])]
    why: Option<String>,
    /// List the waivers in force
    #[arg(long, group = "job")]
    list: bool,
    /// End a waiver now, by its id or by what it lifts
    #[arg(long, value_name = "ID", group = "job")]
    revoke: Option<String>,
    #[command(flatten)]
    policy: PolicyArg,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn duration(text: &str) -> Result<SignedDuration, &'static str> {
    let parse = || text.parse::<Span>()?.to_duration(SpanRelativeTo::days_are_24_hours());
    match parse() {
        Ok(time) if time > LONGEST => {
            Err("a waiver lasts a day at most. For longer, change the policy")
        }
        Ok(time) if time.is_positive() => Ok(time),
        _ => Err("write a length of time, such as 30m or 2h"),
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let store = Store::open(&world)
        .with_context(|| format!("cannot keep waivers in {}", world.state_dir()))?;
    match (&args.lifted, &args.revoke) {
        (Some(lifted), _) => grant(lifted, &args, &store, &world)?,
        (_, Some(id)) => revoke(id, &store, &world)?,
        _ => list(args.format, &store)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// A waiver that has yet to be agreed to.
struct Offer {
    project: String,
    lifts: Lifts,
    /// What the person needs to see before they agree.
    description: String,
}

fn grant(lifted: &str, args: &Args, store: &Store<'_>, world: &World) -> anyhow::Result<()> {
    let is_agent = AGENT_VARIABLES.split(' ').any(|name| world.var(name).is_some());
    ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal() && !is_agent,
        "only a person can grant a waiver. Run this in a terminal of your own, outside the agent"
    );
    let why = args.why.as_deref().map(str::trim).filter(|why| !why.is_empty());
    let offer = match offer_for_code(lifted, world)? {
        Some(offer) => offer,
        None => {
            let offer = offer_for_rule(lifted, &args.policy, world)?;
            ensure!(why.is_some(), "say why the rule is lifted, with --why TEXT");
            offer
        }
    };
    let lasts = args.lasts.unwrap_or(DEFAULT_DURATION);
    eprint!(
        "{}\nIt holds in {} for {lasts:#}. Grant it? [y/N] ",
        offer.description,
        shown(&offer.project)
    );
    let mut reply = String::new();
    io::stdin().read_line(&mut reply)?;
    ensure!(["y", "yes"].contains(&&*reply.trim().to_lowercase()), "nothing was waived");

    let granted = Timestamp::now();
    let why = why.map(|why| redact::display(why, MAX_WHY));
    let waiver = Waiver {
        project: offer.project,
        lifts: offer.lifts,
        why,
        granted,
        expires: granted + lasts,
    };
    let held = store.grant(waiver).context("cannot record the waiver, so it was not granted")?;
    let (until, id) = (local(held.waiver.expires), held.id());
    let mut out = stdout();
    writeln!(out, "Waived until {until}. `demur waive --revoke {id}` ends it sooner.")?;
    Ok(out.flush()?)
}

fn offer_for_rule(id: &str, policy: &PolicyArg, world: &World) -> anyhow::Result<Offer> {
    let here = world.current_dir()?;
    let layers = policy.layers(&here, world)?;
    if let Some(fault) = layers.faults.first() {
        bail!("a broken policy can't be waived. {fault}");
    }
    let (mut is_found, mut known) = (id == OPAQUE_ID, Vec::new());
    let nested = layers.all_nested(world).into_iter().filter_map(|it| it.layer.as_ref().ok());
    for layer in layers.layers.iter().chain(nested) {
        for listed in layer.source.rules().into_iter().filter(|listed| !listed.is_disabled) {
            known.push(&*listed.rule.id);
            if listed.rule.id != id {
                continue;
            }
            is_found = true;
            let (kind, file) = (layer.kind, &layer.source.name);
            ensure!(
                kind != LayerKind::SelfProtection,
                "{id} protects demur itself, and can't be waived"
            );
            ensure!(
                layer.allows_waivers_in(listed.source),
                "the {kind} policy, {file}, allows no waiver of {id}"
            );
        }
    }
    if !is_found && waiver::is_code(id) {
        bail!("no call was denied with the code {id} in the last day. Have the agent try it again");
    } else if !is_found {
        let nearest = known.iter().min_by_key(|known| strsim::levenshtein(known, id));
        let hint = nearest.map(|near| format!(" The nearest is {near}.")).unwrap_or_default();
        bail!("no rule in force in this project has the id {id}.{hint} `demur rules` lists them");
    }
    Ok(Offer {
        project: project_here(world)?,
        lifts: Lifts::Rule(id.to_owned()),
        description: format!("This lifts the rule {} for every call.", shown(id)),
    })
}

/// The last call that was denied with this code, in any project.
fn offer_for_code(code: &str, world: &World) -> anyhow::Result<Option<Offer>> {
    if !waiver::is_code(code) {
        return Ok(None);
    }
    let (since, mut offer) = (Timestamp::now() - LONGEST, None);
    for file in &record::all_files(world) {
        // Returns whether to go on to the line before.
        let search = |line: &[u8]| {
            let Ok(record) = serde_json::from_slice::<Record<'_, Value>>(line) else { return true };
            let has_code = |fingerprint: &_| waiver::short(fingerprint).eq_ignore_ascii_case(code);
            let Some(fingerprint) =
                record.fingerprint.filter(has_code).filter(|_| record.time > since)
            else {
                return record.time > since;
            };
            let rules: Vec<_> = record.rules.iter().map(|rule| &*rule.id).collect();
            let description = format!(
                "This lets one call through, once:\n  {} {}{}\n  in {}, denied at {} by {}",
                shown(record.tool.as_deref().unwrap_or_default()),
                summary::of_stored(&record.input, usize::MAX / 8),
                if record.cut { " (too long to show whole)" } else { "" },
                shown(record.cwd.as_deref().unwrap_or_default()),
                local(record.time),
                shown(&rules.join(", ")),
            );
            offer = Some(Offer {
                project: record.project.into_owned(),
                lifts: Lifts::Call(fingerprint),
                description,
            });
            false
        };
        Lines::open(file, world)
            .and_then(|lines| lines.backwards(search))
            .with_context(|| format!("cannot read {file}"))?;
    }
    Ok(offer)
}

fn revoke(id: &str, store: &Store<'_>, world: &World) -> anyhow::Result<()> {
    let (project, mut found) = (project_here(world)?, store.in_force());
    found.retain(|held| {
        let is_here = held.waiver.project == project || waiver::is_code(id);
        held.id() == id || (is_here && held.waiver.lifts.name() == id)
    });
    ensure!(!found.is_empty(), "no waiver in force is for {id}. `demur waive --list` shows them");
    let mut out = stdout();
    for held in &found {
        store.revoke(held)?;
        writeln!(out, "Revoked {}, which lifted {}.", held.id(), shown(held.waiver.lifts.name()))?;
    }
    Ok(out.flush()?)
}

fn list(format: Format, store: &Store<'_>) -> anyhow::Result<()> {
    let (mut rows, mut report) = (table(&["ID", "LIFTS", "UNTIL", "PROJECT", "WHY"]), Vec::new());
    for held in store.in_force() {
        let Waiver { project, lifts, why, expires, .. } = &held.waiver;
        let (name, is_once) = (lifts.name(), matches!(lifts, Lifts::Call(_)));
        report.push(json!({
            "id": held.id(), "lifts": name, "once": is_once, "expires": expires, "project": project, "why": why,
        }));
        let lifts = if is_once { format!("call {name}, once") } else { shown(name) };
        rows.add_row([
            held.id(),
            &lifts,
            &local(*expires),
            &shown(project),
            why.as_deref().unwrap_or_default(),
        ]);
    }
    if format == Format::Json {
        return print_json(&json!({ "waivers": report }));
    }
    let mut out = stdout();
    writeln!(
        out,
        "{}",
        if report.is_empty() { "No waivers are in force.".to_owned() } else { rows.trim_fmt() }
    )?;
    Ok(out.flush()?)
}

fn local(time: Timestamp) -> String {
    TimeZone::system().to_datetime(time).strftime("%F %R").to_string()
}
