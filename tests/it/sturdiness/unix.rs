//! Tests mishaps that only Unix lets a test stage: a full disk, permissions, links and signals.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use super::{BUILDS, assert_refused, start};
use crate::support::{Run, Sandbox};

const TRIKIT: &str = env!("CARGO_BIN_EXE_trikit");

/// A `trikit` command whose writes fail after a few kilobytes, as they do when a disk fills up.
fn on_a_full_disk(sandbox: &Sandbox, args: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!(r#"trap '' XFSZ; ulimit -f 8; exec "$0" {args}"#);
    command.args(["-c", &script, TRIKIT]).current_dir(sandbox.path(""));
    command
}

#[test]
fn a_full_disk_leaves_the_directory_as_it_was() {
    let sandbox = Sandbox::built(BUILDS[0]);
    let rebuild = format!("build {}", BUILDS[1]);
    for args in [&rebuild, "build cards -o new/deeper", "calibrate -o new/deeper"] {
        assert_refused(&sandbox, &mut on_a_full_disk(&sandbox, args), "free some space");
    }
    sandbox.run(&rebuild).expect(0);
}

#[test]
fn a_read_only_directory_is_left_as_it_was() {
    const NOBODY: u32 = 65534;
    let set_mode = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    let sandbox = Sandbox::built(BUILDS[0]);
    let mut command = Command::new(TRIKIT);
    // Root may write anywhere, so another user runs the build, from a place that is open to all.
    let public = Sandbox::new();
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        let copied = Command::new("cp").arg(TRIKIT).arg(public.path("trikit")).status().unwrap();
        assert!(copied.success());
        command = Command::new(public.path("trikit"));
        command.uid(NOBODY).gid(NOBODY);
    }
    command.arg("build").args(BUILDS[1].split(' ')).current_dir(sandbox.path(""));
    for (path, mode) in [(public.path(""), 0o755), (sandbox.path(""), 0o755), (sandbox.path("output"), 0o555)]
    {
        set_mode(path, mode);
    }
    assert_refused(&sandbox, &mut command, "cannot write in this folder");

    // Now the build fails midway, after some files have been moved into place.
    set_mode(sandbox.path("output"), 0o777);
    set_mode(sandbox.path("output/svg"), 0o555);
    assert_refused(&sandbox, &mut command, "cannot replace this file");

    set_mode(sandbox.path("output/svg"), 0o755);
    sandbox.run(&format!("build {}", BUILDS[1])).expect(0);
}

#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let sandbox = Sandbox::built(BUILDS[0]);
    fs::create_dir(sandbox.path("kept")).unwrap();
    for name in ["cards.pdf", "field.pdf", "svg"] {
        let inside = sandbox.path("output").join(name);
        let outside = sandbox.path("kept").join(name);
        fs::rename(&inside, &outside).and_then(|()| symlink(&outside, &inside)).unwrap();
    }
    let kept = sandbox.snapshot("kept");
    assert_refused(&sandbox, &mut sandbox.command(["build", "cards"]), "this is a link");
    sandbox.run(&format!("build {} --format pdf", BUILDS[1])).expect(0);
    kept.assert_same(&sandbox.snapshot("kept"));
    assert!(sandbox.path("output/cards.pdf").is_symlink() && !sandbox.path("output/field.pdf").is_symlink());
}

#[test]
fn the_directory_itself_may_be_a_link() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("real")).and_then(|()| symlink("real", sandbox.path("output"))).unwrap();
    sandbox.run("build grids --format pdf").expect(0);
    assert_eq!(sandbox.snapshot("real").names(), ["grids.pdf", "manifest.json"]);
}

#[test]
fn written_files_are_as_readable_as_any_other() {
    let sandbox = Sandbox::built("grids");
    sandbox.run("calibrate").expect(0);
    sandbox.write("plain", "");
    let mode = |name: &str| sandbox.path(name).metadata().unwrap().mode();
    for name in ["output/grids.pdf", "output/manifest.json", "output/calibration.pdf"] {
        assert_eq!(mode(name), mode("plain"), "{name}");
    }
}

#[test]
fn an_interrupted_build_leaves_the_directory_as_it_was() {
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let sandbox = Sandbox::built("grids --format pdf");
        let before = sandbox.snapshot("");
        let mut build = start(&sandbox, "--format pdf,png --dpi 600");
        let has_staged = || {
            let entries = fs::read_dir(sandbox.path("output")).unwrap().flatten();
            entries.flat_map(|entry| fs::read_dir(entry.path())).flatten().count() > 0
        };
        while !has_staged() {
            assert!(build.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        Run::of(Command::new("sh").args(["-c", &format!("kill {name} {}", build.id())])).expect(0);
        assert_eq!(build.wait().unwrap().signal(), Some(number));
        before.assert_same(&sandbox.snapshot(""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::built("grids --format pdf");
    for args in
        ["verify", "verify --json", "check output", "build grids --json", "completions bash", "--help"]
    {
        let run = Run::of(sandbox.command(args.split(' ')).stdout(fs::File::create("/dev/full").unwrap()));
        assert!(run.status == 2 && run.stderr.contains("error: "), "{args}: {} {}", run.status, run.stderr);
    }
}
