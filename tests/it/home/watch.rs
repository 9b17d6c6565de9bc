//! `build --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::files::kit_file;
use crate::support::Sandbox;

/// Stops the process even if the test fails.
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
    let after_a_round = || {
        while !lines.recv_timeout(Duration::from_secs(120)).unwrap().starts_with("Watching") {}
        sandbox.read("output/cards.pdf")
    };
    let paint = |side: u32| {
        image::RgbImage::from_pixel(side, side, [side as u8, 0, 0].into())
            .save(sandbox.path("back.png"))
            .unwrap()
    };

    let plain = after_a_round();
    sandbox.write("kit.toml", "[[decks");
    assert!(after_a_round() == plain);
    sandbox.write("kit.toml", kit_file("[art]\nback = 'back.png'"));
    assert!(after_a_round() == plain, "the picture is not there yet");
    paint(50);
    let painted = after_a_round();
    assert!(painted != plain);
    paint(200);
    assert!(after_a_round() != painted);
}
