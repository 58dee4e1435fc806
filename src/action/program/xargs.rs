//! xargs and parallel, which make commands out of their input.

use super::spec::Language;
use super::{Run, quoted};
use crate::action::analyzer::{Analyzer, Context};
use crate::action::flow::Stream;
use crate::action::limit::Limited;
use crate::action::shell::parse::ansi_c;
use crate::action::unknown::{self, Hole};

impl Run<'_> {
    fn option(&self, names: &[&str]) -> Option<Option<&str>> {
        names
            .iter()
            .find_map(|name| self.command.flags_named(name).last())
            .map(|flag| flag.value.as_deref())
    }

    fn words(&self) -> Vec<String> {
        self.command.operands.iter().map(|operand| self.command.text(operand).to_owned()).collect()
    }

    /// Its input, cut as its options say.
    fn items(&self, by_line: bool) -> Vec<String> {
        let unknown = Stream::of(Hole::Any.output_of(self.node, "{}"));
        let input = self
            .context
            .stdin
            .as_deref()
            .filter(|_| self.option(&["-a"]).is_none())
            .unwrap_or(&unknown);
        let delimiter = self
            .option(&["-0"])
            .map(|_| "\0".to_owned())
            .or(self.option(&["-d"]).flatten().map(ansi_c));
        let items = match delimiter.filter(|delimiter| !delimiter.is_empty()) {
            Some(delimiter) => input.text.split_terminator(&delimiter).map(str::to_owned).collect(),
            None if by_line && !input.text.contains(['\'', '"', '\\']) => {
                input.text.lines().map(|line| line.trim_start().to_owned()).collect()
            }
            None if by_line => input
                .text
                .lines()
                .map(|line| {
                    shlex::split(line)
                        .map_or_else(|| unknown::derived(line), |words| words.join(" "))
                })
                .collect(),
            None if input.text.contains(['\'', '"', '\\']) => {
                shlex::split(&input.text.replace('#', "\\#"))
                    .unwrap_or_else(|| vec![unknown::derived(&input.text)])
            }
            None => input.text.split_ascii_whitespace().map(str::to_owned).collect::<Vec<_>>(),
        };
        items.into_iter().filter(|item| !item.is_empty()).collect()
    }
}

impl<'a> Analyzer<'a> {
    pub(super) fn xargs(&mut self, run: &mut Run<'a>) -> Limited<()> {
        let marker = run
            .option(&["-I", "-J", "-i"])
            .map(|marker| marker.filter(|marker| !marker.is_empty()).unwrap_or("{}"));
        let items = run.items(marker.is_some());
        let template = Some(run.words())
            .filter(|words| !words.is_empty())
            .unwrap_or_else(|| vec!["echo".to_owned()]);
        let batch = marker
            .map(|_| 1)
            .or_else(|| run.option(&["-n", "-L"])??.parse().ok())
            .unwrap_or(items.len())
            .max(1);
        let context = Context { stdin: None, ..run.context.clone() };
        let none = [String::new()];
        let batches = items
            .chunks(batch)
            .chain(items.is_empty().then_some(&none[..usize::from(marker.is_some())]));
        for batch in batches {
            let argv = match marker {
                Some(marker) => {
                    self.spend(
                        template.iter().map(|word| word.matches(marker).count()).sum::<usize>()
                            * batch[0].len(),
                    )?;
                    template.iter().map(|word| word.replace(marker, &batch[0])).collect()
                }
                None => [&template[..], batch].concat(),
            };
            self.start(argv, run.state.clone(), &context)?;
        }
        run.delegates = true;
        Ok(())
    }

    pub(super) fn parallel(&mut self, run: &mut Run<'a>) -> Limited<()> {
        let words = run.words();
        let mut groups = words.split(|word| word.starts_with(":::"));
        let template = groups.next().unwrap_or_default().join(" ");
        let mut lists: Vec<_> = groups.map(<[String]>::to_vec).collect();
        if lists.is_empty() {
            lists.push(run.items(true));
        } else if words.iter().any(|word| word.starts_with("::::")) {
            lists = vec![vec![Hole::Any.labelled("{}")]];
        }
        let mut jobs = vec![Vec::<String>::new()];
        for list in lists.iter().filter(|list| !list.is_empty()) {
            self.spend(jobs.len().saturating_mul(list.len()).saturating_mul(
                jobs[0].concat().len() + list.concat().len() / list.len() + 64 * lists.len(),
            ))?;
            jobs = jobs
                .iter()
                .flat_map(|job: &Vec<String>| {
                    list.iter().map(|item| [&job[..], std::slice::from_ref(item)].concat())
                })
                .collect();
        }
        let marker =
            run.option(&["-I"]).flatten().filter(|marker| !marker.is_empty()).unwrap_or("{}");
        let (state, context) =
            (run.state.child(&[]), Context { stdin: None, ..run.context.clone() });
        for job in jobs {
            self.spend(template.len().saturating_mul(1 + job.concat().len()))?;
            let mut code = template.replace(marker, &quoted(&job));
            for (at, item) in job.iter().enumerate().take(9) {
                code =
                    code.replace(&format!("{{{}}}", at + 1), &quoted(std::slice::from_ref(item)));
            }
            for edited in ["{.}", "{/}", "{//}", "{/.}"] {
                code = code.replace(edited, &unknown::derived(&job.concat()));
            }
            let code = match () {
                () if template.is_empty() => job.join(" "),
                () if code == template => format!("{code} {}", quoted(&job)),
                () => code,
            };
            self.branch(|this| this.interpret(&code, Language::Shell, &state, &context))?;
        }
        run.delegates = true;
        Ok(())
    }
}
