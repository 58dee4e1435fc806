//! Texts as paths. Nothing here touches the disk.

use super::encoding::Kind;
use super::string::Text;
use super::string::TextBuf;
use crate::path;

impl Text {
    pub fn file_name(&self) -> &Self {
        Self::from_marked(path::file_name(self.marked()))
    }

    pub fn parent(&self) -> Option<&Self> {
        path::parent(self.marked()).map(Self::from_marked)
    }

    /// The path itself, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> {
        path::ancestors(self.marked()).map(Self::from_marked)
    }

    /// The folder, if this path stands for everything beneath one.
    pub fn whole_folder(&self) -> Option<&Self> {
        let here = Self::from_marked(".");
        self.file_name().has(Kind::Beneath).then(|| self.parent().unwrap_or(here))
    }

    /// `path` as seen from this folder, with `..` left in. One that starts wild has no known root.
    pub fn locate(&self, path: &Self) -> TextBuf {
        if path.known_start().is_empty() && path.before('/').is_wild() {
            return TextBuf::from_marked(path::portable(path.marked()).into_owned());
        }
        TextBuf::from_marked(path::join(self.marked(), path.marked()))
    }

    /// `path` as seen from this folder, normalised.
    pub fn absolute(&self, path: &Self) -> TextBuf {
        self.locate(path).normalized()
    }

    /// Collapses `.` and `..`, except where `..` would cancel an unknown part.
    pub fn normalized(&self) -> TextBuf {
        if !self.is_wild() {
            return TextBuf::from_marked(path::normalize(self.marked()));
        }
        let (start, end) = (self.known_start().marked(), self.known_end().marked());
        let before = &start[..start.rfind('/').unwrap_or(0)];
        let after = &end[end.find('/').unwrap_or(end.len())..];
        let doubtful = &self.marked()[before.len()..self.len() - after.len()];
        let [before, after] = [before, after].map(path::normalize);
        TextBuf::from_marked(
            [before.trim_end_matches('/'), doubtful, after.trim_end_matches('/')].concat(),
        )
    }

    /// Replaces a leading `~`, for programs that take a path without a shell.
    pub fn with_home(&self, home: &Self) -> TextBuf {
        TextBuf::from_marked(path::expand_home(self.marked(), home.marked()).into_owned())
    }
}
