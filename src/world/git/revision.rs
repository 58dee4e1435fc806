//! The everyday ways to name a commit: a ref, an id or `@{upstream}`, then any `~` and `^`.

use gix_hash::{ObjectId, Prefix};

use super::History;

/// Where git looks for a short name, in order.
const REF_PREFIXES: [&str; 5] = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
const MAX_STEPS: usize = 10_000;

impl History {
    /// `None` if there is no such commit, or it is named in a rarer way.
    pub fn revision(&self, text: &str) -> Option<ObjectId> {
        let (name, mut steps) = text.split_at(text.find(['~', '^']).unwrap_or(text.len()));
        let (mut id, mut commit) = self.commit(self.named(name)?)?;
        while let Some(rest) = steps.strip_prefix(['~', '^']) {
            let (digits, next) = rest.split_at(rest.find(['~', '^']).unwrap_or(rest.len()));
            let number = if digits.is_empty() { 1 } else { digits.parse().ok()? };
            let (times, parent) = match (steps.starts_with('~'), number) {
                (_, MAX_STEPS..) => return None,
                (true, _) | (_, 0) => (number, 0),
                (false, _) => (1, number - 1),
            };
            for _ in 0..times {
                (id, commit) = self.commit(*commit.parents.get(parent)?)?;
            }
            steps = next;
        }
        Some(id)
    }

    /// The commit that `git switch NAME` would take from a remote.
    pub fn remote_branch(&self, name: &str) -> Option<ObjectId> {
        let is_named = |full: &str| {
            let in_remote =
                full.strip_prefix("refs/remotes/").and_then(|rest| rest.split_once('/'));
            in_remote.is_some_and(|(_, branch)| branch == name)
        };
        self.all_refs().into_iter().find(|(full, _)| is_named(full)).map(|(_, id)| id)
    }

    fn named(&self, name: &str) -> Option<ObjectId> {
        let find = |full: &str| self.find_ref(full).map(|(_, id)| id);
        match name.split_once("@{") {
            Some((branch, "u}" | "upstream}")) => {
                let (head, _) = self.find_ref("HEAD")?;
                let is_current = ["", "HEAD"].contains(&branch);
                let branch = if is_current { head.strip_prefix("refs/heads/")? } else { branch };
                find(&self.config.upstream(branch)?)
            }
            Some(("stash", rest)) => {
                self.stashes.iter().rev().nth(rest.strip_suffix('}')?.parse().ok()?).copied()
            }
            Some(_) => None,
            None if name == "@" => find("HEAD"),
            None => REF_PREFIXES
                .iter()
                .find_map(|prefix| find(&format!("{prefix}{name}")))
                .or_else(|| find(&format!("refs/remotes/{name}/HEAD")))
                .or_else(|| self.abbreviated(name)),
        }
    }

    fn abbreviated(&self, hex: &str) -> Option<ObjectId> {
        self.objects.lookup_prefix(Prefix::from_hex(hex).ok()?, None).ok()??.ok()
    }
}
