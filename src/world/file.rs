//! Reading one file, from any thread.

use std::fs::File;
use std::io::{self, Read};

/// Opens a regular file. A FIFO or device is an error, never a wait.
pub(super) fn open(path: &str) -> io::Result<(File, u64)> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | libc::O_NOCTTY,
    );
    let file = options.read(true).open(path)?;
    let found = file.metadata()?;
    if !found.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((file, found.len()))
}

/// A regular file's bytes, if there are at most `limit`.
pub(super) fn read(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    let (file, size) = open(path)?;
    if size > limit as u64 {
        let cause = format!("it is larger than {limit} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Text as editors save it: UTF-8, or what its byte-order mark says.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    // encoding_rs asks the processor for its features, which in a virtual machine takes 25 µs.
    match str::from_utf8(bytes) {
        Ok(text) => text.strip_prefix('\u{feff}').unwrap_or(text).into(),
        Err(_) => encoding_rs::UTF_8.decode(bytes).0,
    }
}
