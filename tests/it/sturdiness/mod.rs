//! Kills, races and obstructs builds. Whatever happens, the folder must hold only whole files, and the next build
//! must work.

mod leaks;
mod leftovers;
mod losses;
mod stale;

#[cfg(unix)]
mod unix;

use std::process::{Child, Stdio};

use crate::support::snapshot::Snapshot;
use crate::support::{Run, Sandbox};

/// The arguments of two builds. Most of their files share a name but differ, and each build has some names of its
/// own.
const BUILDS: [&str; 2] = ["cards field", "cards field --method manual-duplex --card-size 60 --cell-size 75"];

/// Starts a build without waiting for it.
fn start(sandbox: &Sandbox, args: &str) -> Child {
    let mut command = sandbox.command(["build"].into_iter().chain(args.split(' ')));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What each of [`BUILDS`] writes into an empty folder.
fn clean_builds() -> [Snapshot; 2] {
    BUILDS.map(|args| Sandbox::built(args).snapshot("output"))
}

/// Runs a build that must fail with this message, and leave the whole sandbox as it was.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, command: &mut std::process::Command, message: &str) {
    let before = sandbox.snapshot("");
    let run = Run::of(command).expect(2);
    assert!(run.stderr.contains(message) && run.stderr.contains("hint:"), "{}", run.stderr);
    before.assert_same(&sandbox.snapshot(""));
}

#[test]
fn a_killed_build_leaves_only_whole_files_and_the_next_one_clears_up() {
    let clean = clean_builds();
    let sandbox = Sandbox::built(BUILDS[0]);
    // A build stages its files in a hidden folder, and then moves them into place.
    let hidden = || {
        let entries = std::fs::read_dir(sandbox.path("output")).unwrap().flatten();
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.')).collect::<Vec<_>>()
    };
    let staged = || hidden().iter().flat_map(|entry| std::fs::read_dir(entry.path())).flatten().count();
    let files = clean[1].names().len() - 2;
    let mut interrupted = 0;
    // The build is killed as its first file is written, midway, and around the moment when the files are moved.
    for progress in [1, files / 2, files - 2, files - 1, files, files + 1, files + 3] {
        let mut build = start(&sandbox, BUILDS[1]);
        while staged() < progress && build.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        build.kill().and_then(|()| build.wait()).unwrap();
        interrupted += usize::from(!hidden().is_empty());
        for (name, bytes) in sandbox.snapshot("output").0.iter().filter(|(name, _)| !name.starts_with('.')) {
            assert!(clean.iter().any(|whole| whole.0.get(name) == Some(bytes)), "{name} is not whole");
        }
        sandbox.run(&format!("build {}", BUILDS[0])).expect(0);
        clean[0].assert_same(&sandbox.snapshot("output"));
    }
    assert!(interrupted > 0, "every build finished before it was killed");
}

#[test]
fn files_placed_by_a_build_killed_before_its_manifest_are_cleared_up() {
    let sandbox = Sandbox::built(BUILDS[0]);
    let clean = sandbox.snapshot("output");
    sandbox.run(&format!("build {}", BUILDS[1])).expect(0);
    sandbox.write("output/.trikit-staging-killed/manifest.part", sandbox.read("output/manifest.json"));
    sandbox.write("output/manifest.json", &clean.0["manifest.json"]);
    sandbox.run(&format!("build {}", BUILDS[0])).expect(0);
    clean.assert_same(&sandbox.snapshot("output"));
}

#[test]
fn builds_at_once_leave_the_whole_of_one() {
    let clean = clean_builds();
    for _ in 0..2 {
        let sandbox = Sandbox::new();
        for build in [0, 1, 0, 1].map(|index| start(&sandbox, BUILDS[index])) {
            let output = build.wait_with_output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        let left = sandbox.snapshot("output");
        clean[usize::from(left.0.contains_key("cards-fronts.pdf"))].assert_same(&left);
    }
}

#[test]
fn a_build_that_nobody_listens_to_finishes() {
    let sandbox = Sandbox::new();
    for args in ["build grids", "verify", "verify --json", "check output", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(args.split(' '));
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{args}");
    }
    Sandbox::built("grids").snapshot("output").assert_same(&sandbox.snapshot("output"));
}

#[test]
fn paths_may_have_spaces_and_cyrillic() {
    let sandbox = Sandbox::new();
    let kit = "мои наборы/kit.toml";
    let out = "мои наборы/к печати №1";
    let commands: [&[&str]; 3] =
        [&["init", "мои наборы"], &["build", "cards", "--kit", kit, "-o", out], &["check", out]];
    for args in commands {
        Run::of(&mut sandbox.command(args)).expect(0);
    }
    assert!(sandbox.read(&format!("{out}/cards.pdf")) == Sandbox::built("cards").read("output/cards.pdf"));
}

#[test]
fn what_stands_in_the_way_of_a_build_is_named_and_nothing_changes() {
    let cases = [
        ("output/field.pdf/notes.txt", "this folder is in the place of a file"),
        ("output/manifest.json/notes.txt", "this folder is in the place of a file"),
        ("output/svg", "this file is in the place of a folder"),
        ("output/manifest.json", "belongs to another program"),
        ("output", "cannot make this folder"),
    ];
    for (obstacle, message) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(obstacle, r#"{"name": "mine"}"#);
        assert_refused(&sandbox, &mut sandbox.command(["build", "cards", "field"]), message);
    }
}

#[test]
fn a_refused_build_leaves_no_new_folder() {
    let sandbox = Sandbox::new();
    let args = ["build", "-o", "new/deeper", "--format", "png", "--dpi", "9000"];
    assert_refused(&sandbox, &mut sandbox.command(args), "megapixels");
}
