//! The code's own functions.
//!
//! A call is followed where it stands. One that is too deep, recursive, or comes after exactness has
//! ended is put off: such calls of one function are joined, and walked at the end.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::Evaluator;
use super::arguments::Arguments;
use super::call::OWN_CLASS;
use super::heap::{Cell, RecordKind};
use super::value::{Closure, Value};
use crate::catalog::kind::OpaqueKind;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::{Function, FunctionKind, RECEIVER};
use crate::trace::{Cap, Certainty, Limited, WORD_WORK};

const DEPTH: Cap = Cap { limit: 32, counts: "calls inside one another" };
const RECURSION: Cap = Cap { limit: 2, counts: "open calls of one function" };
const REPEATS: Cap =
    Cap { limit: 1, counts: "call of one function, in code that takes long to follow" };
/// A function is walked so often for the calls that were put off, and then once with unknown values.
const ROUNDS: Cap = Cap { limit: 2, counts: "rounds of recursive calls" };

const CLOSURES: Cap =
    Cap { limit: 1, counts: "closure of one function, in code that takes long to follow" };

#[derive(Default)]
pub struct Functions {
    /// Each function that has been defined, by its address.
    defined: IndexMap<*const Function, Defined, RandomState>,
    depth: usize,
    /// The places in `defined` of those with calls that were put off.
    waiting: Vec<usize>,
    callbacks: Vec<Callback>,
}

struct Defined {
    closure: Rc<Closure>,
    was_called: bool,
    open_calls: usize,
    put_off: Vec<(Rc<Closure>, Arguments)>,
    rounds: usize,
    /// The cells outside it that it has been seen to write.
    writes: IndexSet<Cell, RandomState>,
}

/// A function that may run later, and what it saw when it was walked.
struct Callback {
    callee: Value,
    arguments: Arguments,
    seen: Vec<(Cell, Value)>,
}

impl Functions {
    fn place_of(&mut self, closure: &Rc<Closure>) -> usize {
        let entry = self.defined.entry(Rc::as_ptr(&closure.function));
        let place = entry.index();
        entry.or_insert_with(|| Defined {
            closure: closure.clone(),
            was_called: false,
            open_calls: 0,
            put_off: Vec::new(),
            rounds: 0,
            writes: IndexSet::default(),
        });
        place
    }

    pub fn call_at_end(&mut self, closure: &Rc<Closure>, arguments: Arguments) {
        let place = self.place_of(closure);
        let put_off = &mut self.defined[place].put_off;
        self.waiting.extend(put_off.is_empty().then_some(place));
        put_off.push((closure.clone(), arguments));
    }

    pub fn call_again_if_changed(
        &mut self,
        callee: &Value,
        arguments: &Arguments,
        seen: Vec<(Cell, Value)>,
    ) {
        self.callbacks.push(Callback {
            callee: callee.clone(),
            arguments: arguments.clone(),
            seen,
        });
    }
}

/// Arguments that cover those of all the calls.
fn joined(calls: &[(Rc<Closure>, Arguments)]) -> Arguments {
    let longest = calls.iter().map(|(_, arguments)| arguments.positional.len()).max().unwrap_or(0);
    let at = |at| Value::either(calls.iter().map(|(_, arguments)| arguments.nth(at)));
    let mut named = IndexMap::<_, Vec<_>, RandomState>::default();
    for (name, value) in calls.iter().flat_map(|(_, arguments)| &arguments.named) {
        named.entry(name.clone()).or_default().push(value.clone());
    }
    let named = named.into_iter().map(|(name, values)| {
        let missing = (values.len() < calls.len()).then_some(Value::Absent);
        (name, Value::either(values.into_iter().chain(missing)))
    });
    Arguments { positional: (0..longest).map(at).collect(), named: named.collect() }
}

impl Evaluator<'_, '_> {
    pub(super) fn closure(&mut self, function: &Rc<Function>) -> Limited<Value> {
        // A method doesn't see its class's variables.
        let here = self.heap.record(self.scope);
        let class = (here.kind == RecordKind::Class).then_some(self.scope);
        let mut scope = here.outer.filter(|_| class.is_some()).unwrap_or(self.scope);
        if !function.captures.is_empty() {
            scope = self.heap.new_record(RecordKind::Scope, Some(scope));
            for (name, value) in &function.captures {
                let value = self.evaluate(value)?;
                self.heap.set_field(scope, name, value);
            }
        }
        let closure = Rc::new(Closure {
            function: function.clone(),
            code: self.code.clone(),
            scope,
            class,
            receiver: None,
        });
        self.functions.place_of(&closure);
        Ok(Value::Function(closure))
    }

    pub(super) fn enter(&mut self, closure: &Rc<Closure>, arguments: &Arguments) -> Limited<Value> {
        let place = self.functions.place_of(closure);
        let defined = &self.functions.defined[place];
        let cap = match () {
            () if self.functions.depth >= DEPTH.limit => DEPTH,
            () if defined.open_calls >= RECURSION.limit => RECURSION,
            () if defined.was_called && !self.is_exact() => REPEATS,
            () => return self.walk_body(place, closure, arguments),
        };
        if cap == RECURSION && self.control.forks > 0 && self.control.exits == 0 {
            self.opaque_here(OpaqueKind::Forks)?;
        }
        self.trace.spend(WORD_WORK + arguments.all().iter().map(Value::weight).sum::<usize>())?;
        self.hand_on(&arguments.all())?;
        self.functions.call_at_end(closure, arguments.clone());
        self.heap.remember();
        self.widen_writes(place)?;
        self.widened(cap, &arguments.all())
    }

    /// A call that is put off may change whatever the function has changed before.
    fn widen_writes(&mut self, place: usize) -> Limited<()> {
        for cell in self.functions.defined[place].writes.clone() {
            self.widen(cell, true)?;
        }
        Ok(())
    }

    fn walk_body(
        &mut self,
        place: usize,
        closure: &Closure,
        arguments: &Arguments,
    ) -> Limited<Value> {
        self.trace.spend(4 * WORD_WORK)?;
        let (mark, put_off) = (self.heap.mark(), self.functions.defined[place].put_off.len());
        let scope = self.heap.new_record(RecordKind::Scope, Some(closure.scope));
        let mut arguments = arguments.clone();
        let (function, is_python) = (&closure.function, self.dialect == Dialect::Python);
        match (function.kind, closure.receiver.map(Value::Record)) {
            (FunctionKind::Plain, Some(receiver)) if is_python => {
                arguments.positional.insert(0, receiver)
            }
            (FunctionKind::Plain, _) => {}
            (_, Some(receiver)) => self.heap.set_field(scope, RECEIVER, receiver),
            (_, None) if is_python => {
                self.heap.set_field(scope, RECEIVER, arguments.nth(0).or_unknown());
                arguments.positional = arguments.from(1).to_vec();
            }
            (_, None) => self.heap.set_field(scope, RECEIVER, Value::unknown()),
        }
        if let Some(class) = closure.class {
            self.heap.set_field(scope, OWN_CLASS, Value::Record(class));
        }
        self.functions.defined[place].was_called = true;
        self.functions.defined[place].open_calls += 1;
        self.functions.depth += 1;
        let result = self.in_code(closure.code.clone(), scope, |this| {
            this.bind_parameters(&function.parameters, &arguments)?;
            let body = |this: &mut Self| this.returning(|this| this.evaluate(&function.body));
            if function.is_generator { this.collect(body) } else { body(this) }
        });
        self.functions.depth -= 1;
        self.trace.spend(self.heap.weight_since(mark) / 4)?;
        let defined = &mut self.functions.defined[place];
        defined.open_calls -= 1;
        defined.writes.extend(self.heap.written_since(mark));
        if defined.open_calls == 0 && defined.put_off.len() > put_off {
            self.widen_writes(place)?;
        }
        result
    }

    /// What is left to walk when the code has come to its end.
    pub(super) fn call_the_rest(&mut self) -> Limited<()> {
        for Callback { callee, arguments, seen } in std::mem::take(&mut self.functions.callbacks) {
            if seen.iter().any(|(cell, value)| !value.covers(self.heap.get(*cell))) {
                self.maybe(|this| this.call(&callee, &arguments).map(drop))?;
            }
        }
        self.call_the_put_off()?;
        // Code out of sight may call the rest of what the call defines.
        self.context.certainty = Certainty::Uncalled;
        let mut place = 0;
        while let Some((_, defined)) = self.functions.defined.get_index(place) {
            if !defined.was_called && !defined.closure.code.is_on_disk() {
                let closure = defined.closure.clone();
                self.maybe(|this| {
                    this.walk_body(place, &closure, &Arguments::default()).map(drop)
                })?;
                self.call_the_put_off()?;
            }
            place += 1;
        }
        Ok(())
    }

    fn call_the_put_off(&mut self) -> Limited<()> {
        while let Some(place) = self.functions.waiting.pop() {
            // The call would have seen the variables as they were then.
            let (mark, past) = (self.heap.mark(), self.heap.recall());
            self.join(mark, past)?;
            let defined = &mut self.functions.defined[place];
            let (calls, round) = (std::mem::take(&mut defined.put_off), defined.rounds);
            defined.rounds += 1;
            if round > ROUNDS.limit {
                continue;
            }
            let mut arguments = joined(&calls);
            if round == ROUNDS.limit {
                let more = self.widened(ROUNDS, &arguments.all())?;
                let values = arguments
                    .positional
                    .iter_mut()
                    .chain(arguments.named.iter_mut().map(|(_, it)| it));
                values.for_each(|value| *value = value.clone().or(more.clone()));
            }
            let closures =
                Value::either(calls.into_iter().map(|(closure, _)| Value::Function(closure)));
            let actions = self.action_count();
            for (count, closure) in closures.options().iter().enumerate() {
                let Value::Function(closure) = closure else { continue };
                if count >= CLOSURES.limit && self.is_coarse() {
                    self.cut_short(CLOSURES, actions)?;
                    break;
                }
                self.maybe(|this| this.walk_body(place, closure, &arguments).map(drop))?;
            }
        }
        Ok(())
    }
}
