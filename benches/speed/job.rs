//! Runs commands as whole processes, and measures them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const TRIKIT: &str = env!("CARGO_BIN_EXE_trikit");

pub fn trikit(args: &[&str], paths: &[&Path]) -> Job {
    Job::new(TRIKIT.as_ref(), args, paths)
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// A command, and the folder that it writes to.
pub struct Job {
    words: Vec<OsString>,
    pub folder: tempfile::TempDir,
}

pub struct Measured {
    pub milliseconds: f64,
    /// `None` without GNU time.
    pub peak_megabytes: Option<f64>,
    pub files: f64,
    pub bytes: f64,
    pub megapixels: f64,
}

impl Job {
    pub fn new(program: &Path, args: &[&str], paths: &[&Path]) -> Self {
        let args = args.iter().map(OsString::from).chain(paths.iter().map(OsString::from));
        Self {
            words: [program.into()].into_iter().chain(args).collect(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Every run starts with an empty folder. Returns milliseconds.
    pub fn time(&self) -> f64 {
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
    pub fn peak_megabytes(&self) -> Option<f64> {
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
pub fn race(jobs: &[Job], runs: u16, extension: &str) -> Vec<Measured> {
    let rounds: Vec<Vec<f64>> = (0..=runs).map(|_| jobs.iter().map(Job::time).collect()).collect();
    let measured = |(index, job): (usize, &Job)| {
        let files = files_in(job.folder.path(), extension);
        Measured {
            milliseconds: median(rounds[1..].iter().map(|round| round[index]).collect()),
            files: files.len() as f64,
            bytes: files.iter().map(|path| path.metadata().unwrap().len() as f64).sum(),
            megapixels: files.iter().filter_map(|path| megapixels(path)).sum(),
            peak_megabytes: job.peak_megabytes(),
        }
    };
    jobs.iter().enumerate().map(measured).collect()
}
