//! Runs `trikit` in a folder of its own.

pub mod browser;
pub mod pdf;
pub mod snapshot;
pub mod spoil;
pub mod table;
pub mod tamper;
pub mod workbook;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox whose `output` holds the result of `trikit build` with these arguments.
    pub fn built(args: &str) -> Self {
        let sandbox = Self::new();
        sandbox.run(&format!("build {args}")).expect(0);
        sandbox
    }

    /// A sandbox with a copy of what lies in this folder of the project.
    pub fn copy_of(folder: &str) -> Self {
        let sandbox = Self::new();
        let files = sandbox.snapshot(&format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
        for (name, bytes) in files.0.into_iter().filter(|(name, _)| !name.ends_with('/')) {
            sandbox.write(&name, bytes);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trikit"));
        command.args(args).current_dir(self.0.path()).env("SOURCE_DATE_EPOCH", "1700000000");
        command
    }

    /// Runs with arguments parted by spaces.
    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args.split_whitespace()))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}", self.stdout))
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected `{words}` in:\n{text}");
}

/// Property tests that draw the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2006);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
