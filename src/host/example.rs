//! A rule's example as the call that a host would make.

use serde_json::Value;

use crate::call::{Call, State, Stated};
use crate::path;
use crate::policy::format::syntax::Example;
use crate::world::World;

/// `root` is the project's root, and `world` comes from [`world`].
pub fn call(example: &Example, root: &str, world: &World) -> Call {
    let mut input = example.input.clone().map(|input| input.0).unwrap_or_default();
    input.extend(example.command.clone().map(|command| ("command".to_owned(), command.into())));
    let cwd = path::expand_home(example.cwd.as_deref().unwrap_or_default(), world.home());
    Call {
        exists: example.exists,
        tool: example.tool.clone().unwrap_or_else(|| "Bash".to_owned()),
        input: Value::Object(input),
        cwd: path::absolute(root, &cwd),
        mode: example.mode.clone(),
        agent: example.agent.clone(),
        branch: example.branch.clone(),
        state: State::Stated(Stated {
            unsaved: example.unsaved,
            fresh: example.fresh,
            secret: example.secret,
            tracked: example.tracked,
            holds: example.holds.clone(),
            target: example.target.clone(),
        }),
        host: example.host.as_deref().unwrap_or(super::DEFAULT.name()).to_owned(),
        ..Call::default()
    }
}

/// `world` with no variables but the example's.
pub fn world(world: World, example: &Example) -> World {
    example.env.iter().fold(world.isolated(), |world, (name, value)| world.with_var(name, value))
}
