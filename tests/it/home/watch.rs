//! Tests `build --watch`, by editing a kit and its art while the process runs.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::files::kit_file;
use crate::support::Sandbox;

/// A running `trikit`, which is stopped even if the test fails.
struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_watch_rebuilds_for_the_kit_and_its_art_and_survives_errors_in_them() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_file(""));
    let mut command = sandbox.command("build cards --format pdf --kit kit.toml --watch".split(' '));
    let mut watcher = Watcher(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let stdout = BufReader::new(watcher.0.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    // Waits for a build to end, and returns `cards.pdf`.
    let next_build = || {
        while !lines.recv_timeout(Duration::from_secs(120)).unwrap().starts_with("Watching") {}
        sandbox.read("output/cards.pdf")
    };
    let paint = |side: u32| {
        image::RgbImage::from_pixel(side, side, [side as u8, 0, 0].into())
            .save(sandbox.path("back.png"))
            .unwrap()
    };

    let plain = next_build();
    sandbox.write("kit.toml", "[[decks");
    assert!(next_build() == plain);
    sandbox.write("kit.toml", kit_file("[art]\nback = 'back.png'"));
    assert!(next_build() == plain, "the picture is not there yet");
    paint(50);
    let painted = next_build();
    assert!(painted != plain);
    paint(200);
    assert!(next_build() != painted);
}
