//! Paths as text with `/` between components. Nothing here touches the disk.
//!
//! On Windows an absolute path starts with `C:/`, with `//server/share/`, or with Git Bash's `/`.

mod windows;

use std::borrow::Cow;

/// A path from the operating system, in this module's form.
pub fn portable(path: &str) -> Cow<'_, str> {
    if cfg!(windows) { windows::portable(path).into() } else { path.into() }
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || !root(&portable(path)).is_empty()
}

/// What comes before an absolute path's first separator: a drive, a share, or nothing.
pub fn root(path: &str) -> &str {
    if cfg!(windows) { windows::root(path) } else { "" }
}

pub fn components(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    // An array is searched by a plain loop, which beats `memchr` on names this short.
    path.split(['/']).filter(|part| !part.is_empty() && *part != ".")
}

/// `path` as seen from `base`, with any `..` left in.
pub fn join(base: &str, path: &str) -> String {
    if cfg!(windows) {
        windows::join(base, path)
    } else if is_absolute(path) {
        path.to_owned()
    } else {
        [base.trim_end_matches('/'), "/", path].concat()
    }
}

/// Collapses `.`, `..` and repeated slashes in an absolute path.
pub fn normalize(path: &str) -> String {
    let mut normal = String::with_capacity(path.len());
    normal.push_str(root(path));
    components(&path[normal.len()..]).for_each(|part| step(&mut normal, part));
    finish(normal)
}

/// Moves an absolute path one component on. It starts as a [`root`], and [`finish`] ends it.
pub fn step(path: &mut String, part: &str) {
    if part == ".." {
        path.truncate(path.rfind('/').unwrap_or(path.len()).max(root(path).len()));
    } else {
        path.push('/');
        path.push_str(if cfg!(windows) { windows::name(part) } else { part });
    }
}

pub fn finish(mut path: String) -> String {
    path.extend((path.len() == root(&path).len()).then_some('/'));
    path
}

pub fn absolute(base: &str, path: &str) -> String {
    normalize(&join(base, path))
}

/// The paths in a list such as `KUBECONFIG`.
pub fn listed(list: &str) -> Vec<&str> {
    if cfg!(windows) { windows::listed(list) } else { list.split(':').collect() }
}

pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

pub fn parent(path: &str) -> Option<&str> {
    let top = root(path).len();
    match top + path[top..].rfind('/')? {
        end if end > top => Some(&path[..end]),
        _ => Some(&path[..=top]).filter(|root| *root != path),
    }
}

/// The path itself, then each folder above it.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| parent(path))
}

/// What is left of `path` below `folder`: empty for the folder itself.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let folder = folder.trim_end_matches('/');
    let rest =
        if cfg!(windows) { windows::after(folder, path) } else { path.strip_prefix(folder) }?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Replaces a leading `~`, for tools that take a path without a shell.
pub fn expand_home<'a>(path: &'a str, home: &str) -> Cow<'a, str> {
    below("~", path).map_or(path.into(), |rest| join(home, rest).into())
}

/// Text with `~` for the home folder wherever a word starts with it.
pub fn with_tilde(text: &str, home: &str) -> String {
    let shortened = |word: &str| match word.strip_prefix(home) {
        Some(rest) if home != "/" && (rest.is_empty() || rest.starts_with(['/', ':', ' '])) => {
            format!("~{rest}")
        }
        _ => word.to_owned(),
    };
    text.split_inclusive(' ').map(shortened).collect()
}
