//! What `init`, `uninstall` and `doctor` do with such a file.

use super::{Hooks, edit};
use crate::host::wiring::{Format, Handler, Plan, SettingsFile, Unusable};

impl Format for Hooks {
    fn handlers(&self, file: &SettingsFile) -> Vec<Handler> {
        let Ok(root) = file.root(self.allows_comments) else { return Vec::new() };
        self.ours(&root, self.event).iter().map(|(at, launch)| self.handler(at, launch)).collect()
    }

    fn validate(&self, file: &SettingsFile) -> Result<(), String> {
        if file.mark().is_some_and(|mark| !self.marks.contains(&mark)) {
            return Err("its encoding: save it as UTF-8 with no byte-order mark".to_owned());
        }
        (self.check)(self, &file.root(self.allows_comments).map_err(|error| error.to_string())?)
    }

    fn wired(&self, file: &SettingsFile, plan: &Plan) -> Result<Option<String>, Unusable> {
        let root = file.root(self.allows_comments)?;
        edit::wire(self, &root, plan)?;
        Ok(Some(root.document()).filter(|text| text != file.document()))
    }

    fn unwired(&self, file: &SettingsFile) -> Result<Option<String>, Unusable> {
        let root = file.root(self.allows_comments)?;
        edit::unwire(self, &root);
        let is_spent = self.has_version && root.child_count() == 1 && root.get("version").is_some();
        let text = Some(root.document()).filter(|text| text != file.document());
        Ok(text.map(|text| if is_spent { String::new() } else { text }))
    }
}
