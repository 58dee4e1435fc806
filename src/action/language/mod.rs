//! What the readers of PowerShell and of inline code share.

mod bridge;
pub mod cursor;
pub mod library;
