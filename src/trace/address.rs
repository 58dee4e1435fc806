//! Where a `fetch` goes.

use std::cell::OnceCell;

use url::Url;

use crate::value::{Text, TextBuf, text};

#[derive(Debug)]
pub struct Address {
    /// With a scheme, even if it was written without one.
    pub text: TextBuf,
    /// Parsed on demand, since most rules never look.
    parsed: OnceCell<Option<Parsed>>,
}

#[derive(Debug)]
pub struct Parsed {
    pub scheme: String,
    pub host: String,
    pub port: Option<u16>,
    pub is_default_port: bool,
    /// As far as it is known.
    pub path: String,
    pub is_whole: bool,
}

/// Splits scp's `user@host:path`. A colon after a slash, or after a drive letter, is part of a path.
pub fn split_host(text: &Text) -> Option<(&Text, &Text)> {
    let at = text.find("]:").map(|at| at + 1).or_else(|| text.find(':'))?;
    let host = &text[..at];
    (!host.contains('/') && host.len() > usize::from(cfg!(windows)))
        .then(|| (host, &text[at + 1..]))
}

impl Address {
    pub fn new(text: &Text) -> Self {
        let text = text.trim();
        let is_port = |rest: &Text| rest.before(['/', '?', '#']).parse::<u16>().is_some();
        let has_scheme =
            text.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?']));
        let has_password =
            |host: &Text, rest: &Text| !host.contains('@') && rest.before('/').contains('@');
        let text = match split_host(text) {
            _ if has_scheme => text.to_owned(),
            Some((host, rest)) if !is_port(rest) && !has_password(host, rest) => {
                text!["ssh://", host, "/", rest.trim_start_matches('/')]
            }
            _ => text!["http://", text],
        };
        Self { text, parsed: OnceCell::new() }
    }

    /// `None` when the host can't be known.
    pub fn parsed(&self) -> Option<&Parsed> {
        self.parsed.get_or_init(|| self.parse()).as_ref()
    }

    fn parse(&self) -> Option<Parsed> {
        let (scheme, rest) = self.text.split_once("://")?;
        let rest = rest.trim_start_matches('/');
        let authority = rest.before(['/', '?', '#']);
        let host = authority.rsplit_once('@').map_or(authority, |(_, host)| host).known()?;
        // Programs disagree on where a host ends at a backslash, and curl expands braces itself.
        if authority.contains(['\\', '{']) {
            return None;
        }
        // Parsed as `http`, so that hosts are normalised alike whatever the scheme.
        let tail = &rest[authority.len()..];
        let url = Url::parse(&format!("http://{host}{}", tail.known_start().known()?)).ok()?;
        let scheme = scheme.marked().to_ascii_lowercase();
        let default_port =
            Url::parse(&format!("{scheme}://h")).ok().and_then(|url| url.port_or_known_default());
        let port = url.port().or(host.ends_with(":80").then_some(80)).or(default_port);
        Some(Parsed {
            host: url.host_str()?.trim_end_matches('.').to_owned(),
            port,
            is_default_port: port == default_port,
            path: url.path().to_owned(),
            is_whole: tail.before(['?', '#']).is_known(),
            scheme,
        })
    }
}
