//! Times the release binary beside Typst and beside the first release, and prints the ratios.

mod first_release;
mod job;
mod own_cards;
mod table;
mod threefold;

use std::path::{Path, PathBuf};

use clap::Parser;

use self::job::Job;

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench speed --")]
struct Bench {
    /// The Typst binary
    #[arg(long, default_value = "typst", value_parser = absolute)]
    typst: PathBuf,
    /// The folder with PT Sans and PT Serif
    #[arg(long, default_value = "/usr/share/fonts/truetype/paratype", value_parser = absolute)]
    fonts: PathBuf,
    /// Time the README's two commands on fresh clones of HEAD and the first release. It takes most of an hour
    #[arg(long)]
    compile: bool,
    /// The first release's binary, which --compile builds by itself
    #[arg(long, conflicts_with = "compile", value_parser = absolute)]
    first_release: Option<PathBuf>,
    /// Timed runs of each command, after one that warms the caches
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

/// Jobs run in folders of their own. A name that is no file is left for the PATH.
fn absolute(path: &str) -> std::io::Result<PathBuf> {
    if Path::new(path).exists() { std::path::absolute(path) } else { Ok(path.into()) }
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Bench {
    fn typst(&self, fonts: &Path, source: &Path, output: &str) -> Job {
        assert!(fonts.is_dir(), "there is no {}: see --fonts", fonts.display());
        let args = ["compile", "--ignore-system-fonts", "--no-pdf-tags", "--ppi", "300", "--font-path"];
        Job::new(&self.typst, &args, &[fonts, source, output.as_ref()])
    }
}

fn main() {
    let Some(bench) = std::env::args().any(|arg| arg == "--bench").then(Bench::parse) else { return };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Medians of {} alternating runs, as whole processes, on {cores} cores.\n", bench.runs);
    println!("{}", table::HEADING);
    let built = bench.compile.then(first_release::compile);
    let first_release = built.as_deref().or(bench.first_release.as_deref());
    bench.formats();
    bench.png_size(first_release);
    bench.deck();
    bench.largest_check(first_release);
    bench.large_photo(first_release);
    bench.watch();
    bench.verify();
    bench.many_decks();
    own_cards::photos();
}
