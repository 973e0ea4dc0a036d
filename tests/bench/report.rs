pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn heading() {
    println!("| Work | Measured | Target | Met |\n|---|---|---|---|");
}

/// `value` is in `unit`, and `detail` gives the figures behind it.
pub fn row(work: &str, value: f64, unit: &str, detail: &str, target: Target) {
    let (sign, limit, is_met) = match target {
        Target::AtLeast(limit) => ('≥', limit, value >= limit),
        Target::AtMost(limit) => ('≤', limit, value <= limit),
    };
    let decimals = if value < 10.0 { 2 } else { 0 };
    let detail = if detail.is_empty() { String::new() } else { format!(" ({detail})") };
    let verdict = if is_met { "yes" } else { "**no**" };
    println!("| {work} | {value:.decimals$} {unit}{detail} | {sign} {limit} {unit} | {verdict} |");
}

pub fn rate(work: &str, per_second: f64, (name, baseline): (&str, f64), factor: f64) {
    let detail = format!("{per_second:.0}/s; {name} {baseline:.0}/s");
    row(work, per_second / baseline, &format!("× {name}"), &detail, Target::AtLeast(factor));
}

pub fn growth(work: &str, small_ms: f64, large_ms: f64) {
    let detail = format!("{large_ms:.2} against {small_ms:.2} ms");
    row(work, large_ms / small_ms, "×", &detail, Target::AtMost(1.5));
}

pub fn memory(work: &str, megabytes: u64, detail: &str) {
    row(work, megabytes as f64, "MB", detail, Target::AtMost(150.0));
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
