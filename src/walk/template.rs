//! Format strings, with `%s` or `{name}` fields.

use crate::syntax::cursor::{Cursor, is_name_part};
use crate::value::Text;

pub enum Field<'t> {
    Literal(&'t Text),
    /// The argument at this place.
    Place(usize),
    Named(&'t str),
    /// Some part of an argument.
    Other,
}

/// `opener` is `%` or `{`.
pub fn fields(template: &Text, opener: char) -> Vec<Field<'_>> {
    let (mut at, mut fields, mut unnumbered) = (Cursor::new(template.marked()), Vec::new(), 0..);
    let is_sign = |c: char| c == opener || (c == '}' && opener == '{');
    loop {
        fields.push(Field::Literal(Text::from_marked(at.take_while(|c| !is_sign(c)))));
        let Some(sign) = at.take() else { return fields };
        if at.peek() == Some(sign) {
            fields.push(Field::Literal(Text::from_marked(at.advance(1))));
            continue;
        }
        let name = if sign == '%' {
            let name = if at.eat("(") { at.take_until(")") } else { "" };
            at.take_while(|c| c.is_ascii_digit() || "#-+ .".contains(c));
            let _ = at.peek().is_some_and(|c| c.is_ascii_alphabetic()) && at.take().is_some();
            name
        } else {
            at.take_until("}").split([':', '!', ',']).next().unwrap_or_default()
        };
        fields.push(match name.parse() {
            Ok(place) => Field::Place(place),
            Err(_) if name.is_empty() => unnumbered.next().map_or(Field::Other, Field::Place),
            Err(_) if name.chars().all(is_name_part) => Field::Named(name),
            Err(_) => Field::Other,
        });
    }
}
