//! Work that is measured beside trikit's first release.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::job::{Job, TRIKIT, race, trikit};
use super::own_cards::photo;
use super::table::{Reach, compare, row};
use super::{Bench, in_project};

const COMMIT: &str = "b0875f1";
/// Of work that takes seconds.
const MOST_RUNS: u16 = 3;

fn run(folder: &Path, words: &[&str]) -> String {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).env_remove("CARGO_TARGET_DIR").stdout(Stdio::null());
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?}: {said}");
    said
}

/// Clones `commit` into `folder`, and gives the processor's minutes for the first two commands of its README.
fn readme_minutes(commit: &str, folder: &Path) -> [f64; 2] {
    run(folder, &["git", "clone", "--quiet", env!("CARGO_MANIFEST_DIR"), "."]);
    run(folder, &["git", "checkout", "--quiet", commit]);
    let readme = fs::read_to_string(folder.join("README.md")).unwrap();
    let mut commands = readme.lines().filter(|line| line.starts_with("cargo "));
    [(); 2].map(|()| {
        let words = commands.next().unwrap().split_whitespace().take_while(|word| *word != "#");
        let said = run(folder, &Vec::from_iter(["time", "-f", "%U %S"].into_iter().chain(words)));
        said.lines().last().unwrap().split(' ').map(|seconds| seconds.parse::<f64>().unwrap() / 60.0).sum()
    })
}

/// Gives the first release's binary, which is kept for later runs.
pub fn compile() -> PathBuf {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [now, then] =
        [("HEAD", &folders[0]), (COMMIT, &folders[1])].map(|(commit, it)| readme_minutes(commit, it.path()));
    let share = |work, reach, now: f64, then: f64| {
        let from = format!("{now:.1} against {then:.1} minutes");
        row(work, "times the first release's processor time", Some(now / then), Reach::AtMost(reach), &from);
    };
    share("The README's two commands", 0.67, now[0] + now[1], then[0] + then[1]);
    share("The first of them", 1.25, now[0], then[0]);
    let binary = in_project("target/first-release");
    fs::copy(folders[1].path().join("target/release/trikit"), &binary).unwrap();
    binary
}

fn programs(first_release: Option<&Path>) -> impl Iterator<Item = &Path> {
    [Path::new(TRIKIT)].into_iter().chain(first_release)
}

impl Bench {
    pub fn png_size(&self, first_release: Option<&Path>) {
        let builds =
            programs(first_release).map(|program| Job::new(program, &["build", "--format", "png"], &[]));
        let pair = race(&Vec::from_iter(builds), 1, "png");
        let (from, share) = compare(&pair, "KB a megapixel", |run| Some(run.bytes / 1e3 / run.megapixels));
        row("", "times the first release's file size", share, Reach::AtMost(1.0), &from);
    }

    /// Each release checks its own build of the same kit.
    pub fn largest_check(&self, first_release: Option<&Path>) {
        let generate = trikit(&["generate", "--decks", "60", "--values", "30", "--out", "kit.toml"], &[]);
        generate.time();
        let kit = generate.folder.path().join("kit.toml");
        let build = |program| Job::new(program, &["build", "--format", "pdf", "--kit"], &[&kit]);
        let builds = Vec::from_iter(programs(first_release).map(build));
        let check = |(program, build): (_, &Job)| {
            build.time();
            Job::new(program, &["check"], &[&build.folder.path().join("output")])
        };
        let checks = Vec::from_iter(programs(first_release).zip(&builds).map(check));
        let pair = race(&checks, self.runs.min(MOST_RUNS), "");
        let (from, share) = compare(&pair, "s", |run| Some(run.milliseconds / 1e3));
        let work = "`check` of 60 decks of 30 values";
        row(work, "times as fast as the first release", share.map(f64::recip), Reach::AtLeast(3.0), &from);
        let (from, share) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "times its memory", share, Reach::AtMost(0.5), &from);
    }

    pub fn large_photo(&self, first_release: Option<&Path>) {
        let folder = tempfile::tempdir().unwrap();
        let kit = folder.path().join("kit.toml");
        fs::write(folder.path().join("photo.jpg"), photo([11_544, 8_658], 0)).unwrap();
        let tables = fs::read_to_string(in_project("templates/kits/small.toml")).unwrap();
        fs::write(&kit, format!("art = {{ back = 'photo.jpg' }}\n{tables}")).unwrap();
        let builds = programs(first_release).map(|program| Job::new(program, &["build", "--kit"], &[&kit]));
        let pair = race(&Vec::from_iter(builds), self.runs.min(MOST_RUNS), "");
        let (from, share) = compare(&pair, "s", |run| Some(run.milliseconds / 1e3));
        let work = "`build` with a 100-megapixel JPEG";
        row(work, "times as fast as the first release", share.map(f64::recip), Reach::AtLeast(4.0), &from);
        let (from, _) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "peak memory, MB", pair[0].peak_megabytes, Reach::AtMost(500.0), &from);
    }
}
