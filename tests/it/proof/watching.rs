//! Tests that under `--watch` the proof shows the errors of a failed build, and drops them once they are mended.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};

use super::{kit, page};
use crate::support::Sandbox;

/// A running `build --watch`, which is stopped even if the test fails.
pub struct Watch<'a> {
    sandbox: &'a Sandbox,
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl<'a> Watch<'a> {
    /// Writes `kit.toml`, starts watching it, and waits for the first build.
    pub fn start(sandbox: &'a Sandbox, kit: &str) -> Self {
        sandbox.write("kit.toml", kit);
        let mut command = sandbox.command("build cards --format html --kit kit.toml --watch".split(' '));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut watch = Self { sandbox, process, lines };
        watch.wait();
        watch
    }

    /// Rewrites `kit.toml`, and waits for the build that follows.
    pub fn save(&mut self, kit: &str) {
        self.sandbox.write("kit.toml", kit);
        self.wait();
    }

    fn wait(&mut self) {
        assert!(self.lines.any(|line| line.unwrap().starts_with("Watching")), "the watch has ended");
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn errors_come_and_go_in_the_proof_and_leave_nothing_behind() {
    let sandbox = Sandbox::new();
    let shows = |text: &str| page(&sandbox).contains(text);
    let mut watch = Watch::start(&sandbox, "[[decks <b>");
    assert!(shows("id=\"errors\"") && shows("kit.toml:1:") && shows("&lt;b&gt;") && !shows("<main>"));
    watch.save(&kit("First", ""));
    assert!(shows("<h1>First") && !shows("id=\"errors\""));
    for fault in ["missing.png", "absent.png"] {
        watch.save(&kit("Second", &format!("[art]\nback = '{fault}'")));
        assert!(shows(fault) && shows("<h1>First"));
        assert_eq!(page(&sandbox).matches("id=\"errors\"").count(), 1);
        sandbox.run("check output").expect(0);
    }
    watch.save(&kit("Third", ""));
    assert!(shows("<h1>Third") && !shows("id=\"errors\""));
    assert_eq!(sandbox.snapshot("output").names().len(), 2);
    sandbox.run("check output").expect(0);
}

#[test]
fn a_users_own_proof_html_is_kept_when_errors_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("output/proof.html", "<!--proof-->mine<!--/proof-->");
    let _watch = Watch::start(&sandbox, "[[decks");
    assert_eq!(sandbox.read("output/kept/proof.html"), b"<!--proof-->mine<!--/proof-->");
    assert!(!page(&sandbox).contains("mine<"));
}
