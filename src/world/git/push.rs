//! Where a push goes when the command doesn't say.

use super::Config;
use crate::glob;

/// Stands for many branches at once.
const MANY: &str = "*";

impl Config {
    /// The branches that `git push [REMOTE]` changes from the branch `current`.
    pub fn plain_push(&self, remote: Option<&str>, current: &str) -> Vec<String> {
        let remote = remote.map_or_else(|| self.push_remote(current), str::to_owned);
        let refspecs = self.all(&format!("remote.{remote}.push"));
        if self.is_on(&format!("remote.{remote}.mirror")) {
            return vec![MANY.to_owned()];
        }
        if !refspecs.is_empty() {
            let destination = |refspec: &String| match sides(refspec) {
                (_, "") => MANY.to_owned(),
                (_, "HEAD") => current.to_owned(),
                (_, name) => short(name).to_owned(),
            };
            return refspecs.iter().map(destination).collect();
        }
        match self.get("push.default").as_deref() {
            Some("matching") => vec![MANY.to_owned()],
            _ => vec![self.push_of(&remote, current)],
        }
    }

    /// The flag that the settings give a push, given its words, if they make it a forced one.
    pub fn forcing_flag(&self, words: &[&str], current: &str) -> Option<&'static str> {
        let remote = words.first().map_or_else(|| self.push_remote(current), |it| (*it).to_owned());
        let refspecs = self.all(&format!("remote.{remote}.push"));
        let is_used = |refspec: &String| {
            let picks = |word: &&str| glob::matches(short(sides(refspec).0), short(word));
            words.len() < 2 || words[1..].iter().filter(|word| !word.contains(':')).any(picks)
        };
        match self.is_on(&format!("remote.{remote}.mirror")) {
            true => Some("--mirror"),
            false => {
                refspecs.iter().any(|it| it.starts_with('+') && is_used(it)).then_some("--force")
            }
        }
    }

    /// The branch that `git push REMOTE BRANCH` changes.
    pub fn push_of(&self, remote: &str, branch: &str) -> String {
        let mapped = self.all(&format!("remote.{remote}.push")).into_iter().find_map(|refspec| {
            let (source, destination) = sides(&refspec);
            let (source, destination) = (short(source), short(destination));
            match source.split_once('*') {
                Some((start, end)) => {
                    Some(destination.replace('*', branch.strip_prefix(start)?.strip_suffix(end)?))
                }
                None => (source == branch).then(|| destination.to_owned()),
            }
        });
        let upstream = || {
            let mode = self.get("push.default")?;
            // With several, git doesn't choose.
            let [merge] = <[_; 1]>::try_from(self.all(&format!("branch.{branch}.merge"))).ok()?;
            ["upstream", "tracking"].contains(&mode.as_str()).then(|| short(&merge).to_owned())
        };
        mapped.or_else(upstream).unwrap_or_else(|| branch.to_owned())
    }

    fn push_remote(&self, branch: &str) -> String {
        let keys = [
            &format!("branch.{branch}.pushRemote"),
            "remote.pushDefault",
            &format!("branch.{branch}.remote"),
        ];
        keys.iter().find_map(|key| self.get(key)).unwrap_or_else(|| "origin".to_owned())
    }

    /// The ref that `BRANCH@{upstream}` stands for.
    pub(super) fn upstream(&self, branch: &str) -> Option<String> {
        let merge = self.get(&format!("branch.{branch}.merge"))?;
        Some(match self.get(&format!("branch.{branch}.remote"))?.as_str() {
            "." => merge,
            remote => format!("refs/remotes/{remote}/{}", short(&merge)),
        })
    }
}

fn sides(refspec: &str) -> (&str, &str) {
    let refspec = refspec.trim_start_matches('+');
    refspec.split_once(':').unwrap_or((refspec, refspec))
}

fn short(name: &str) -> &str {
    name.trim_start_matches("refs/").trim_start_matches("heads/")
}
