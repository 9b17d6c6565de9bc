//! What the tests share: a temporary folder to run `trikit` in, and tools to read and to spoil what it writes.

pub mod browser;
mod forms;
pub mod pdf;
pub mod snapshot;
pub mod spoil;
pub mod table;
pub mod tamper;
pub mod workbook;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use self::pdf::Pdf;
use self::tamper::Tampered;

/// A temporary folder in which `trikit` runs. Paths are relative to it.
pub struct Sandbox(tempfile::TempDir);

/// A command that has finished.
pub struct Run {
    /// The exit status, or -1 if a signal ended the command.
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

    /// A sandbox with a copy of the files in `folder`, which is relative to the project's root.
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

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// Opens a PDF in `output` for reading.
    pub fn pdf(&self, file: &str) -> Pdf {
        Pdf::open(self.path("output").join(file))
    }

    /// Loads a PDF in `output` for editing. The file itself stays as it is.
    pub fn tamper_with(&self, file: &str) -> Tampered {
        Tampered::of(&self.read(&format!("output/{file}")))
    }

    /// The first path in the manifest that starts so. A virtual table's pictures end in a checksum.
    pub fn listed(&self, start: &str) -> String {
        let manifest = self.json("output/manifest.json");
        let files = ["files", "pictures"].into_iter().filter_map(|list| manifest[list].as_array()).flatten();
        let found = files.filter_map(|file| file["path"].as_str()).find(|path| path.starts_with(start));
        found.unwrap_or(start).to_owned()
    }

    /// What the manifest says of a file in `output`.
    pub fn manifest_entry(&self, file: &str) -> serde_json::Value {
        let manifest = self.json("output/manifest.json");
        let entry = manifest["files"].as_array().unwrap().iter().find(|entry| entry["path"] == file);
        entry.unwrap_or_else(|| panic!("the manifest does not list {file}")).clone()
    }

    /// A command that runs `trikit` here. Its clock is fixed at 2023-11-14 22:13:20 UTC, and its system's
    /// fonts are those in the folder `installed-fonts`.
    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trikit"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env("SOURCE_DATE_EPOCH", "1700000000")
            .env_remove("TRIKIT_ROOT");
        command.env("TRIKIT_FONT_PATH", "installed-fonts");
        command
    }

    /// Runs `trikit` with `args`, which are split at white space.
    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args.split_whitespace()))
    }
}

impl Run {
    /// Runs any command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Asserts that the command exited with `status`.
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

/// `text` with one space between its words, wherever its lines broke.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Settings for a property test that draws the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2006);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
