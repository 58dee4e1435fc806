//! What a detector says of a secret that it finds.

use std::ops::Range;

use super::Secrecy;

/// What gave a secret away, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It is long and random, as a digest is too.
    Random,
    /// The name before it, or the program that it is given to.
    Named(Secrecy),
    /// Its place in a URL.
    Login,
    /// A vendor's prefix, or a webhook's address.
    Token,
    PrivateKey,
}

pub type Find = (Range<usize>, Evidence);
