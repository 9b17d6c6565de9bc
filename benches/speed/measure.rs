//! Runs commands as whole processes, and measures their time, their memory and the files that they write.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const TRIKIT: &str = env!("CARGO_BIN_EXE_trikit");

/// The task of running trikit with `args`, followed by `paths`.
pub fn trikit(args: &[&str], paths: &[&Path]) -> Task {
    Task::new(TRIKIT.as_ref(), args, paths)
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// A command, and the folder that it runs in and writes to.
pub struct Task {
    program: PathBuf,
    args: Vec<OsString>,
    pub folder: tempfile::TempDir,
}

pub struct Measured {
    pub milliseconds: f64,
    /// This is `None` if GNU time is not installed.
    pub peak_megabytes: Option<f64>,
}

impl Task {
    pub fn new(program: &Path, args: &[&str], paths: &[&Path]) -> Self {
        Self {
            program: program.into(),
            args: args.iter().map(OsString::from).chain(paths.iter().map(OsString::from)).collect(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Empties the folder, runs the command, and returns the milliseconds that it took.
    pub fn run(&self) -> f64 {
        fs::remove_dir_all(&self.folder).unwrap();
        fs::create_dir(&self.folder).unwrap();
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(&self.folder).stdout(Stdio::null());
        let start = Instant::now();
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let elapsed = start.elapsed();
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        elapsed.as_secs_f64() * 1e3
    }

    /// Runs the command under GNU time. This is a run of its own, so that GNU time slows no timed run.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let mut command = Command::new("time");
        command.args(["-f", "%M"]).arg(&self.program).args(&self.args).current_dir(&self.folder);
        let report = String::from_utf8(command.output().ok()?.stderr).ok()?;
        let kibibytes: f64 = report.lines().last()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }

    /// The files with this extension that the last run wrote.
    pub fn files(&self, extension: &str) -> Vec<PathBuf> {
        let mut files = files_under(self.folder.path());
        files.retain(|path| path.extension().is_some_and(|found| found == extension));
        files
    }

    pub fn pdf_kilobytes(&self) -> f64 {
        self.files("pdf").iter().map(|path| path.metadata().unwrap().len() as f64 / 1e3).sum()
    }

    pub fn png_megapixels(&self) -> f64 {
        self.files("png").iter().map(|path| megapixels(path)).sum()
    }
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

fn megapixels(png: &Path) -> f64 {
    let reader = png::Decoder::new(BufReader::new(File::open(png).unwrap())).read_info().unwrap();
    f64::from(reader.info().width) * f64::from(reader.info().height) / 1e6
}

/// Runs each task once to warm the caches, and then takes the median of `runs` more. The tasks take turns,
/// so that a change in the machine's load falls on all alike.
pub fn measure<const N: usize>(tasks: [&Task; N], runs: u16) -> [Measured; N] {
    for task in tasks {
        task.run();
    }
    let rounds: Vec<[f64; N]> = (0..runs).map(|_| tasks.map(Task::run)).collect();
    std::array::from_fn(|index| Measured {
        milliseconds: median(rounds.iter().map(|round| round[index]).collect()),
        peak_megabytes: tasks[index].peak_megabytes(),
    })
}
