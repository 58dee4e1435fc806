//! Inline Python, JavaScript, Ruby, Perl and PHP.
//!
//! The code is read from top to bottom, down every branch. Only what makes a path, a command or a
//! URL is worked out, and whatever isn't understood is an unknown value, never an error.

mod arguments;
mod call;
pub mod compute;
mod effect;
mod expression;
mod process;
mod quote;
mod scope;
mod statement;
mod token;
mod value;

use self::scope::Scopes;
use super::analyzer::{Analyzer, Context, Origin};
use super::flow::{Node, Stream};
use super::language::cursor::Cursor;
use super::language::library::Library;
use super::limit::{Limited, Nesting};
use super::program::spec::Language;
use super::shell::state::State;

const WORK_PER_BYTE: usize = 16;
/// With these, JavaScript's last value is printed.
const PRINT_FLAGS: [&str; 3] = ["-p", "-pe", "--print"];

struct Reader<'a, 'b> {
    analyzer: &'b mut Analyzer<'a>,
    /// Whose grammar applies. PHP's is near enough to Perl's.
    language: Language,
    has_slash_comments: bool,
    library: Library,
    state: State,
    context: Context<'a>,
    scopes: Scopes,
    /// What the code has read from files and commands.
    taken_in: Vec<Node>,
    /// Whether anything unknown is printed, or handed to code that might print it.
    may_show: bool,
    /// The host and port of a socket that the code has opened.
    socket: Option<(String, String)>,
    /// Whether it starts a shell that waits for commands, or runs commands that came from outside.
    takes_orders: bool,
    /// The work spent on reading functions again.
    repeated_work: usize,
}

impl<'a> Analyzer<'a> {
    pub fn inline(
        &mut self,
        code: &str,
        language: Language,
        state: &State,
        context: &Context<'a>,
    ) -> Limited<()> {
        let mut reader = Reader {
            repeated_work: 0,
            analyzer: self,
            language: if language == Language::Php { Language::Perl } else { language },
            has_slash_comments: matches!(language, Language::Javascript | Language::Php),
            library: Library::of(language),
            state: state.clone(),
            context: context.clone(),
            scopes: Scopes::default(),
            taken_in: Vec::new(),
            // These can print with no argument at all.
            may_show: matches!(language, Language::Ruby | Language::Perl | Language::Php),
            socket: None,
            takes_orders: false,
        };
        let last = reader.code(code)?;
        reader.finish(&last)
    }
}

impl Nesting for Reader<'_, '_> {
    fn depth(&mut self) -> &mut usize {
        &mut self.analyzer.depth
    }
}

impl<'a> Reader<'a, '_> {
    fn code(&mut self, code: &str) -> Limited<value::Value> {
        self.analyzer.spend(code.len() * WORK_PER_BYTE)?;
        let at = Cursor::new(code, self.analyzer.depth);
        self.statements(&token::tokens(at, self.language, self.has_slash_comments)?)
    }

    fn finish(mut self, last: &value::Value) -> Limited<()> {
        let mut words = self.context.wrapper.iter().flat_map(|command| &command.argv);
        if self.language == Language::Javascript
            && words.any(|word| PRINT_FLAGS.contains(&word.as_str()))
        {
            self.may_show |= last.is_wild();
            self.analyzer.show_variables(&last.text(), &self.state, &self.context)?;
        }
        self.call_the_uncalled()?;
        if let Some(socket) = self.socket.as_ref().filter(|_| self.takes_orders) {
            self.analyzer.reverse_shell(socket, &self.state, &self.context)?;
        }
        if self.may_show {
            self.analyzer.print(&Stream { text: String::new(), makers: self.taken_in })?;
        }
        Ok(())
    }

    fn origin(&self) -> Origin<'a> {
        self.analyzer.origin(&self.state, &self.context)
    }

    /// An origin with a place of its own in the flow of data.
    fn source(&mut self) -> (Node, Origin<'a>) {
        let node = self.analyzer.actions.flows.add(None);
        (node, Origin { node: Some(node), ..self.origin() })
    }

    /// Ruby and Perl, where a call needs no brackets.
    fn has_bare_calls(&self) -> bool {
        matches!(self.language, Language::Ruby | Language::Perl)
    }
}
