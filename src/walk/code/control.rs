//! Branches, jumps and exceptions. Wherever paths meet, their states are joined.

use super::Evaluator;
use super::choice::bounded;
use super::heap::{Cell, Changes, Mark};
use super::value::{Value, Values};
use crate::syntax::code::tree::{Name, Node, Try};
use crate::trace::{Limited, Tracing};

#[derive(Debug, Clone, PartialEq)]
pub enum Jump {
    Break(Option<Name>),
    Continue(Option<Name>),
    Return,
}

/// Where jumps of one kind end, and the paths that have come to it so far.
struct Landing {
    jump: Jump,
    mark: Mark,
    paths: Paths,
}

/// The state and the value of each path that meets the others.
#[derive(Default)]
struct Paths {
    states: Vec<Changes>,
    values: Values,
}

#[derive(Default)]
pub struct Control {
    /// The current path has jumped away, so what follows is not on it.
    pub has_jumped: bool,
    landings: Vec<Landing>,
    /// What has been thrown in the open `try` blocks.
    thrown: Vec<Value>,
    /// The list that takes what is yielded.
    pub collecting: Option<super::value::RecordId>,
    /// A loop around this code is on its last pass, and has no work to spare for those inside it.
    pub is_in_last_pass: bool,
    /// How often the code has forked, and how often it has left a loop, a function or the process.
    pub forks: usize,
    pub exits: usize,
}

impl Control {
    /// Whether some other path has skipped the current code.
    pub fn is_skippable(&self) -> bool {
        self.landings.iter().any(|landing| !landing.paths.states.is_empty())
    }
}

impl Landing {
    fn takes(&self, jump: &Jump) -> bool {
        self.jump == *jump
            || matches!((&self.jump, jump), (Jump::Continue(_), Jump::Continue(None)))
    }
}

impl Evaluator<'_, '_> {
    /// Adds the current path, unless it has jumped away.
    fn end_path(&mut self, paths: &mut Paths, mark: Mark, value: Value) -> Limited<()> {
        if !std::mem::take(&mut self.control.has_jumped) {
            self.trace.spend(self.heap.weight_since(mark))?;
            paths.states.push(self.heap.changes_since(mark));
            paths.values.push(value);
        }
        Ok(())
    }

    /// Gives the cells that may now hold something new.
    pub(super) fn join(&mut self, mark: Mark, states: Vec<Changes>) -> Limited<Vec<Cell>> {
        self.control.has_jumped = states.is_empty();
        let precision = self.effort.precision(self.trace);
        let (trace, taint, mut work) = (&mut *self.trace, &mut self.taint, 0);
        let changed = self.heap.join(mark, states, |values| {
            work += values.iter().map(Value::weight).sum::<usize>();
            bounded(Value::either(values), precision, trace, taint)
        });
        self.trace.spend(work).map(|()| changed)
    }

    fn meet(&mut self, mark: Mark, paths: Paths) -> Limited<Value> {
        self.join(mark, paths.states)?;
        self.trace.spend(paths.values.iter().map(Value::weight).sum())?;
        let (value, precision) =
            (Value::either(paths.values).or_unknown(), self.effort.precision(self.trace));
        Ok(if self.is_coarse() {
            bounded(value, precision, self.trace, &mut self.taint)
        } else {
            value
        })
    }

    /// Walks on with each of `options`, as paths of their own.
    pub(super) fn with_each<T>(
        &mut self,
        options: &[T],
        mut walk: impl FnMut(&mut Self, &T) -> Limited<Value>,
    ) -> Limited<Value> {
        match options {
            [] => return Ok(Value::unknown()),
            [only] => return walk(self, only),
            _ => {}
        }
        let (mark, mut paths) = (self.heap.mark(), Paths::default());
        for option in options {
            let value = self.branch(|this| walk(this, option))?;
            self.end_path(&mut paths, mark, value)?;
            self.heap.undo(mark);
        }
        self.meet(mark, paths)
    }

    /// Code that may or may not run. Gives the cells that it may change.
    pub(super) fn maybe(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<()>,
    ) -> Limited<Vec<Cell>> {
        let (mark, mut paths) = (self.heap.mark(), Paths::default());
        self.end_path(&mut paths, mark, Value::Nothing)?;
        self.branch(walk)?;
        self.end_path(&mut paths, mark, Value::Nothing)?;
        self.join(mark, paths.states)
    }

    /// A condition that is certain rules code out only in a file on disk, which is written for more
    /// uses than this one. What is in the call itself is judged whole.
    pub(super) fn decides(&self, condition: &Value) -> Option<bool> {
        condition.truth().filter(|_| self.code.is_on_disk())
    }

    pub(super) fn conditional(
        &mut self,
        arms: &[(Node, Node)],
        otherwise: &Node,
    ) -> Limited<Value> {
        let (mark, mut paths, mut last) = (self.heap.mark(), Paths::default(), otherwise);
        let mut has_branched = false;
        for (condition, body) in arms {
            let condition = self.branch_if(has_branched, |this| this.evaluate(condition))?;
            match self.decides(&condition) {
                Some(false) => continue,
                Some(true) => {
                    last = body;
                    break;
                }
                None => has_branched = true,
            }
            let before = self.heap.mark();
            let value = self.branch(|this| this.evaluate(body))?;
            self.end_path(&mut paths, mark, value)?;
            self.heap.undo(before);
        }
        let value = self.branch_if(has_branched, |this| this.evaluate(last))?;
        if !has_branched {
            return Ok(value);
        }
        self.end_path(&mut paths, mark, value)?;
        self.meet(mark, paths)
    }

    /// Code after which the paths that take `jump` go on.
    pub(super) fn landing(
        &mut self,
        jump: Jump,
        walk: impl FnOnce(&mut Self) -> Limited<Value>,
    ) -> Limited<Value> {
        let mark = self.heap.mark();
        self.control.landings.push(Landing { jump, mark, paths: Paths::default() });
        let result = walk(self);
        let mut paths = self.control.landings.pop().map(|it| it.paths).unwrap_or_default();
        let value = result?;
        if paths.states.is_empty() {
            return Ok(value);
        }
        self.end_path(&mut paths, mark, value)?;
        self.meet(mark, paths)
    }

    pub(super) fn returning(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<Value>,
    ) -> Limited<Value> {
        self.landing(Jump::Return, walk)
    }

    /// A jump with nowhere to land in this function is taken for no jump.
    pub(super) fn jump(&mut self, jump: &Jump, value: Value) -> Limited<Value> {
        let landings = &self.control.landings;
        let place = landings.iter().rposition(|it| it.takes(jump) || it.jump == Jump::Return);
        if let Some(place) = place.filter(|place| landings[*place].takes(jump)) {
            self.control.exits += usize::from(!matches!(jump, Jump::Continue(_)));
            self.land(place, value)?;
            self.control.has_jumped = true;
        }
        Ok(Value::Nothing)
    }

    fn land(&mut self, place: usize, value: Value) -> Limited<()> {
        let landing = &mut self.control.landings[place];
        let (mark, mut paths) = (landing.mark, std::mem::take(&mut landing.paths));
        self.end_path(&mut paths, mark, value)?;
        self.control.landings[place].paths = paths;
        Ok(())
    }

    /// The path goes on after a throw, since whatever catches it may be out of sight.
    pub(super) fn throw(&mut self, value: Value) -> Limited<Value> {
        self.hand_on(std::slice::from_ref(&value))?;
        self.control.exits += 1;
        self.control.thrown.push(value);
        Ok(Value::Nothing)
    }

    pub(super) fn attempt(&mut self, block: &Try) -> Limited<Value> {
        let Some(finally) = &block.finally else { return self.catch(block) };
        let landed = |this: &Self| {
            this.control.landings.iter().map(|it| it.paths.states.len()).collect::<Vec<_>>()
        };
        let (mark, watch, before) = (self.heap.mark(), self.heap.watch_writes(), landed(self));
        let value = self.catch(block)?;
        let (writes, after) = (self.heap.writes(watch), landed(self));
        let mut paths = Paths::default();
        self.end_path(&mut paths, mark, value)?;
        // It is walked for the paths that leave early, which may be in any state that the body had.
        let is_once = !self.is_exact();
        self.join(mark, writes)?;
        self.branch(|this| this.evaluate(finally))?;
        for place in (0..before.len()).filter(|place| before[*place] != after[*place]) {
            self.land(place, Value::Absent)?;
        }
        if is_once {
            return Ok(Value::unknown());
        }
        let value = self.meet(mark, paths)?;
        if !self.control.has_jumped {
            self.evaluate(finally)?;
        }
        Ok(value)
    }

    fn catch(&mut self, block: &Try) -> Limited<Value> {
        if block.handlers.is_empty() {
            return self.evaluate(&block.body);
        }
        let (mark, watch, mut paths) =
            (self.heap.mark(), self.heap.watch_writes(), Paths::default());
        let earlier = self.control.thrown.len();
        let value = self.branch(|this| this.evaluate(&block.body))?;
        let writes = self.heap.writes(watch);
        self.end_path(&mut paths, mark, value)?;
        // Any step of the body may have been the last.
        self.join(mark, writes)?;
        let error =
            Value::either(self.control.thrown[earlier..].iter().cloned()).or(Value::unknown());
        self.trace.spend(error.weight())?;
        for (target, body) in &block.handlers {
            let before = self.heap.mark();
            self.assign(target, error.or_unknown())?;
            let value = self.branch(|this| this.evaluate(body))?;
            self.end_path(&mut paths, mark, value)?;
            self.heap.undo(before);
        }
        self.meet(mark, paths)
    }
}
