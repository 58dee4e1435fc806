//! A file as a text that may hold secrets.

use super::filter::{Fidelity, Stream};
use super::plain;
use crate::path;
use crate::words::listed;
use crate::words::secrets::ENV_FILE_PARTS;

pub const MAX_BYTES: usize = 16 << 20;

/// Whether it holds variables, and is no pattern for a file that does.
pub fn is_env_file(path: &str) -> bool {
    let mut parts = path::file_name(path).split('.').filter(|part| !part.is_empty());
    parts.clone().any(|part| part == "env") && parts.all(|part| listed(ENV_FILE_PARTS, part))
}

pub fn file_stream(text: &str, is_env_file: bool) -> Stream {
    let mut lines = plain::marked(text).lines();
    for line in lines.iter_mut().filter(|line| is_env_file && plain::sets_secret(line.text())) {
        line.harden();
    }
    Stream { lines, fidelity: Fidelity::Exact }
}
