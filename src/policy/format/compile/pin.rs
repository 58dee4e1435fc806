//! An include from another repository.

use crate::policy::format::compiled::Pin;
use crate::policy::format::problem::{Code, Problem};
use crate::policy::format::syntax::{ShortOr, Spanned, Target};

pub fn lower(written: &Spanned<ShortOr<Target>>) -> Result<Option<Pin>, Problem> {
    match (&written.0.git, &written.0.rev) {
        (None, None) => Ok(None),
        (Some(_), Some(rev)) if !is_commit_id(rev) => {
            let cause = "`rev` is not a commit's full id, so it could change";
            let fix = "`git ls-remote URL NAME` gives the id of a branch or tag";
            Err(Problem::new(Code::BadValue, rev.span, cause, fix))
        }
        (Some(url), Some(rev)) => {
            Ok(Some(Pin { url: url.trim().to_owned(), rev: rev.to_ascii_lowercase() }))
        }
        _ => {
            let fix = "write `{ git: URL, rev: COMMIT, path: FILE }`";
            Err(Problem::new(Code::MissingKey, written.span, "`git` and `rev` go together", fix))
        }
    }
}

/// By SHA-1 or SHA-256.
pub fn is_commit_id(text: &str) -> bool {
    [40, 64].contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
