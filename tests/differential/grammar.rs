//! Makes random scripts that end, and that do nothing but call stubs.
//!
//! A template's `<name>` marks are filled with a random template of that name. `<tag>` is a new
//! word, which tells commands apart, and `<same>` repeats the template's first one.

use std::path::Path;

use crate::zsh;

/// A stub that appears only where bash takes it for text.
pub const QUOTED_ONLY: &str = "never";

const SIMPLE: &[&str] = &[
    "<stub> <tag> <word>",
    "<stub> <tag> <word> <word>",
    "<stub> <tag> <word><word> <word>",
    "<spelled> <tag> <word>",
    "<var>=<value>",
    "<var>=<value> <stub> <tag> <word>",
    "<change>",
    "<change>",
    "<wrapper> <stub> <tag> <word>",
    "<stub> <tag> <redirect>",
    "<redirect> <stub> <tag> <word>",
    "<stub> <tag> \\\n <word>",
];
const STUB: &[&str] = &["ok", "ok", "run", "no", "out"];
#[rustfmt::skip]
const SPELLED: &[&str] = &["\\ok", "'o'k", "r\"u\"n", "$'\\x6fk'", "o\\\nk", "{ok,z}", "${nil:-ok}", "$(echo run)", "`echo no`", "ok${IFS}z", "$(printf %s o k)"];
const VAR: &[&str] = &["u", "v", "w"];
#[rustfmt::skip]
const VALUE: &[&str] = &["x", "'p q'", "\"$u\"z", "$v", "a/f3.txt", "'*.txt'", "~/a", "a:~", "", "' s '", "$(out <tag>)", "$(echo y)", "p:q", "${w%.*}"];
#[rustfmt::skip]
const CHANGE: &[&str] = &[
    "cd a", "cd b", "cd a/b", "cd a/..", "cd missing", "cd ~", "cd \"$HOME/a\"", "cd - >/dev/null", "pushd a >/dev/null", "popd >/dev/null",
    "builtin cd a", "command cd a", "export <var>=<value>", "export <var>", "declare <var>=<value>", "unset <var>", "<var>+=<value>",
    "list=(<word> <word>)", "list+=(<word>)", "list[1]=<value>", "set -- <word> <word>", "shift", "IFS=:", "unset IFS", "printf -v <var> %s-%s a b",
    "read -r <var> <<< <value>z", "((n++))", "n=1", "shopt -s dotglob", "shopt -s nullglob", ": ${<var>:=d}", "set -e", "set +e", "declare -a list=(k 'l m')",
];
#[rustfmt::skip]
const WORD: &[&str] = &[
    "x", "-f", "--k=v", "'p q'", "\"p  q\"", "p\\ q", "''", "\"\"", "$'a\\tb\\101\\u00e9'", "$\"t\"", "\"a\\\"b\\c\"", "é", "a#b", "{}", "\\$u", "%",
    "$<var>", "\"$<var>\"", "${<var>}z", "\"${<var>:-d e}\"", "${<var>:-d e}", "${<var>:+\"s t\"}", "${<var>-~}", "${#<var>}", "${<var>#*/}", "${<var>%%.*}",
    "${<var>/p/r}", "\"${<var>// /_}\"", "${<var>^^}", "${<var>:1:2}", "\"${<var>: -1}\"", "$1", "\"$2\"", "$@", "\"$@\"", "\"$*\"", "\"<$@>\"", "$#", "\"${@:2}\"",
    "\"${list[@]}\"", "${list[*]}", "${list[1]}", "${#list[@]}", "$list", "~", "~/a", "k=~/a", "~+", "\"~\"", "$HOME", "$PWD", "\"$(pwd)\"",
    "{a,b}", "x{1..3}", "{a,{b,c}}d", "{08..10}", "{c..a}", "{a}", "'{a,b}'", "{,y}", "{$<var>,z}", "*.txt", "*", "a/*", "*/", "f[12].txt", "f?.tx[!a]", "*/*/*", "'*'.txt", "z*", ".d*",
    "$((1 + 2))", "$(echo 'e  f')", "\"$(echo 'e  f')\"", "$(printf '%s\\n' a b)", "<hidden>", "<hidden>", "<text>", "<text>",
];
/// Words with a command in them.
#[rustfmt::skip]
const HIDDEN: &[&str] = &[
    "$(<command>)", "\"$(<command>\n)\"", "`<flat>`", "\"`<flat>`\"", "`ok <tag> \\`<flat>\\``", "${nil:-$(<flat>)}", "\"${nil:-'$(<flat>)'}\"", "${HOME#$(<flat>)}",
    "${HOME/x/`<flat>`}", "$((1 + $(run <tag>)0))", "$[1 + $(run <tag>)0]", "${list[$(run <tag>)0]}", "${HOME:$(run <tag>)0:0}", "<(<flat>)", ">(<flat>)", "$( (<flat>) )",
    "$((<flat>); <flat>)", "$(case x in x) <flat>;; esac)", "$(<flat> # )\n)", "\"$(ok <tag> <<'E'\n) ( ' never\nE\n<flat>\n)\"", "\"$\\\n(<flat>)\"", "{x,$(<flat>)}",
];
/// Words that only look as if they had.
#[rustfmt::skip]
const TEXT: &[&str] = &[
    "'$(never)'", "'; never'", "\"; never\"", "\"\\$(never)\"", "'`never`'", "\"\\`never\\`\"", "\\;never", "$'\\'; never'", "\"<(never)\"", "${nil:-'$(never)'}",
    "\"\nnever\n\"", "never", "\"$(echo '$(never)')\"", "\"'\"never\"'\"", "\"${nil:-; never}\"",
];
#[rustfmt::skip]
const REDIRECT: &[&str] = &[">/dev/null", "2>&1", "&>/dev/null", "</dev/null", "3>&1", ">/dev/null$(run <tag>)", "<<< <word>", "< <(<flat>)", "{fd}>/dev/null", ">|/dev/null", "2>&-"];
#[rustfmt::skip]
const WRAPPER: &[&str] = &[
    "command", "command --", "time", "time -p", "!", "/usr/bin/env", "/usr/bin/env -u z k=1", "/usr/bin/env -C a", "/usr/bin/nice -n 1", "/usr/bin/nohup",
    "/usr/bin/timeout -s KILL 60", "echo i j | /usr/bin/xargs", "echo i j | /usr/bin/xargs -n1", "echo i | /usr/bin/xargs -I%",
];
/// One command with no quotes, so that it can go anywhere.
const FLAT: &[&str] = &[
    "<stub> <tag>",
    "<stub> <tag> $<var>",
    "<stub> <tag> *.txt",
    "cd a && <stub> <tag>",
    "<stub> <tag> | <stub> <tag> {a,b}",
    "<stub> <tag> $1",
];
#[rustfmt::skip]
const COMPOUND: &[&str] = &[
    "<command>; <command>", "<command>\n<command>", "<command> && <command>", "<command> ||\n<command>", "<simple> | <simple>", "<simple> |& <simple> && <command>",
    "{ <command>; } & wait", "( <command> )", "( ( <command> ) )", "{ <command>; }", "{ <command>\n} <redirect>", "((<flat>) ; <flat>)",
    "if <command>; then <command>; fi", "if <simple>; then <command>; elif <simple>; then <command>; else <command>; fi",
    "for <var> in <word> <word>; do <command>; done", "for <var> in a b; do <simple> || continue; <simple> && break; <simple>; done", "for <var>; do <command>; done",
    "for ((i<tag> = 0; i<same> < 2; i<same>++)); do <command>; done", "while ok <tag>; do <command>; break; done", "until ok <tag>; do <command>; done",
    "while read -r <var>; do { <command>; } </dev/null; done <<E\nl1\nl 2\nE\n:", "echo l | while read <var>; do <simple>; done", "select <var> in a; do <simple>; break; done <<< 1",
    "case <word> in x) <command>;; (*.txt | <hidden>) <command>;& p*) <simple>;;& *) <command>;; esac",
    "f<tag>() { <command>; }; f<same> <word> <word>", "function f<tag> { local <var>=<value>; <simple> || return; <simple>; }\nf<same> <word>; f<same>",
    "f<tag>() ( <command> ); f<same> | <simple>", "trap '<flat>' EXIT", "trap \"<fixed>\" ERR; no <tag>", "coproc <flat>; wait", "coproc job { <flat>; }; wait",
    "[[ <hidden> == x || -n <word> ]]", "[[ x =~ ^(a|b c)$ ]] || <command>", "(( $(run <tag>)1 > 0 ))", "list=(x <hidden> # never\n y)", "list[$(run <tag>)0]=x",
    "e='x[$(run <tag>)0]'; : $((e))", "e='$(run <tag>)'; : ${e@P}", "eval '<flat>'", "eval \"<fixed>\"", "eval <stub> <tag> '$<var>'", "c='<stub> <tag>'; eval $c",
    "<bash> -c '<flat>' name <word>", "<bash> -ec \"<fixed>\"", "<bash> <<'E'\n<flat>\nE\n:", "echo '<flat>' | <bash>", "<bash> <<< '<flat>'", "source <(echo '<flat>')",
    "( exec <stub> <tag> <word> )", "( <simple> || exit; <command> )", "<stub> <tag> # ; never\n:", "$(out <tag> >/dev/null; echo ok) <tag>",
    "ok <tag> <<E\nnever $(<flat>) \\$(never) '`<flat>`'\nE \nnever\nE\n<command>", "ok <tag> <<'E' && <simple>\n$(never)\\\nE\n<command>", "ok <tag> <<-\\E; ok <tag> <<F\n\t`never`\n\tE\n$(<flat>)\nF\n:",
    "ok <tag> <<E\nx\\\nE\nnever\nE\n:", "ok <tag> <<\"a\\\"b\"\n$(never)\na\"b\n<command>", "shopt -s expand_aliases; alias al<tag>='<stub> <tag>'\nal<same> <word>",
];

struct Generator<'a> {
    is_zsh: bool,
    random: fastrand::Rng,
    shell: &'a Path,
    tags: u32,
}

pub fn script(seed: u64, shell: &Path) -> String {
    let is_zsh = shell.ends_with("zsh");
    let mut generator =
        Generator { is_zsh, random: fastrand::Rng::with_seed(seed), shell, tags: 0 };
    generator.fill("u=p; v='p q'; w=a/f.txt; nil=; list=(k)\n<command>\n<command>\n<flat>", 3)
}

impl Generator<'_> {
    fn fill(&mut self, template: &str, depth: u32) -> String {
        let (mut text, mut rest, mut own_tag) = (String::new(), template, None);
        while let Some((before, after)) = rest.split_once('<') {
            let name = after.split_once('>').map_or("", |(name, _)| name);
            text += before;
            let filled = match name {
                "tag" => {
                    self.tags += 1;
                    own_tag.get_or_insert(self.tags);
                    Some(format!("t{}", self.tags))
                }
                "same" => own_tag.map(|tag| format!("t{tag}")),
                // Code in double quotes is expanded first, which could make code of quoted text.
                "fixed" => {
                    let flat = self.fill("<flat>", depth);
                    Some(
                        ["$u", "$v", "$w", "$1"]
                            .iter()
                            .fold(flat, |code, name| code.replace(name, "$HOME")),
                    )
                }
                "bash" => Some(self.shell.display().to_string()),
                _ => self
                    .choose(name, depth)
                    .map(|template| self.fill(template, depth.saturating_sub(1))),
            };
            rest = if filled.is_some() { &after[name.len() + 1..] } else { after };
            text += filled.as_deref().unwrap_or("<");
        }
        text + rest
    }

    fn choose(&mut self, name: &str, depth: u32) -> Option<&'static str> {
        let name = match name {
            "command" if depth > 0 && self.random.u8(..4) > 0 => "compound",
            "command" => "simple",
            name => name,
        };
        let choices = match name {
            "compound" => COMPOUND,
            "simple" => SIMPLE,
            "stub" => STUB,
            "spelled" => SPELLED,
            "var" => VAR,
            "value" => VALUE,
            "change" => CHANGE,
            "word" => WORD,
            "hidden" => HIDDEN,
            "text" => TEXT,
            "redirect" => REDIRECT,
            "wrapper" => WRAPPER,
            "flat" => FLAT,
            _ => return None,
        };
        let own = zsh::choices(name).filter(|_| self.is_zsh);
        self.random.choice(own.unwrap_or(choices)).copied()
    }
}
