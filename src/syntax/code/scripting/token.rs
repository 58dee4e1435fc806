//! Splits code into a tree of tokens, so that strings and comments are never taken for code.

use crate::syntax::code::tree::{Loss, Name, Offset};
use crate::syntax::code::{Dialect, MAX_NESTING};
use crate::syntax::cursor::{Cursor, is_name_part};

#[derive(Debug)]
pub enum Token {
    Word(Name, Offset),
    Number(Name),
    Text(Vec<Piece>),
    /// Text in backticks, which a shell runs.
    Command(Vec<Piece>, Offset),
    Sign(&'static str),
    /// What is between brackets, by the opening one.
    Group(char, Vec<Token>),
    /// What is between square brackets that don't follow a value, or a list of bare words.
    List(Vec<Token>),
    LineBreak,
}

#[derive(Debug)]
pub enum Piece {
    Literal(Name),
    Code(Vec<Token>),
}

/// Longer ones first. Any other character is the sign `!`.
const SIGNS: [&str; 38] = [
    "===", "!==", "...", "||=", "//=", "==", "!=", "<=", ">=", "=>", "->", "::", "+=", "-=", ".=",
    "=~", "&&", "||", "??", "&.", "**", "<<", "++", "--", "=", "+", "-", "*", "/", "%", ".", ",",
    ";", ":", "?", "|", "<", ">",
];
/// After these words, as after a sign, a slash starts a regex.
const BEFORE_REGEX: [&str; 16] = [
    "return", "case", "if", "elsif", "unless", "while", "until", "when", "and", "or", "not",
    "split", "grep", "map", "print", "puts",
];

impl Token {
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Word(word, _) => **word == *text,
            Self::Sign(sign) => *sign == text,
            _ => false,
        }
    }

    pub fn is_any_of(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn ends_statement(&self) -> bool {
        matches!(self, Self::LineBreak | Self::Sign(";"))
    }
}

pub struct Lexer<'c> {
    code: &'c str,
    pub at: Cursor<'c>,
    pub dialect: Dialect,
    depth: usize,
    /// No regex ends before this much text is left, so none need be looked for again.
    no_regex_until: usize,
    /// Where code goes on after the here-documents that this line opened.
    pub after_documents: Option<&'c str>,
    lost: Option<(Loss, Offset)>,
}

/// The tokens, and the first place from which they can't be trusted.
pub fn tokens(code: &str, dialect: Dialect) -> (Vec<Token>, Option<(Loss, Offset)>) {
    let mut lexer = Lexer {
        code,
        at: Cursor::new(code),
        dialect,
        depth: 0,
        no_regex_until: usize::MAX,
        after_documents: None,
        lost: None,
    };
    lexer.skip_prose();
    (lexer.until(None), lexer.lost)
}

pub fn closer(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        '<' => '>',
        same => same,
    }
}

impl Lexer<'_> {
    pub fn offset(&self) -> Offset {
        (self.at.rest.as_ptr().addr().saturating_sub(self.code.as_ptr().addr())) as Offset
    }

    pub fn lose(&mut self, loss: Loss, at: Offset) {
        self.lost.get_or_insert((loss, at));
    }

    pub fn until(&mut self, end: Option<char>) -> Vec<Token> {
        let (start, mut tokens) = (self.offset(), Vec::new());
        if self.depth >= MAX_NESTING {
            self.lose(Loss::Nesting, start);
            self.at.advance(self.at.rest.len());
        }
        self.depth += 1;
        let mut follows_space = false;
        while let Some(next) = self.at.peek().filter(|next| Some(*next) != end) {
            if self.at.eat("\n") {
                self.at.rest = self.after_documents.take().unwrap_or(self.at.rest);
                self.skip_prose();
                if self.dialect == Dialect::Ruby && !matches!(tokens.last(), Some(Token::LineBreak))
                {
                    tokens.push(Token::LineBreak);
                }
            } else if next.is_whitespace() {
                self.at.take();
            } else if !self.skip_comment() {
                tokens.push(self.token(next, tokens.last(), follows_space));
            }
            follows_space = next.is_whitespace();
        }
        if self.at.take() != end {
            self.lose(Loss::Syntax, start);
        }
        self.depth -= 1;
        tokens
    }

    /// At the start of a line, Ruby and Perl may have documentation or data.
    fn skip_prose(&mut self) {
        let (starts, end): (&[_], _) = match self.dialect {
            Dialect::Ruby => (&["=begin"], "\n=end"),
            Dialect::Perl => {
                (&["=pod", "=head", "=item", "=over", "=for", "=begin", "=encoding"], "\n=cut")
            }
            _ => return,
        };
        if self.at.eat("__END__\n") || self.at.eat("__DATA__\n") {
            self.at.advance(self.at.rest.len());
        } else if starts.iter().any(|start| self.at.eat(start)) {
            self.at.take_until(end);
        }
    }

    fn skip_comment(&mut self) -> bool {
        let is_php = self.dialect == Dialect::Php;
        if self.at.eat("#") || (is_php && self.at.eat("//")) {
            // PHP's closing tag ends a comment too.
            let line = self.at.rest.split('\n').next().unwrap_or_default();
            self.at.advance(line.find("?>").filter(|_| is_php).unwrap_or(line.len()));
        } else if is_php && self.at.eat("/*") {
            if !self.at.rest.contains("*/") {
                self.lose(Loss::Syntax, self.offset());
            }
            self.at.take_until("*/");
        } else {
            return self.dialect == Dialect::Ruby && self.at.eat("\\\n");
        }
        true
    }

    fn token(&mut self, next: char, last: Option<&Token>, follows_space: bool) -> Token {
        let expects_value = match last {
            Some(word @ Token::Word(..)) => word.is_any_of(&BEFORE_REGEX),
            Some(Token::Sign("++" | "--")) => false,
            Some(Token::Sign(_) | Token::LineBreak) | None => true,
            _ => false,
        };
        if let Some(token) = self.quoted(last, expects_value) {
            return token;
        }
        let start = self.offset();
        match next {
            '(' | '[' | '{' => {
                self.at.take();
                let inner = self.until(Some(closer(next)));
                let is_list = next == '[' && (expects_value || follows_space);
                if is_list { Token::List(inner) } else { Token::Group(next, inner) }
            }
            '?' if self.dialect == Dialect::Php && self.at.eat("?>") => self.php_text(),
            '0'..='9' => Token::Number(self.at.take_while(is_name_part).into()),
            _ if is_name_part(next) || matches!(next, '$' | '@') => self.word(),
            '/' if expects_value && self.dialect != Dialect::Php && self.skip_regex() => {
                Token::Word("RegExp".into(), start)
            }
            _ => {
                if matches!(next, ')' | ']' | '}') {
                    self.lose(Loss::Syntax, start);
                }
                let sign = SIGNS.iter().find(|sign| self.at.eat(sign));
                Token::Sign(sign.copied().unwrap_or_else(|| self.at.take().map_or("!", |_| "!")))
            }
        }
    }

    /// What is outside PHP's tags is only printed.
    fn php_text(&mut self) -> Token {
        self.at.take_until("<?");
        if self.at.rest.get(..3).is_some_and(|tag| tag.eq_ignore_ascii_case("php")) {
            self.at.advance(3);
        }
        Token::Sign(";")
    }

    pub fn word(&mut self) -> Token {
        let (start, at) = (self.at.rest, self.offset());
        let is_variable = self.at.take() == Some('$');
        let name = self.at.take_while(is_name_part);
        // `$'`, `$"` and `$#` are variables, and start no string or comment.
        if is_variable
            && name.is_empty()
            && self.at.rest.starts_with(['\'', '"', '#', '`', '/', '?'])
        {
            self.at.take();
        }
        // A Ruby method's name may end in a sign.
        if self.dialect == Dialect::Ruby && !self.at.rest.starts_with("!=") {
            let _ = self.at.eat("?") || self.at.eat("!");
        }
        Token::Word(start[..start.len() - self.at.rest.len()].into(), at)
    }

    fn skip_regex(&mut self) -> bool {
        let rest = self.at.rest;
        if rest.len() > self.no_regex_until {
            return false;
        }
        let (mut is_escaped, mut is_in_class) = (false, false);
        for (offset, c) in rest.char_indices().skip(1) {
            self.no_regex_until = rest.len() - offset;
            match c {
                '\n' => break,
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = true,
                '[' | ']' => is_in_class = c == '[' && self.dialect == Dialect::Ruby,
                '/' if !is_in_class => {
                    self.note_code_in_regex(&rest[..offset]);
                    self.at.advance(offset + 1);
                    self.at.take_while(|c| c.is_ascii_lowercase());
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// A regex can hold code, which is not read.
    pub fn note_code_in_regex(&mut self, regex: &str) {
        let calls =
            |code: &str| code.split('}').next().unwrap_or_default().contains(['(', '`', ' ']);
        let openers: &[_] =
            if self.dialect == Dialect::Ruby { &["#{"] } else { &["(?{", "(??{", "@{["] };
        if openers.iter().any(|opener| regex.split(opener).skip(1).any(calls)) {
            self.lose(Loss::Syntax, self.offset());
        }
    }
}
