//! libyaml's events, made safe. It is the parser behind most YAML tools, so what they take loads.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use libyaml_rs as sys;

use crate::policy::format::problem::Span;

pub enum EventKind {
    Scalar {
        text: String,
        is_plain: bool,
    },
    Alias(String),
    ListStart,
    MapStart,
    /// Of a list or a mapping.
    End,
    /// The start of the stream, or either end of a document.
    Boundary,
    StreamEnd,
}

pub struct Event {
    pub kind: EventKind,
    pub span: Span,
    pub anchor: Option<String>,
    pub tag: Option<String>,
}

/// libyaml's own words, which never quote the text.
pub struct Error {
    pub problem: String,
    /// A byte offset.
    pub at: usize,
    /// What it was reading, and where that starts.
    pub context: Option<(String, usize)>,
}

pub struct Events<'a> {
    /// Boxed, since the parser points to itself.
    parser: *mut sys::yaml_parser_t,
    text: PhantomData<&'a str>,
    /// The offsets of the characters that end a line for libyaml, and not for an editor.
    false_breaks: Vec<u32>,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str) -> Self {
        let parser = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: the first call fills the parser in and can't fail, and `text` outlives it.
        unsafe {
            let _ = sys::yaml_parser_initialize(parser);
            sys::yaml_parser_set_encoding(parser, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        let breaks = text.match_indices(['\u{85}', '\u{2028}', '\u{2029}']);
        Self { parser, text: PhantomData, false_breaks: breaks.map(|(at, _)| at as u32).collect() }
    }

    pub fn read(&mut self) -> Result<Event, Error> {
        let mut raw = MaybeUninit::<sys::yaml_event_t>::uninit();
        // SAFETY: the parser is live, and the event is read only once it has been filled in.
        unsafe {
            if sys::yaml_parser_parse(self.parser, raw.as_mut_ptr()).fail {
                let parser = &*self.parser;
                let is_bad_byte = parser.error == sys::YAML_READER_ERROR;
                let at =
                    if is_bad_byte { parser.problem_offset } else { parser.problem_mark.index };
                let context = string(parser.context.cast());
                return Err(Error {
                    problem: string(parser.problem.cast()).unwrap_or_default(),
                    at: at as usize,
                    context: context.map(|words| (words, parser.context_mark.index as usize)),
                });
            }
            let mut event = copy(raw.assume_init_ref());
            event.span.line -=
                self.false_breaks.partition_point(|at| *at < event.span.start) as u32;
            sys::yaml_event_delete(raw.as_mut_ptr());
            Ok(event)
        }
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` boxed and initialised it, and nothing uses it after this.
        unsafe {
            sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

/// # Safety
/// The event must be as the parser made it.
unsafe fn copy(raw: &sys::yaml_event_t) -> Event {
    // SAFETY: the event's type says which part of the union is in use.
    let (kind, anchor, tag) = unsafe {
        let named =
            |kind, anchor: *mut u8, tag: *mut u8| (kind, string(anchor.cast()), string(tag.cast()));
        match raw.type_ {
            sys::YAML_SCALAR_EVENT => {
                let scalar = &raw.data.scalar;
                let bytes = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                let text = String::from_utf8_lossy(bytes).into_owned();
                let is_plain = scalar.style == sys::YAML_PLAIN_SCALAR_STYLE;
                named(EventKind::Scalar { text, is_plain }, scalar.anchor, scalar.tag)
            }
            sys::YAML_SEQUENCE_START_EVENT => named(
                EventKind::ListStart,
                raw.data.sequence_start.anchor,
                raw.data.sequence_start.tag,
            ),
            sys::YAML_MAPPING_START_EVENT => named(
                EventKind::MapStart,
                raw.data.mapping_start.anchor,
                raw.data.mapping_start.tag,
            ),
            sys::YAML_ALIAS_EVENT => (
                EventKind::Alias(string(raw.data.alias.anchor.cast()).unwrap_or_default()),
                None,
                None,
            ),
            sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => {
                (EventKind::End, None, None)
            }
            sys::YAML_STREAM_END_EVENT | sys::YAML_NO_EVENT => (EventKind::StreamEnd, None, None),
            _ => (EventKind::Boundary, None, None),
        }
    };
    let span = Span {
        start: raw.start_mark.index as u32,
        end: raw.end_mark.index as u32,
        line: raw.start_mark.line as u32 + 1,
        column: raw.start_mark.column as u32 + 1,
    };
    Event { kind, span, anchor, tag }
}

/// # Safety
/// The pointer must be null, or lead to text that ends with a NUL.
unsafe fn string(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller has promised that.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}
