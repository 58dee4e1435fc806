//! Scripts in package.json.

use std::collections::BTreeMap;

use super::code::Script;
use super::select::Chosen;
use super::spec::Language;
use super::{Run, quoted};
use crate::action::analyzer::{Analyzer, Context};
use crate::action::limit::Limited;
use crate::action::shell::state::State;
use crate::action::unknown;
use crate::path;
use crate::world::Entry;

#[derive(serde::Deserialize)]
struct Package {
    #[serde(default)]
    scripts: BTreeMap<String, serde_json::Value>,
}

impl<'a> Analyzer<'a> {
    pub(super) fn task(&mut self, run: &mut Run<'a>, chosen: &Chosen<'a>) -> Limited<()> {
        let place = run.origin.place.clone();
        let manifests =
            path::ancestors(&place.cwd).map(|folder| (folder, path::join(folder, "package.json")));
        let Some((folder, manifest)) =
            manifests.take(64).find(|(_, file)| self.entry(file, &place) != Entry::Missing)
        else {
            return Ok(());
        };
        let state = State { cwd: folder.into(), ..run.state.child(&[]) };
        let context = Context { is_scripted: true, ..run.context.clone() };
        for text in self.texts_in(&manifest, &place) {
            self.spend(text.len() * 4)?;
            let Ok(Package { scripts }) = serde_json::from_str(&text) else { continue };
            for (name, stage) in chosen
                .values
                .iter()
                .flat_map(|name| ["pre", "", "post"].map(|stage| (format!("{stage}{name}"), stage)))
            {
                let Some(code) = scripts.get(&name).and_then(|code| code.as_str()) else {
                    continue;
                };
                run.found_task |= stage.is_empty();
                let arguments = if stage.is_empty() { quoted(&chosen.rest) } else { String::new() };
                let code = format!("{} {arguments}", unknown::sanitize(code));
                let script = Script {
                    name: format!("{manifest} {name}"),
                    code,
                    language: Language::Shell,
                    is_scripted: true,
                };
                self.within_script(&script, &run.origin, |this| {
                    this.branch(|this| {
                        this.interpret(&script.code, script.language, &state, &context)
                    })
                })?;
            }
        }
        Ok(())
    }
}
