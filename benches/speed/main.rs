//! Times the release binary, beside Typst where it can, and prints a table of the results and their targets.

mod downloaded;
mod measure;
mod own_cards;
mod photos;
mod table;
mod threefold;
mod tokens;

use std::path::{Path, PathBuf};

use clap::Parser;

use self::measure::Task;

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench speed --")]
struct Bench {
    /// The Typst binary
    #[arg(long, default_value = "typst", value_parser = absolute)]
    typst: PathBuf,
    /// The folder with PT Sans and PT Serif
    #[arg(long, default_value = "/usr/share/fonts/truetype/paratype", value_parser = absolute)]
    fonts: PathBuf,
    /// Timed runs of each command, after one that warms the caches
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

/// Makes a path absolute, since each task runs in a folder of its own. A name that is no file stays as it
/// is, to be looked up in the PATH.
fn absolute(path: &str) -> std::io::Result<PathBuf> {
    if Path::new(path).exists() { std::path::absolute(path) } else { Ok(path.into()) }
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Bench {
    /// The task of compiling `source` with Typst, to a file called `output`.
    fn typst(&self, fonts: &Path, source: &Path, output: &str) -> Task {
        assert!(fonts.is_dir(), "there is no {}: see --fonts", fonts.display());
        let args = ["compile", "--ignore-system-fonts", "--no-pdf-tags", "--ppi", "300", "--font-path"];
        Task::new(&self.typst, &args, &[fonts, source, output.as_ref()])
    }

    /// The number of runs for work that takes seconds.
    fn few_runs(&self) -> u16 {
        self.runs.min(3)
    }
}

fn main() {
    // `cargo test --all-targets` runs this program too, and must not start the benchmark.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let bench = Bench::parse();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Medians of {} alternating runs, as whole processes, on {cores} cores.\n", bench.runs);
    println!("{}", table::HEADING);
    bench.formats();
    bench.deck();
    bench.larger_deck();
    bench.starter_for_shop();
    bench.coins();
    bench.downloaded();
    bench.watch();
    bench.verify();
    bench.many_decks();
    bench.largest_check();
    bench.large_photo();
    photos::many_photos();
}
