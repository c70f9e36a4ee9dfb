//! Times contenders side by side under criterion, and collects the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;

/// A name, and one pass over the row's inputs.
pub struct Contender<'a> {
    name: &'static str,
    pass: Box<dyn FnMut() + 'a>,
}

/// A contender that runs `call` on each input, with nothing optimised away.
pub fn each<'a, T, R>(
    name: &'static str,
    inputs: &'a [T],
    mut call: impl FnMut(&'a T) -> R + 'a,
) -> Contender<'a> {
    let pass = Box::new(move || {
        for input in inputs {
            black_box(&call(black_box(input)));
        }
    });
    Contender { name, pass }
}

/// One line of the table.
pub struct Row {
    pub call: String,
    pub input: String,
    /// Nanoseconds per call. Ours comes first, then the peer that sets the ratio, then others.
    pub times: Vec<(&'static str, f64)>,
}

pub struct Race {
    criterion: Criterion,
    filters: Vec<String>,
    pub rows: Vec<Row>,
}

impl Race {
    /// Runs only rows whose call starts with one of the `filters`, or all if there are none.
    pub fn new(filters: Vec<String>) -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(15))
            .measurement_time(Duration::from_millis(80));
        Self { criterion, filters, rows: Vec::new() }
    }

    pub fn wants(&self, call: &str) -> bool {
        self.filters.is_empty()
            || self
                .filters
                .iter()
                .any(|filter| call.starts_with(filter) || filter.starts_with(call))
    }

    /// Times a row in which each pass makes `calls` calls.
    ///
    /// The contenders take turns within every sample, so that they share the machine's noise.
    pub fn run(&mut self, call: &str, input: &str, calls: usize, mut field: Vec<Contender>) {
        if !self.wants(call) || calls == 0 {
            return;
        }
        // A quick contender repeats, so that a slow one beside it does not leave it cold.
        let repeats = |contender: &mut Contender| {
            let start = Instant::now();
            let mut count = 0;
            while count == 0 || start.elapsed() < Duration::from_micros(500) {
                (contender.pass)();
                count += 1;
            }
            count
        };
        let repeats: Vec<u64> = field.iter_mut().map(repeats).collect();
        let mut samples = vec![Vec::<f64>::new(); field.len()];
        self.criterion.bench_function(&format!("{call}/{input}"), |bencher| {
            bencher.iter_custom(|passes| {
                let turns = field.iter_mut().zip(&mut samples).zip(&repeats).map(
                    |((contender, samples), repeats)| {
                        let passes = passes * repeats;
                        // Each starts warm, whoever ran before it, unless a pass is too long for that to matter.
                        if samples.last().is_some_and(|time| time * (calls as f64) < 1e8) {
                            (contender.pass)();
                        }
                        let start = Instant::now();
                        (0..passes).for_each(|_| (contender.pass)());
                        let elapsed = start.elapsed();
                        samples.push(elapsed.as_secs_f64() * 1e9 / (passes as f64 * calls as f64));
                        elapsed
                    },
                );
                turns.sum()
            });
        });
        let times = field.iter().zip(samples).map(|(contender, mut samples)| {
            // The earlier samples are the warm-up.
            let mut measured = samples.split_off(samples.len() - 10);
            measured.sort_by(f64::total_cmp);
            (contender.name, measured[measured.len() / 2])
        });
        self.rows.push(Row { call: call.into(), input: input.into(), times: times.collect() });
    }

    /// The same, where every contender after ours is a peer, and the fastest sets the ratio.
    pub fn run_beside_fastest(
        &mut self,
        call: &str,
        input: &str,
        calls: usize,
        field: Vec<Contender>,
    ) {
        let count = self.rows.len();
        self.run(call, input, calls, field);
        self.rows[count..]
            .iter_mut()
            .for_each(|row| row.times[1..].sort_by(|a, b| a.1.total_cmp(&b.1)));
    }

    /// The rows as a Markdown table.
    pub fn table(&self) -> String {
        let mut table = String::from("| call | input | ours | beside | ratio | also |\n");
        table += "|---|---|--:|---|--:|---|\n";
        for Row { call, input, times } in &self.rows {
            let named = |&(name, time): &(&str, f64)| format!("{name} {}", duration(time));
            let ours = times[0].1;
            let peer = times.get(1).map(named).unwrap_or_default();
            let ratio = times.get(1).map(|peer| format!("{}×", figure(peer.1 / ours)));
            let others: Vec<_> = times.iter().skip(2).map(named).collect();
            let (ours, ratio, others) =
                (duration(ours), ratio.unwrap_or_default(), others.join(", "));
            table += &format!("| {call} | {input} | {ours} | {peer} | {ratio} | {others} |\n");
        }
        table
    }
}

pub fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{} ns", figure(nanoseconds)),
        1e3..1e6 => format!("{} µs", figure(nanoseconds / 1e3)),
        _ => format!("{} ms", figure(nanoseconds / 1e6)),
    }
}

pub fn figure(value: f64) -> String {
    match value {
        ..0.1 => format!("{value:.3}"),
        0.1..1.0 => format!("{value:.2}"),
        1.0..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}
