//! The packages of a JavaScript workspace, and the selectors that choose among them.

use super::blank;
use super::files::{Document, folders_up};
use super::planner::{Planned, Planner};
use crate::syntax::document::{entries, texts};
use crate::{glob, path};

pub struct Workspace {
    root: Document,
    members: Vec<Document>,
}

impl Workspace {
    /// The nearest one. A package outside any is one with no members.
    pub fn find(planner: &mut Planner<'_>) -> Planned<Option<Self>> {
        let mut nearest = None;
        for folder in folders_up(planner.request.folder) {
            let lists = planner.first_document([folder], &["pnpm-workspace.yaml", "lerna.json"])?;
            let Some(root) = planner.document(folder, "package.json")?.or_else(|| lists.clone())
            else {
                continue;
            };
            let own = root["workspaces"].get("packages").unwrap_or(&root["workspaces"]);
            let patterns: Vec<_> = texts(own)
                .chain(lists.iter().flat_map(|lists| texts(&lists["packages"])))
                .collect();
            if !patterns.is_empty() {
                let members = members(planner, folder, &patterns)?;
                return Ok(Some(Self { root, members }));
            }
            nearest.get_or_insert(Self { root, members: Vec::new() });
        }
        Ok(nearest)
    }

    pub fn root(&self) -> &Document {
        &self.root
    }

    pub fn members(&self) -> &[Document] {
        &self.members
    }

    pub fn named(&self, name: &str) -> Option<&Document> {
        self.members.iter().find(|member| member["name"] == name)
    }

    /// The members that a package depends on.
    pub fn used_by<'w>(&'w self, package: &'w Document) -> impl Iterator<Item = &'w Document> {
        dependencies(package).filter_map(|name| self.named(name))
    }

    /// `*` is every member, and gives way to any other selector. One with `!` leaves members out.
    pub fn select(&self, selectors: &[String], folder: &str) -> Vec<&Document> {
        let (unwanted, mut wanted): (Vec<_>, Vec<_>) =
            selectors.iter().partition(|selector| selector.starts_with('!'));
        if wanted.iter().any(|selector| *selector != "*") {
            wanted.retain(|selector| *selector != "*");
        }
        let mut chosen: Vec<_> =
            wanted.into_iter().flat_map(|selector| self.chosen(selector, folder)).collect();
        // Only a selector that is certain can leave something out.
        for selector in unwanted.into_iter().filter(|selector| is_certain(selector)) {
            if selectors.iter().all(|selector| selector.starts_with('!')) && chosen.is_empty() {
                chosen = self.members.iter().collect();
            }
            let left_out = self.chosen(&selector[1..], folder);
            chosen.retain(|package| left_out.iter().all(|other| other.path != package.path));
        }
        chosen
    }

    fn chosen(&self, selector: &str, folder: &str) -> Vec<&Document> {
        let core = selector.trim_start_matches("...").trim_end_matches("...").trim_matches('^');
        let is_everything = core == "*" || !is_certain(core);
        // A filter may name the root, and `--recursive` leaves it out.
        let candidates = self
            .members
            .iter()
            .chain((!is_everything || self.members.is_empty()).then_some(&self.root));
        let mut chosen: Vec<_> = candidates
            .filter(|package| is_everything || self.is_named(package, core, folder))
            .collect();
        let named = chosen.len();
        let mut next = 0;
        while let Some(&package) = chosen.get(next) {
            let is_related = |other: &&Document| {
                let uses = |user: &Document, used: &Document| {
                    dependencies(user).any(|name| used["name"] == name)
                };
                selector.ends_with("...") && uses(package, other)
                    || selector.starts_with("...") && uses(other, package)
            };
            for other in self.members.iter().filter(is_related) {
                if chosen.iter().all(|known| known.path != other.path) {
                    chosen.push(other);
                }
            }
            next += 1;
        }
        chosen.split_off(if selector.contains('^') { named } else { 0 })
    }

    fn is_named(&self, package: &Document, selector: &str, folder: &str) -> bool {
        let name = package["name"].as_str().unwrap_or_default();
        let is_root = package.path == self.root.path;
        let selector = selector.trim_matches(['{', '}']);
        let is_at = |base: &str| {
            let wanted = path::absolute(base, selector);
            glob::matches(&wanted, package.folder()) && (!is_root || !glob::has_wildcard(selector))
                || path::below(&wanted, package.folder()).is_some() && selector != "."
        };
        match selector {
            "//" => is_root,
            _ => {
                [name, path::file_name(name)].iter().any(|name| glob::matches(selector, name))
                    || is_at(folder)
                    || is_at(self.root.folder())
            }
        }
    }
}

/// One that asks git what has changed, or that is computed, may choose any package.
fn is_certain(selector: &str) -> bool {
    !selector.contains('[') && blank::is_known(selector)
}

fn dependencies(package: &Document) -> impl Iterator<Item = &str> {
    let tables = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
    tables.into_iter().flat_map(|table| entries(&package[table])).map(|(name, _)| name)
}

fn members(planner: &mut Planner<'_>, root: &str, patterns: &[&str]) -> Planned<Vec<Document>> {
    let mut folders = std::collections::BTreeSet::new();
    for pattern in patterns {
        match pattern.strip_prefix('!') {
            Some(unwanted) => folders
                .retain(|folder: &String| !glob::matches(&path::absolute(root, unwanted), folder)),
            None => folders.extend(
                planner.matching(root, pattern)?.iter().map(|folder| path::absolute(root, folder)),
            ),
        }
    }
    let found = folders.iter().map(|folder| planner.document(folder, "package.json").transpose());
    found.flatten().collect()
}
