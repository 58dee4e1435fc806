//! Brace expansion as bash does it, for shell words and for a policy's globs.

/// The expansion would outgrow its budget.
#[derive(Debug)]
pub struct TooLarge;

const MAX_DEPTH: usize = 256;

/// Every text that `{a,b}` and `{1..3}` stand for. `budget` bounds the bytes of work.
pub fn expand(text: &str, mut budget: usize) -> Result<Vec<String>, TooLarge> {
    let mut results = Vec::new();
    expand_into(text, 0, &mut budget, &mut results)?;
    Ok(results)
}

/// The same for a pattern, which is short.
pub fn choices(pattern: &str) -> Result<Vec<String>, TooLarge> {
    expand(pattern, 64 << 10)
}

fn expand_into(
    text: &str,
    depth: usize,
    budget: &mut usize,
    results: &mut Vec<String>,
) -> Result<(), TooLarge> {
    spend(budget, text.len() + 16)?;
    for (open, _) in text.match_indices('{') {
        let Some((close, commas)) = group(text, open) else {
            spend(budget, text.len() - open)?;
            continue;
        };
        spend(budget, close - open)?;
        let choices: Box<dyn Iterator<Item = String>> = if commas.is_empty() {
            let Some(sequence) = sequence(&text[open + 1..close]) else { continue };
            Box::new(sequence)
        } else {
            let edges = [vec![open], commas, vec![close]].concat();
            Box::new((1..edges.len()).map(move |i| text[edges[i - 1] + 1..edges[i]].to_owned()))
        };
        if depth == MAX_DEPTH {
            return Err(TooLarge);
        }
        let (mut middles, mut endings) = (Vec::new(), Vec::new());
        for choice in choices {
            expand_into(&choice, depth + 1, budget, &mut middles)?;
        }
        expand_into(&text[close + 1..], depth + 1, budget, &mut endings)?;
        for middle in &middles {
            for ending in &endings {
                spend(budget, open + middle.len() + ending.len() + 16)?;
                results.push([&text[..open], middle, ending].concat());
            }
        }
        return Ok(());
    }
    results.push(text.to_owned());
    Ok(())
}

fn spend(budget: &mut usize, cost: usize) -> Result<(), TooLarge> {
    *budget = budget.checked_sub(cost).ok_or(TooLarge)?;
    Ok(())
}

/// Where the group that opens at `open` closes, and where its own commas are.
fn group(text: &str, open: usize) -> Option<(usize, Vec<usize>)> {
    let (mut depth, mut commas) = (0, Vec::new());
    for (at, byte) in text.bytes().enumerate().skip(open) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some((at, commas)),
            b'}' => depth -= 1,
            b',' if depth == 1 => commas.push(at),
            _ => {}
        }
    }
    None
}

fn sequence(body: &str) -> Option<impl Iterator<Item = String> + use<>> {
    let (first, rest) = body.split_once("..")?;
    let (last, step) = rest.split_once("..").unwrap_or((rest, "1"));
    let step = i128::from(step.parse::<i64>().ok()?).abs().max(1);
    let letter =
        |end: &str| end.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|c| c as i64);
    let letters = letter(first).zip(letter(last));
    let (from, to) = letters.or_else(|| first.parse().ok().zip(last.parse().ok()))?;
    let (from, to) = (i128::from(from), i128::from(to));
    let is_padded = |end: &str| end.trim_start_matches('-').starts_with('0') && end.len() > 1;
    let width =
        if is_padded(first) || is_padded(last) { first.len().max(last.len()).min(64) } else { 0 };
    let values =
        (0..=(to - from).abs() / step).map(move |i| from + i * step * (to - from).signum());
    Some(values.map(move |value| match letters {
        Some(_) => char::from(value as u8).to_string(),
        None => format!("{value:0width$}"),
    }))
}
