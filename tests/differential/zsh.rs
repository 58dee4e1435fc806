//! zsh's everyday forms, in place of the templates that are bash's own.

#[rustfmt::skip]
const SIMPLE: &[&str] = &[
    "<stub> <tag> <word>", "<stub> <tag> <word> <word>", "<stub> <tag> <word> <word>", "<spelled> <tag> <word>", "<var>=<value>", "<change>", "<change>",
    "<wrapper> <stub> <tag> <word>", "<stub> <tag> <redirect>",
];
#[rustfmt::skip]
const WORD: &[&str] = &[
    "x", "-f", "'p q'", "\"\"", "$<var>", "\"$<var>\"", "${<var>}z", "${<var>:-d}", "${#<var>}", "${<var>%%.*}", "$1", "\"$@\"", "~/a", "{a,b}", "$PWD",
    "*.txt(N)", "*(.)", "*(/)", "a/*(.N)", "*(D.)", "z*(N)", "*.txt(:r)", "a/*(:t)", "*.(txt|md)", "f(1|2).txt",
    "${w:h}", "${w:t}", "${w:r}", "${w:e}", "${w:t:r}", "$w:h", "$w:t", "\"$w:r\"", "${w:a}", "${<var>:u}", "${w:s/a/b/}",
    "${(U)<var>}", "${(L)<var>}", "${=<var>}", "${(s:/:)w}", "${(s: :)v}", "${(j:,:)list}", "${(z)v}", "${${w%.txt}#a/}", "${${w:t}:r}",
    "${(f)\"$(printf 'l 1\\nl2')\"}", "\"${(@f)$(printf 'l1\\nl2')}\"", "$list", "\"$list\"", "${list[1]}", "$list[1]", "\"${list[@]}\"", "${#list}",
    "<hidden>", "<hidden>", "<text>",
];
#[rustfmt::skip]
const HIDDEN: &[&str] = &[
    "$(<command>\n)", "`<flat>`", "<(<flat>)", "=(<flat>)", "${nil:-$(<flat>)}", "${(f)\"$(<flat>)\"}", "${$(<flat>):t}", "${(U)nil:-$(<flat>)}", "$((1 + $(run <tag>)0))",
];
#[rustfmt::skip]
const TEXT: &[&str] = &["'$(never)'", "'; never'", "\"\\$(never)\"", "'*(e:never:)'", "\"=(never)\"", "never"];
#[rustfmt::skip]
const CHANGE: &[&str] = &[
    "cd a", "cd ~", "cd missing", "export <var>=<value>", "<var>+=<value>", "list=(<word> k)", "list+=(m)", "set -- <word> <word>", "shift",
    "echo l | read <var>", "setopt glob_dots",
];
#[rustfmt::skip]
const SPELLED: &[&str] = &["\\ok", "'o'k", "=ok", "${nil:-ok}", "$(echo run)", "${(L)nil:-OK}"];
#[rustfmt::skip]
const WRAPPER: &[&str] = &["command", "nocorrect", "repeat 2", "!", "/usr/bin/env"];
#[rustfmt::skip]
const REDIRECT: &[&str] = &[">/dev/null", "2>&1", ">! /dev/null", "&>/dev/null", "<<< <word>", "< =(<flat>)"];
#[rustfmt::skip]
const COMPOUND: &[&str] = &[
    "<command>; <command>", "<command>\n<command>", "<command> && <command>", "<simple> | <simple>", "( <command> )", "{ <command>; }", "{ <flat> }",
    "{ <command>; } always { <command>; }", "if <command>; then <command>; fi", "if [[ -n $u ]] { <command>; } else { <flat> }",
    "for <var> in <word> <word>; do <command>; done", "for <var> (<word> <word>) <flat>", "for <var> (<word> b) { <flat> }", "for <var> in a b; <flat>",
    "foreach <var> (a <word>)\n<command>\nend", "repeat 2 { <flat> }", "repeat 2; do <command>; done", "() { <command>; } <word>",
    "f<tag>() { <command>; }; f<same> <word>", "c='<stub> <tag>'; ${=c}", "c='$(<stub> <tag>)'; : ${(e)c}", "eval '<flat>'", "<bash> -c '<flat>' name <word>",
];

pub fn choices(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "simple" => SIMPLE,
        "word" => WORD,
        "hidden" => HIDDEN,
        "text" => TEXT,
        "change" => CHANGE,
        "spelled" => SPELLED,
        "wrapper" => WRAPPER,
        "redirect" => REDIRECT,
        "compound" => COMPOUND,
        _ => return None,
    })
}
