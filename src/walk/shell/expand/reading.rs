//! Words that can be read in more than one way. A command is judged in each.

use crate::walk::shell::statement::Dialect;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reading {
    /// A doubtful value turns out the other way, as when `${x:-y}` gives its default.
    pub takes_second: bool,
    /// The shell is zsh.
    pub is_zsh: bool,
}

/// The readings of one command. Which there are is found out as they are tried.
pub struct Readings {
    is_zsh: bool,
    /// The choices that have been seen to matter.
    forks: Reading,
    tried: usize,
}

const ALL: [Reading; 4] = [
    Reading { takes_second: false, is_zsh: false },
    Reading { takes_second: true, is_zsh: false },
    Reading { takes_second: false, is_zsh: true },
    Reading { takes_second: true, is_zsh: true },
];

impl Readings {
    pub fn new(dialect: Dialect) -> Self {
        Self { is_zsh: dialect == Dialect::Zsh, forks: Reading::default(), tried: 0 }
    }

    pub fn note(&mut self, forks: Reading) {
        self.forks.takes_second |= forks.takes_second;
        self.forks.is_zsh |= forks.is_zsh;
    }

    pub fn are_several(&self) -> bool {
        self.forks != Reading::default()
    }
}

impl Iterator for Readings {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        loop {
            let reading = *ALL.get(self.tried)?;
            self.tried += 1;
            if reading.takes_second <= self.forks.takes_second
                && reading.is_zsh <= self.forks.is_zsh
            {
                return Some(Reading { is_zsh: reading.is_zsh || self.is_zsh, ..reading });
            }
        }
    }
}
