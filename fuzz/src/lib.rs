//! What the fuzz targets share. Nothing here runs a command.

use std::sync::LazyLock;

use demur::{Call, Guard};

/// Judges a call by the default policy, and checks the answer's form.
pub fn judge(call: &Call) {
    static GUARD: LazyLock<Guard> =
        LazyLock::new(|| Guard::load("builtin:default", "/nonexistent/project").unwrap());
    let ruling = GUARD.judge(call);
    assert!(!ruling.reason.unwrap_or_default().contains(char::is_control));
    assert!(!ruling.answer.contains(r#""permissionDecision":"allow""#));
}
