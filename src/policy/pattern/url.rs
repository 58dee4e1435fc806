//! `fetch` patterns.

use super::{Stance, Truth};
use crate::glob;
use crate::policy::format::compiled::{ArchivedTextPattern, ArchivedUrlPattern};
use crate::trace::{Address, Parsed};

/// A URL without its user, default port, query and fragment.
pub fn normalized(url: &Parsed) -> String {
    let port = url.port.filter(|_| !url.is_default_port);
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    format!("{}://{}{port}{}", url.scheme, url.host, url.path)
}

impl ArchivedUrlPattern {
    pub fn test(&self, address: &Address, stance: Stance) -> Truth {
        let is_catch_all =
            matches!(self, Self::Host { name, port } if name.is_catch_all() && port.is_none());
        if is_catch_all && stance == Stance::Restrict && address.text.is_known() {
            return Truth::Yes;
        }
        let Some(url) = address.parsed() else { return Truth::maybe_if(is_catch_all) };
        let has_port = |port: &rkyv::option::ArchivedOption<rkyv::rend::u16_le>| {
            port.as_ref().is_none_or(|port| Some(port.to_native()) == url.port)
        };
        match self {
            Self::Host { name, port } => (name.matches(&url.host) && has_port(port)).into(),
            Self::Prefix { scheme, host, port, path } => {
                // Another scheme or port is no way round a restriction, and no part of an exemption.
                let is_same_door = *scheme == url.scheme && (port.is_some() || url.is_default_port);
                let is_there = host.matches(&url.host)
                    && has_port(port)
                    && (is_same_door || stance == Stance::Restrict);
                let is_within = match path {
                    ArchivedTextPattern::Glob(prefix) => {
                        glob::matches(prefix, &url.path)
                            || glob::matches(&format!("{prefix}/*"), &url.path)
                    }
                    exact => exact.matches(&url.path),
                };
                let is_whole_site =
                    matches!(path, ArchivedTextPattern::Glob(prefix) if prefix.is_empty());
                let is_sure =
                    url.is_whole || is_whole_site || (is_within && stance == Stance::Restrict);
                Truth::from(is_there).min(if is_sure { is_within.into() } else { Truth::Maybe })
            }
            Self::Whole(regex) => {
                let whole = normalized(url);
                (regex.matches(&url.host)
                    || (regex.matches(&whole) && (url.is_whole || stance == Stance::Restrict)))
                    .into()
            }
        }
    }
}
