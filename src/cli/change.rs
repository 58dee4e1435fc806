//! A change to one file: worked out first, then shown or written whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use similar::TextDiff;

use super::output::say;
use crate::host::wiring::{SettingsFile, Unusable};
use crate::redact;
use crate::world::World;

pub struct Change {
    pub path: String,
    /// `None` for a new file.
    before: Option<String>,
    /// Empty for a file that is to go.
    after: String,
    bytes: Vec<u8>,
}

impl Change {
    pub fn new_file(path: String, text: String) -> Self {
        Self { path, before: None, bytes: text.clone().into_bytes(), after: text }
    }

    /// What `edit` makes of a settings file, or `None` if it leaves it alone.
    pub fn to_settings(
        world: &World,
        path: &str,
        edit: impl Fn(&SettingsFile) -> Result<Option<String>, Unusable>,
    ) -> anyhow::Result<Option<Self>> {
        let plan = || -> Result<_, Unusable> {
            let file = SettingsFile::read(world, path)?;
            let Some(after) = edit(&file)? else { return Ok(None) };
            Ok(Some(Self {
                bytes: file.encode(&after)?,
                path: file.path,
                before: file.text,
                after,
            }))
        };
        let plan_writable = || anyhow::Ok(plan()?.map(Self::if_writable).transpose()?);
        plan_writable().with_context(|| format!("nothing was changed, because of {path}"))
    }

    /// A rename would replace a file that its owner has locked.
    fn if_writable(self) -> io::Result<Self> {
        if self.before.is_some() {
            if fs::metadata(&self.path)?.permissions().readonly() {
                return Err(io::Error::other("it is read-only; make it writable, and try again"));
            }
            fs::File::options().write(true).open(&self.path)?;
        }
        Ok(self)
    }

    /// Writes the file and says `done`, or prints a diff in a dry run.
    pub fn apply(
        &self,
        world: &World,
        dry_run: bool,
        done: &str,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        if dry_run {
            return Ok(self.show(out)?);
        }
        self.write(world).with_context(|| format!("can't write {}", self.path))?;
        Ok(say(out, &format!("{done} {}", self.path))?)
    }

    fn show(&self, out: &mut impl Write) -> io::Result<()> {
        // Redacted whole, since a secret's name and value may be on different lines.
        let before = redact::redact(self.before.as_deref().unwrap_or_default());
        // A new file holds only what demur wrote, and a rule there must read as it will match.
        let after = if self.before.is_some() {
            redact::redact(&self.after)
        } else {
            self.after.as_str().into()
        };
        let old_name = if self.before.is_some() { &self.path } else { "/dev/null" };
        let diff = TextDiff::from_lines(&*before, &*after);
        let diff = diff.unified_diff().header(old_name, &self.path).to_string();
        diff.lines()
            .try_for_each(|line| writeln!(out, "{}", line.replace(redact::steers_display, " ")))
    }

    /// Renames a finished copy into place, behind any symlink and with the old mode and owner.
    fn write(&self, world: &World) -> io::Result<()> {
        if self.after.is_empty() {
            return fs::remove_file(&self.path);
        }
        let target = world.resolve(&self.path);
        let folder = Path::new(&target).parent().unwrap_or(Path::new("/"));
        fs::create_dir_all(folder)?;
        let old = self.before.as_ref().map(|_| fs::metadata(&target)).transpose()?;
        #[cfg_attr(windows, expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        if old.is_none() {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let mut copy = builder.tempfile_in(folder)?;
        copy.write_all(&self.bytes)?;
        copy.as_file().sync_all()?;
        let Some(old) = old else { return Ok(copy.persist_noclobber(&target).map(drop)?) };
        // Windows doesn't say how many names a file has, and its access list would be lost.
        if cfg!(windows) {
            return self.overwrite(&target, copy);
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if old.nlink() > 1 {
                return self.overwrite(&target, copy);
            }
            // Only root may give a file away, and anyone else's copy serves as it is.
            let _ = fchown(copy.as_file(), Some(old.uid()), Some(old.gid()));
        }
        copy.as_file().set_permissions(old.permissions())?;
        Ok(copy.persist(&target).map(drop)?)
    }

    /// A rename would part a file from its other names. The copy stays if this fails halfway.
    fn overwrite(&self, target: &str, copy: tempfile::NamedTempFile) -> io::Result<()> {
        let Err(error) = fs::write(target, &self.bytes) else { return Ok(()) };
        let (_, kept) = copy.keep()?;
        Err(io::Error::new(error.kind(), format!("{error}; its new text is in {}", kept.display())))
    }
}
