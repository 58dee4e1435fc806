//! What a statement does, told by its keywords.
//!
//! One statement may hold others: in a CTE, a block, a string that is executed, or simply one
//! after another, since SQL Server needs no semicolons. So a statement is cut wherever a change
//! starts, inside parentheses too, and each piece is judged alone.

use std::collections::HashSet;

use super::change::{
    ACCOUNTS, CHANGES, alter, continues_alter, drop_kind, row_change, starts_change,
};
use super::read::{client_command, has_side_effect, is_analyzed};
use super::token::{Dialect, Lexer, Statement, Token, find, is_at, outer};
use crate::catalog::kind::SqlKind;
use crate::words::sql::{BLOCKS, EXECUTORS, INSERTS, READS};

/// Code in strings nested deeper than this is taken for the worst.
const MAX_DEPTH: usize = 8;

/// One dialect's reading of a text.
pub struct Reader {
    dialect: Dialect,
    depth: usize,
    /// The tables that the text itself made temporary, in lower case.
    temporary: HashSet<String>,
    pub kinds: Vec<SqlKind>,
    /// What the last statement does, if the text ends inside one of its quotes.
    pub unclosed: Option<Vec<SqlKind>>,
}

impl Reader {
    pub fn read(text: &str, dialect: Dialect) -> Self {
        let mut reader = Self {
            dialect,
            depth: 0,
            temporary: HashSet::new(),
            kinds: Vec::new(),
            unclosed: None,
        };
        for statement in Lexer::new(text, dialect) {
            let closed = statement.is_unclosed.then(|| std::mem::take(&mut reader.kinds));
            reader.statement(&statement);
            reader.unclosed = closed.map(|closed| std::mem::replace(&mut reader.kinds, closed));
        }
        reader
    }

    fn note(&mut self, kind: SqlKind) {
        note(&mut self.kinds, kind);
    }

    fn statement(&mut self, statement: &Statement<'_>) {
        let tokens = &statement.tokens[..];
        match tokens[0] {
            _ if statement.is_continued => self.changes(statement),
            // Standard input, as it is named among what a program is fed.
            Token::Symbol(b'-') if tokens.len() == 1 => {}
            Token::Client(command) => self.note(client_command(command)),
            first if first.is(&["explain", "describe", "desc"]) && !is_analyzed(tokens) => {
                self.note(SqlKind::Read);
            }
            first if first.is(&["show"]) => self.note(SqlKind::Read),
            first if first.is(&["grant", "revoke", "deny"]) => self.note(SqlKind::Access),
            first if first.is(&["comment", "rename"]) => self.note(SqlKind::Schema),
            first if first.is(&["create"]) && is_routine(tokens) => self.note(SqlKind::Schema),
            first if first.is(READS) || matches!(first, Token::Group(_)) => {
                self.note(if has_side_effect(tokens) { SqlKind::Other } else { SqlKind::Read });
                self.changes(statement);
            }
            first if first.is(INSERTS) => {
                self.note(SqlKind::Insert);
                self.changes(statement);
            }
            first if first.is(CHANGES) && starts_change(tokens, 0) => self.changes(statement),
            first => {
                self.note(SqlKind::Other);
                if first.is(BLOCKS) {
                    self.changes(statement);
                }
            }
        }
    }

    /// Notes each change among the tokens.
    fn changes(&mut self, statement: &Statement<'_>) {
        let all = &statement.tokens[..];
        let mut waiting = vec![all];
        while let Some(tokens) = waiting.pop() {
            let (mut start, mut is_merge) = (None, false);
            for (at, token) in outer(tokens) {
                if let Token::Group(length) = token {
                    waiting.push(&tokens[at + 1..=at + length]);
                }
                is_merge |= token.is(&["merge"]);
                let is_clause = is_merge && at > 0 && is_at(tokens, at - 1, &["then"])
                    || start.is_some_and(|start| continues_alter(&tokens[start..], at - start));
                if !is_clause
                    && starts_change(tokens, at)
                    && let Some(start) = start.replace(at)
                {
                    self.change(&tokens[start..at]);
                }
            }
            if let Some(start) = start {
                self.change(&tokens[start..]);
            }
        }
        let is_executor = |at: usize| {
            statement.is_executed
                || all[at].is(EXECUTORS) && !is_at(all, at + 1, &["update", "nothing"])
        };
        if let Some(at) = (0..all.len()).find(|at| is_executor(*at)) {
            self.execute(&all[at..]);
        }
    }

    /// Notes what the strings among the tokens do as code.
    fn execute(&mut self, tokens: &[Token<'_>]) {
        self.note(SqlKind::Other);
        // Strings that are joined make one statement, with a plain name for whatever is between.
        let mut code = String::new();
        for token in tokens.iter().take_while(|token| !token.is(&["using"])) {
            match *token {
                Token::Body(body) => code.push_str(body),
                Token::Text(text) => code.push_str(&text.replace("''", "'")),
                Token::Symbol(b',') => code.push(';'),
                Token::Word(_) if !code.is_empty() && !code.ends_with(';') => code.push_str(" x "),
                _ => {}
            }
        }
        if self.depth == MAX_DEPTH {
            return self.note(SqlKind::Drop);
        }
        self.depth += 1;
        Lexer::new(&code, self.dialect).for_each(|statement| self.statement(&statement));
        self.depth -= 1;
    }

    fn change(&mut self, tokens: &[Token<'_>]) {
        let is = |keyword| tokens[0].is(&[keyword]);
        let kind = if is("create") {
            self.create(tokens)
        } else if is("alter") {
            alter(tokens)
        } else if is("insert") && is_overwrite(tokens) {
            SqlKind::Truncate
        } else if is("insert") || is("merge") {
            SqlKind::Insert
        } else if is("drop") && is_at(tokens, 1, ACCOUNTS) {
            SqlKind::Access
        } else if self.is_on_temporary_table(tokens) {
            SqlKind::Schema
        } else if is("drop") {
            drop_kind(tokens)
        } else if is("truncate") {
            SqlKind::Truncate
        } else {
            row_change(tokens)
        };
        self.note(kind);
    }

    fn create(&mut self, tokens: &[Token<'_>]) -> SqlKind {
        if is_at(tokens, 1, &["temp", "temporary"]) && is_at(tokens, 2, &["table"]) {
            self.temporary.extend(only_name(&tokens[3..]));
        }
        match is_at(tokens, 2, &["replace"]) && is_at(tokens, 3, &["database", "schema"]) {
            true => SqlKind::Drop,
            false if is_at(tokens, 1, ACCOUNTS) => SqlKind::Access,
            false => SqlKind::Schema,
        }
    }

    /// Whether this is the first `DROP` of a temporary table. A second would reach a real one.
    fn is_on_temporary_table(&mut self, tokens: &[Token<'_>]) -> bool {
        is_at(tokens, 0, &["drop"])
            && is_at(tokens, 1, &["table"])
            && only_name(&tokens[2..]).is_some_and(|name| self.temporary.remove(&name))
    }
}

/// The name that the tokens start with, unless it has a schema or is one of a list.
fn only_name(tokens: &[Token<'_>]) -> Option<String> {
    let at = tokens.iter().position(|token| !token.is(&["if", "not", "exists"]))?;
    match tokens[at..] {
        [_, Token::Symbol(_), ..] => None,
        [Token::Word(name), ..] => Some(name.to_ascii_lowercase()),
        _ => None,
    }
}

/// Whether an `INSERT OVERWRITE` takes the place of a whole table, and not of one partition.
fn is_overwrite(tokens: &[Token<'_>]) -> bool {
    is_at(tokens, 1, &["overwrite"]) && find(tokens, &["partition", "directory"]).is_none()
}

/// Whether a `CREATE` defines code for later.
fn is_routine(tokens: &[Token<'_>]) -> bool {
    let head = &tokens[..tokens.len().min(10)];
    let routines = ["function", "procedure", "proc", "trigger", "rule", "event", "task"];
    find(head, &routines).is_some_and(|at| find(&head[..at], &["table"]).is_none())
}

pub fn note(kinds: &mut Vec<SqlKind>, kind: SqlKind) {
    if !kinds.contains(&kind) {
        kinds.push(kind);
    }
}
