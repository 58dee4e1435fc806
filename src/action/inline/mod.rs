//! Inline Python, JavaScript, Ruby and Perl.

use super::analyzer::{Analyzer, Context};
use super::limit::Limited;
use super::program::spec::Language;
use super::shell::state::State;

impl<'a> Analyzer<'a> {
    pub fn inline(
        &mut self,
        _code: &str,
        _language: Language,
        _state: &State,
        _context: &Context<'a>,
    ) -> Limited<()> {
        Ok(())
    }
}
