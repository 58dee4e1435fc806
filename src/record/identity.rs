//! Who made a record, where, and in which repository.

use crate::path;
use crate::world::World;

/// This release, as records name it.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The login name. Containers often set only the home folder.
pub fn user(world: &World) -> String {
    let named = |name: &&str| world.var(name).filter(|value| !value.is_empty());
    let user = ["USER", "LOGNAME", "USERNAME"].iter().find_map(named);
    user.unwrap_or_else(|| path::file_name(world.home()).to_owned())
}

#[cfg(unix)]
pub fn machine(_: &World) -> Option<String> {
    let mut name = [0_u8; 256];
    // SAFETY: the pointer and the length are those of one live buffer.
    let status = unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len()) };
    let name = std::ffi::CStr::from_bytes_until_nul(&name).ok().filter(|_| status == 0)?;
    Some(name.to_string_lossy().into_owned())
}

#[cfg(windows)]
pub fn machine(world: &World) -> Option<String> {
    world.var("COMPUTERNAME")
}

/// The project's `origin`, spelled the same for every way to clone it: `github.com/acme/app`.
pub fn repository(project: &str, world: &World) -> Option<String> {
    Some(without_access(&world.repository(project)?.origin(world)?))
}

fn without_access(remote: &str) -> String {
    let (scheme, rest) = remote.split_once("://").unwrap_or(("", remote));
    if scheme == "file" || path::is_absolute(&path::portable(remote)) {
        return rest.to_owned();
    }
    let place = rest.rsplit_once('@').map_or(rest, |(_, place)| place);
    let place = place.split(['?', '#']).next().unwrap_or_default();
    let (host, name) =
        place.split_once(if scheme.is_empty() { ':' } else { '/' }).unwrap_or((place, ""));
    let host = host.split(':').next().unwrap_or_default().to_ascii_lowercase();
    let name = name.trim_matches('/').trim_end_matches(".git");
    if name.is_empty() { place.to_owned() } else { format!("{host}/{name}") }
}
