//! Times the release binary beside Typst, as whole processes, and prints the ratios.

mod own_cards;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench speed --")]
struct Args {
    /// The Typst binary [default: $TYPST, or `typst`]
    #[arg(long)]
    typst: Option<PathBuf>,
    /// A Typst source of a comparable kit [default: $TYPST_REFERENCE]; without one, trikit runs alone
    #[arg(long)]
    reference: Option<PathBuf>,
    /// The folder with that source's fonts [default: $TYPST_FONTS]
    #[arg(long)]
    fonts: Option<PathBuf>,
    /// A folder with a kit.toml, its cards.csv, and the same deck for Typst as deck.typ
    #[arg(long)]
    deck: Option<PathBuf>,
    /// Timed runs of each command, after one that warms the caches
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

/// A command, and the folder that it writes to.
struct Job {
    words: Vec<OsString>,
    folder: tempfile::TempDir,
}

struct Measured {
    milliseconds: f64,
    /// `None` without GNU time.
    peak_megabytes: Option<f64>,
    files: f64,
    bytes: f64,
    megapixels: f64,
}

impl Job {
    fn new(program: &Path, args: &[&str], paths: &[&Path]) -> Self {
        let args = args.iter().map(OsString::from).chain(paths.iter().map(OsString::from));
        Self {
            words: [program.into()].into_iter().chain(args).collect(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Every run starts with an empty folder. Returns milliseconds.
    fn time(&self) -> f64 {
        fs::remove_dir_all(&self.folder).and_then(|()| fs::create_dir(&self.folder)).unwrap();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder).stdout(Stdio::null());
        let start = Instant::now();
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let elapsed = start.elapsed();
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        elapsed.as_secs_f64() * 1e3
    }

    /// In a run of its own, so that the timed runs have no process in between.
    fn peak_megabytes(&self) -> Option<f64> {
        let output =
            Command::new("time").args(["-f", "%M"]).args(&self.words).current_dir(&self.folder).output();
        let kibibytes: f64 = String::from_utf8(output.ok()?.stderr).ok()?.lines().last()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { files_in(&path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn megapixels(path: &Path) -> Option<f64> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    Some(f64::from(reader.info().width) * f64::from(reader.info().height) / 1e6)
}

/// The jobs take turns, so that a change in the machine's load falls on all alike.
fn race(jobs: &[Job], runs: u16, extension: &str) -> Vec<Measured> {
    let rounds: Vec<Vec<f64>> = (0..=runs).map(|_| jobs.iter().map(Job::time).collect()).collect();
    let measured = |(index, job): (usize, &Job)| {
        let mut times: Vec<f64> = rounds[1..].iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        let files = files_in(job.folder.path(), extension);
        Measured {
            milliseconds: times[times.len() / 2],
            files: files.len() as f64,
            bytes: files.iter().map(|path| path.metadata().unwrap().len() as f64).sum(),
            megapixels: files.iter().filter_map(|path| megapixels(path)).sum(),
            peak_megabytes: job.peak_megabytes(),
        }
    };
    jobs.iter().enumerate().map(measured).collect()
}

enum Reach {
    AtLeast(f64),
    AtMost(f64),
}

fn row(work: &str, figure: &str, value: Option<f64>, reach: Reach, from: &str) {
    let (reach, is_met) = match reach {
        Reach::AtLeast(least) => (format!("≥ {least}"), value >= Some(least)),
        Reach::AtMost(most) => (format!("≤ {most}"), value <= Some(most)),
    };
    let verdict = value.map_or("not measured", |_| if is_met { "met" } else { "missed" });
    let value = value.map_or_else(|| "–".to_owned(), |value| format!("{value:.2}"));
    println!("| {work} | {figure} | {reach} | {value} | {verdict} | {from} |");
}

/// The figures that a ratio comes from, and the first over the second.
fn compare(
    pair: &[Measured],
    unit: &str,
    figure: impl Fn(&Measured) -> Option<f64>,
) -> (String, Option<f64>) {
    let figures: Vec<f64> = pair.iter().filter_map(figure).collect();
    let shown: Vec<String> = figures.iter().map(|figure| format!("{figure:.2}")).collect();
    (format!("{} {unit}", shown.join(" against ")), figures.get(1).map(|second| figures[0] / second))
}

struct Bench {
    runs: u16,
    /// The binary, the source and the fonts.
    typst: Option<[PathBuf; 3]>,
}

fn trikit(args: &[&str], paths: &[&Path]) -> Job {
    Job::new(Path::new(env!("CARGO_BIN_EXE_trikit")), args, paths)
}

impl Bench {
    /// Prints the speed in one format, per `amount` of output. Returns trikit's measures, then Typst's.
    fn format(&self, format: &str, times: f64, unit: &str, amount: fn(&Measured) -> f64) -> Vec<Measured> {
        let typst = self.typst.iter().map(|[typst, source, fonts]| {
            let output = PathBuf::from(if format == "pdf" {
                "out.pdf".to_owned()
            } else {
                format!("out-{{p}}.{format}")
            });
            let args = ["compile", "--ignore-system-fonts", "--no-pdf-tags", "--ppi", "300", "--font-path"];
            Job::new(typst, &args, &[fonts, source, &output])
        });
        let jobs: Vec<Job> = [trikit(&["build", "--format", format], &[])].into_iter().chain(typst).collect();
        let pair = race(&jobs, self.runs, format);
        let (from, share) = compare(&pair, unit, |run| Some(run.milliseconds / amount(run)));
        let work = format!("`build --format {format}`");
        row(&work, "times as fast as Typst", share.map(f64::recip), Reach::AtLeast(times), &from);
        pair
    }

    fn formats(&self) {
        let memory = |pair: &[Measured], most: f64| {
            let (from, _) = compare(pair, "MB", |run| run.peak_megabytes);
            row("", "peak memory, MB", pair[0].peak_megabytes, Reach::AtMost(most), &from);
        };
        memory(&self.format("pdf", 4.0, "ms", |_| 1.0), 50.0);
        self.format("svg", 3.0, "ms a page", |run| run.files);
        let png = self.format("png", 2.0, "ms a megapixel", |run| run.megapixels);
        memory(&png, 300.0);
        let (from, ratio) = compare(&png, "KB a megapixel", |run| Some(run.bytes / 1e3 / run.megapixels));
        row("", "times Typst's file size", ratio, Reach::AtMost(1.5), &from);
    }

    fn verify(&self) {
        let pair =
            race(&[trikit(&["verify"], &[]), trikit(&["--version"], &[])], self.runs.saturating_mul(5), "");
        let (from, _) = compare(&pair, "ms", |run| Some(run.milliseconds));
        let extra = pair[0].milliseconds - pair[1].milliseconds;
        row("`verify`", "ms above `--version`", Some(extra), Reach::AtMost(5.0), &from);
    }

    fn many_decks(&self) {
        let folder = tempfile::tempdir().unwrap();
        let first = "1Y 2R 3G 4Y 5R 6G\n1G 2Y 3R 4G 5Y 6R\n1R 2G 3Y 4R 5G 6Y\n";
        let inverse = "1Y 2G 3R 4Y 5G 6R\n1G 2R 3Y 4G 5R 6Y\n1R 2Y 3G 4R 5Y 6G\n";
        let jobs = [10, 1].map(|copies| {
            let kit = folder.path().join(format!("kit-{copies}.txt"));
            fs::write(&kit, [first, inverse, inverse].concat().repeat(copies)).unwrap();
            trikit(&["build", "--kit"], &[&kit])
        });
        let pair = race(&jobs, self.runs, "");
        let (from, ratio) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row("30 decks against 3", "times the time", ratio, Reach::AtMost(10.0), &from);
        let (from, ratio) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "times the memory", ratio, Reach::AtMost(3.0), &from);
    }
}

fn main() {
    let Some(args) = std::env::args().any(|arg| arg == "--bench").then(Args::parse) else { return };
    let or_variable =
        |path: Option<PathBuf>, name: &str| path.or_else(|| std::env::var_os(name).map(PathBuf::from));
    // Jobs run in folders of their own.
    let absolute = |path: PathBuf| if path.exists() { std::path::absolute(path).unwrap() } else { path };
    let program = absolute(or_variable(args.typst, "TYPST").unwrap_or_else(|| "typst".into()));
    let typst = or_variable(args.reference, "TYPST_REFERENCE").map(|source| {
        let fonts = or_variable(args.fonts, "TYPST_FONTS").expect("a reference needs --fonts or TYPST_FONTS");
        [program.clone(), source, fonts].map(absolute)
    });
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Medians of {} alternating runs, as whole processes, on {cores} cores.\n", args.runs);
    println!("| Work | Figure | Reach | Measured | | From |\n|---|---|---|---|---|---|");
    let bench = Bench { runs: args.runs, typst };
    bench.formats();
    bench.verify();
    bench.many_decks();
    if let Some(deck) = args.deck.map(absolute) {
        bench.deck(&deck, &program);
    }
    own_cards::photos();
}
