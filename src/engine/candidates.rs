//! Asks a file's prefilter for the rules that may match an action.

use std::borrow::Cow;

use serde_json::Value;

use super::rule::Scene;
use crate::policy::Source;
use crate::policy::format::prefilter::{
    ActionKind, ArchivedPrefilter, Field, Lookup, Numbers, Term,
};
use crate::policy::pattern::url;
use crate::trace::{Command, Effect};

impl Scene<'_> {
    /// The numbers of the rules that may match, in a file and the others of its bundle.
    pub(super) fn candidates(&self, source: &Source) -> Cow<'_, Numbers> {
        let look_up = || self.look_up(source.prefilter());
        match source.is_builtin() {
            true => Cow::Borrowed(self.builtin_candidates.get_or_init(look_up)),
            false => Cow::Owned(look_up()),
        }
    }

    fn look_up(&self, prefilter: &ArchivedPrefilter) -> Numbers {
        let kind = match &self.action.effect {
            Effect::Tool(_) => ActionKind::Tool,
            Effect::Run(_) => ActionKind::Run,
            Effect::Read(_) => ActionKind::Read,
            Effect::Write(_) => ActionKind::Write,
            Effect::Delete(_) => ActionKind::Delete,
            Effect::Fetch(_) => ActionKind::Fetch,
            Effect::Opaque(..) => ActionKind::Opaque,
        };
        let Some(mut lookup) = prefilter.lookup(kind) else { return Numbers::new() };
        self.add_object(&mut lookup);
        self.add_doers(&mut lookup);
        self.add_texts(&mut lookup);
        lookup.finish()
    }

    fn add_object(&self, lookup: &mut Lookup<'_>) {
        match &self.action.effect {
            Effect::Tool(_) => self.call.tool_names().for_each(|name| add_name(lookup, name)),
            Effect::Run(command) => add_command(lookup, command),
            Effect::Read(_) | Effect::Write(_) | Effect::Delete(_) => {
                self.paths.iter().chain(&self.possible_path).for_each(|path| path.add_to(lookup));
            }
            Effect::Fetch(address) if lookup.wants(Term::AnyText(Field::Object)) => {
                match address.parsed().filter(|parsed| parsed.is_whole) {
                    Some(parsed) => lookup.add_text(Field::Object, &url::normalized(parsed)),
                    None => lookup.add(Term::AnyText(Field::Object)),
                }
            }
            Effect::Fetch(_) | Effect::Opaque(..) => {}
        }
    }

    /// What the `run` and `described` conditions test.
    fn add_doers(&self, lookup: &mut Lookup<'_>) {
        for command in self.action.command.iter().flat_map(|command| command.with_wrappers()) {
            lookup.add(Term::DoneBy(command.program.marked()));
            lookup.add(Term::DoneBy(command.unversioned()));
        }
        if !self.is_described() {
            lookup.add(Term::Undescribed);
        }
    }

    /// What the `content` and `input` conditions search.
    fn add_texts(&self, lookup: &mut Lookup<'_>) {
        if let Some(content) = self.action.content.as_deref()
            && lookup.wants(Term::AnyText(Field::Content))
        {
            match content.known() {
                Some(content) => lookup.add_text(Field::Content, &content),
                None => lookup.add(Term::AnyText(Field::Content)),
            }
        }
        if lookup.wants(Term::AnyText(Field::Input)) {
            let mut text = String::new();
            write_scalars(&self.call.input, &mut text);
            lookup.add_text(Field::Input, &text);
        }
    }
}

fn add_name(lookup: &mut Lookup<'_>, name: &str) {
    lookup.add_name(name);
    lookup.add_text(Field::Object, name);
}

fn add_command(lookup: &mut Lookup<'_>, command: &Command<'_>) {
    let unversioned = Some(command.unversioned()).filter(|name| command.program != *name);
    for program in [command.program.marked()].into_iter().chain(unversioned) {
        add_name(lookup, program);
        add_arguments(lookup, program, command);
    }
    add_arguments(lookup, "", command);
    if lookup.wants(Term::AnyText(Field::CommandLine)) {
        command.lines().iter().for_each(|line| lookup.add_text(Field::CommandLine, line));
    }
}

fn add_arguments(lookup: &mut Lookup<'_>, program: &str, command: &Command<'_>) {
    if !lookup.wants(Term::AnyArgument(program)) {
        return;
    }
    for operand in &command.operands {
        let Some(word) = command.text(operand).known() else {
            return lookup.add(Term::AnyArgument(program));
        };
        for name in operand.aliases.iter().map(|alias| alias.as_str()).chain([&*word]) {
            lookup.add(Term::Operand(program, name));
            lookup.add_text(Field::Operand, name);
        }
    }
    for flag in &command.flags {
        if !flag.name.is_known() {
            return lookup.add(Term::AnyArgument(program));
        }
        flag.names().for_each(|name| lookup.add(Term::Flag(program, name)));
    }
}

fn write_scalars(value: &Value, text: &mut String) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| write_scalars(item, text)),
        Value::Object(fields) => fields.values().for_each(|field| write_scalars(field, text)),
        Value::String(string) => text.push_str(string),
        other => text.push_str(&other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::call::{Call, Request};
    use crate::facts::Step;
    use crate::policy::load::{Reader, load};
    use crate::policy::pattern::Truth;
    use crate::policy::{LayerKind, Layers};
    use crate::world::World;

    const NAMES: [&str; 6] = ["a", "data", "Data", "alpha.key", "tools", "push"];
    const PATTERNS: [(&str, &[&str]); 4] = [
        (
            "run",
            &[
                "git N",
                "git N N",
                "git ** N",
                "git -x N",
                "N* N",
                "N|N",
                "* N",
                "* ** *N*",
                "* --N",
                "git -fx",
                "rm -rf|--N",
                "git -- -N",
                "/N (N|N)",
                "=N N",
            ],
        ),
        (
            "write",
            &[
                "N",
                "*N",
                "N/N",
                "N/*/N",
                "**/N/N",
                "~/N",
                "/N/N",
                "$GIT_DIR/N",
                "/N$",
                "=./N",
                "=N",
                "**",
            ],
        ),
        ("read", &["N*", "./N/**/N", "$PROJECT/N", "*N*", "*key", "./", "N/N/N"]),
        ("fetch", &["N.example", "*.N.example", "https://N.example/N", "/N\\.example/N"]),
    ];
    const CALLS: [&str; 15] = [
        "git N N",
        "git $X N",
        "N --N --$X",
        "git -x -f -- -N",
        "rm -fr N",
        "git -x N N",
        "N N N",
        "echo N > N/N/N",
        "rm -r N",
        "rm -r N/N ~ /N",
        "cat $X/N N/$X",
        "rm -r . .git",
        "grep -r N N/N",
        "curl https://N.example/N",
        "curl N.example/$X",
    ];

    #[test]
    fn no_rule_that_matches_is_left_out() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut fill = |templates: &[&str]| -> String {
            let mut parts = templates[random.usize(..templates.len())].split('N');
            let first = parts.next().unwrap().to_owned();
            parts.fold(first, |text, part| text + NAMES[random.usize(..NAMES.len())] + part)
        };
        let rules = (0..400).map(|n| {
            let (subject, templates) = PATTERNS[n % PATTERNS.len()];
            let text = fill(templates);
            let pattern = match text.split_at(1) {
                ("=", exact) => json!({ "exact": exact }),
                ("/", regex) if regex.contains(['(', '$', '\\']) => json!({ "regex": regex }),
                _ => json!(text),
            };
            let mut rule = json!({ "id": n, "verdict": "deny", subject: pattern });
            match n % 11 {
                0 => rule["when"] = json!({ "content": fill(&["N"]) }),
                1 => rule["when"] = json!({ "input": { "command": fill(&["*N*"]) } }),
                3 => rule["when"] = json!({ "run": fill(&["git N", "rm|N", "* N"]) }),
                4 => rule["when"] = json!([{ "described": false }, { "run": "grep" }]),
                2 => rule["verdict"] = json!("pass"),
                _ => {}
            }
            rule
        });
        let home = tempfile::tempdir().unwrap();
        let world = World::new().isolated().with_var("HOME", home.path().to_str().unwrap());
        let [root, file] = ["project", "policy.yaml"].map(|it| format!("{}/{it}", world.home()));
        let policy = json!({ "version": 1, "rules": rules.collect::<Vec<_>>() });
        std::fs::write(&file, policy.to_string()).unwrap();
        let mut layers = Layers { start: root.clone(), root: root.clone(), ..Layers::default() };
        layers.add(LayerKind::Given, &file, load(&file, Reader::Disk, &world));
        assert_eq!(layers.faults, []);

        let (layer, mut matched, mut offered, mut all) = (&layers.layers[0], 0, 0, 0);
        for command in (0..300).map(|_| fill(&CALLS)) {
            let call = Call { cwd: root.clone(), ..Call::bash(&command) };
            let requests = [Request::Bash(&command)];
            let decision = crate::engine::judge(&call, &requests, &layers, &world).unwrap();
            let (actions, roots) = (&decision.readings[0], decision.roots(layer));
            for at in 0..actions.list.len() {
                let scene = Scene::new(Step::new(actions, at), &call, &roots, &*decision.facts);
                let places: Vec<_> =
                    layer.source.places(&scene.candidates(&layer.source)).collect();
                for (place, rule) in layer.source.own_rules().enumerate() {
                    let matches = scene.test(rule) != Truth::No;
                    assert!(
                        !matches || places.contains(&place),
                        "{command}: {}",
                        policy["rules"][place]
                    );
                    (matched, all) = (matched + usize::from(matches), all + 1);
                }
                offered += places.len();
            }
        }
        assert!(matched > 1000 && offered * 5 < all, "{matched} {offered} {all}");
    }
}
