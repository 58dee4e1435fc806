//! A filter's flags and operands.

/// A command whose every word is known.
#[derive(Debug, Default)]
pub struct Filter {
    pub program: String,
    /// Each under the first name that the program's description gives it.
    pub flags: Vec<(String, Option<String>)>,
    pub operands: Vec<String>,
    /// Whether the text is a file that it opens, and not its input.
    pub reads_file: bool,
}

impl Filter {
    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|(flag, _)| flag == name)
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.flags.iter().filter(move |(flag, _)| flag == name);
        named.filter_map(|(_, value)| value.as_deref())
    }

    pub fn has_only(&self, names: &str) -> Option<()> {
        self.flags.iter().all(|(flag, _)| names.split(' ').any(|name| name == flag)).then_some(())
    }

    /// The patterns or scripts that `-e` gives, or else the first operand. Then the files.
    pub fn scripts(&self) -> Option<(Vec<&str>, &[String])> {
        if self.has("-e") {
            return Some((self.values("-e").collect(), &self.operands));
        }
        let (first, files) = self.operands.split_first()?;
        Some((vec![first], files))
    }
}
