//! The many names that Windows has for one file. It is pure, so every system tests it.

/// What stands before and after a drive's letter: in Windows, a file URL, Git Bash, Cygwin and WSL,
/// the prefixes that switch off parsing, and the shares of this machine's own drives.
const DRIVES: [(&str, &str); 10] = [
    ("", ":"),
    ("/", ":"),
    ("/", ""),
    ("/cygdrive/", ""),
    ("/proc/cygdrive/", ""),
    ("/mnt/", ""),
    ("//?/", ":"),
    ("//./", ":"),
    ("//localhost/", "$"),
    ("//127.0.0.1/", "$"),
];

/// A path with `/` between components, and its root as `C:/` or `//server/share`.
pub fn portable(path: &str) -> String {
    let mut path = path.replace('\\', "/");
    if let Some(share) = after("//?/UNC/", &path) {
        path = format!("//{share}");
    }
    let on_drive = |(before, behind): &(&str, &str)| {
        let (letter, rest) = split_letter(after(before, &path)?)?;
        let rest = rest.strip_prefix(behind)?;
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
        Some(format!("{letter}:/{rest}"))
    };
    DRIVES.iter().find_map(on_drive).unwrap_or(path)
}

/// The `C:` or `//server/share` that a portable path starts with, if any.
pub fn root(path: &str) -> &str {
    let mut names = path.split('/');
    match [(); 4].map(|()| names.next()) {
        [Some(first), ..] if split_letter(first).is_some_and(|(_, rest)| rest == ":") => first,
        [Some(""), Some(""), Some(server), Some(share)]
            if !server.is_empty() && !share.is_empty() =>
        {
            &path[.."///".len() + server.len() + share.len()]
        }
        _ => "",
    }
}

/// `path` as seen from `base`. `C:notes` is in the working folder only if that is on `C:`.
pub fn join(base: &str, path: &str) -> String {
    let path = portable(path);
    let relative = match split_letter(&path) {
        _ if path.starts_with('/') || !root(&path).is_empty() => return path,
        Some((letter, rest)) if rest.starts_with(':') && !root(base).starts_with(letter) => {
            return format!("{letter}:/{}", &rest[1..]);
        }
        Some((_, rest)) => rest.strip_prefix(':').unwrap_or(&path),
        None => &path,
    };
    portable(&[base.trim_end_matches('/'), "/", relative].concat())
}

/// The name that a component opens: `.env.`, `.env ` and `.env::$DATA` are all `.env`.
pub fn name(part: &str) -> &str {
    let file = part.split_once(":$").map_or(part, |(file, _)| file.trim_end_matches(':'));
    Some(file.trim_end_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or(part)
}

/// Windows puts `;` between paths, and Git Bash `:`.
pub fn listed(list: &str) -> Vec<&str> {
    let (mut paths, mut start) = (Vec::new(), 0);
    for (at, separator) in list.match_indices([';', ':']) {
        if separator == ";"
            || split_letter(&list[start..at]).is_none_or(|(_, rest)| !rest.is_empty())
        {
            paths.push(&list[std::mem::replace(&mut start, at + 1)..at]);
        }
    }
    paths.push(&list[start..]);
    paths
}

/// What follows `start`, in any letter case.
pub fn after<'a>(start: &str, text: &'a str) -> Option<&'a str> {
    let (own, rest) = text.split_at_checked(start.len())?;
    own.eq_ignore_ascii_case(start).then_some(rest)
}

fn split_letter(text: &str) -> Option<(char, &str)> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    Some((letter.to_ascii_uppercase(), &text[1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_drive_is_one() {
        let starts = [
            r"C:\",
            "c:/",
            "/C:/",
            "/c/",
            "/cygdrive/c/",
            "/proc/cygdrive/c/",
            "/mnt/c/",
            r"\\?\C:\",
            r"\\.\c:\",
            r"\\LocalHost\c$\",
            r"\\?\UNC\127.0.0.1\C$\",
        ];
        for start in starts {
            assert_eq!(portable(&format!(r"{start}Users\dev")), "C:/Users/dev", "{start}");
            assert_eq!(portable(&start[..start.len() - 1]), "C:/", "{start}");
        }
        for other in ["c", "c/x", "/cache", "/mnt/data", "/1/x", "é:/", "//c", "/HKLM:/x", ""] {
            assert_eq!(portable(other), other);
        }
    }

    #[test]
    fn a_root_is_a_drive_or_a_share() {
        let roots = [
            ("C:/", "C:"),
            ("C:/x/y", "C:"),
            ("//nas/team/x", "//nas/team"),
            ("//nas/team", "//nas/team"),
            ("//nas/", ""),
            ("///x/y", ""),
            ("/tmp/x", ""),
            ("C:x", ""),
        ];
        for (path, expected) in roots {
            assert_eq!(root(path), expected, "{path}");
        }
        assert_eq!(portable(r"\\?\unc\nas\team\x"), "//nas/team/x");
    }

    #[test]
    fn a_path_is_joined_as_windows_would() {
        let joined = [
            ("C:/app", r"src\main.rs", "C:/app/src/main.rs"),
            ("C:/app", "/d/data", "D:/data"),
            ("C:/app", "c:.env", "C:/app/.env"),
            ("C:/app", "d:.env", "D:/.env"),
            ("C:/app", r"\\nas\team", "//nas/team"),
            ("C:/app", "c", "C:/app/c"),
            ("C:/", "x", "C:/x"),
            ("/", "c/Users", "C:/Users"),
        ];
        for (base, path, expected) in joined {
            assert_eq!(join(base, path), expected, "{path} in {base}");
        }
    }

    #[test]
    fn a_list_is_not_split_at_a_drive() {
        assert_eq!(listed(r"C:\a;d:/b:/c/e:lib"), [r"C:\a", "d:/b", "/c/e", "lib"]);
    }

    #[test]
    fn a_name_loses_what_windows_ignores() {
        for part in [".env", ".env.", ".env . ", ".env::$DATA", ".env:$I30:$INDEX_ALLOCATION"] {
            assert_eq!(name(part), ".env");
        }
        for part in ["..", "...", "HKLM:", "a.b"] {
            assert_eq!(name(part), part);
        }
    }
}
