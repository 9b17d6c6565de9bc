//! Runs the commands that the README and the tutorials show, in their order.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Run, Sandbox};

const EXAMPLE: &str = "templates/examples/skerry-post";

/// Each fenced block of a page, after its language.
fn blocks(page: &str) -> Vec<(String, String)> {
    let events = Vec::from_iter(Parser::new(page));
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text)] => {
            Some((language.to_string(), text.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

/// Follows a page. `on_keys` is given each of its blocks of TOML. Returns how many commands were run.
fn follow(page: &str, sandbox: &Sandbox, on_keys: impl Fn(&str)) -> usize {
    let mut folder = sandbox.path("");
    let mut count = 0;
    for (language, text) in blocks(page) {
        if language == "toml" {
            on_keys(&text);
        }
        for line in text.lines().filter(|_| language == "sh") {
            // A watch would not end.
            let words =
                line.split_whitespace().take_while(|word| *word != "#").filter(|word| *word != "--watch");
            match Vec::from_iter(words)[..] {
                ["cd", name] => folder.push(name),
                ["trikit", ref args @ ..] | ["cargo", "run", "--", ref args @ ..] => {
                    let run = Run::of(sandbox.command(args).current_dir(&folder));
                    assert_eq!(run.status, 0, "{line}\n{}{}", run.stdout, run.stderr);
                    count += 1;
                }
                ["cargo", "test" | "install", ..] => {}
                _ => panic!("unknown command: {line}"),
            }
        }
    }
    count
}

/// A sandbox with a download in it.
fn with_game() -> Sandbox {
    let sandbox = Sandbox::copy_of(EXAMPLE);
    sandbox.run("build cards --kit kit.toml --format pdf").expect(0);
    let download = Sandbox::new();
    download.write("game.pdf", sandbox.read("output/cards.pdf"));
    download
}

#[test]
fn the_readmes_commands_work() {
    assert!(follow(include_str!("../../../README.md"), &with_game(), |_| ()) > 4);
}

#[test]
fn the_commands_for_the_threefold_kit_work() {
    assert!(follow(include_str!("../../../docs/threefold.md"), &Sandbox::new(), |_| ()) > 4);
}

#[test]
fn the_commands_for_a_shop_work() {
    assert!(follow(include_str!("../../../docs/print-shops.md"), &Sandbox::new(), |_| ()) > 4);
}

#[test]
fn the_commands_for_a_downloaded_game_work() {
    assert!(follow(include_str!("../../../docs/downloaded.md"), &with_game(), |_| ()) > 4);
}

#[test]
fn the_commands_for_a_game_of_ones_own_work() {
    let sandbox = Sandbox::new();
    let example = Sandbox::copy_of(EXAMPLE).snapshot("").0;
    let files = || example.iter().filter(|(name, _)| !name.ends_with('/'));
    for (name, bytes) in files() {
        sandbox.write(&format!("my-game/{EXAMPLE}/{name}"), bytes);
    }
    std::fs::create_dir(sandbox.path("my-game/scans")).unwrap();
    image::RgbImage::new(750, 1050).save(sandbox.path("my-game/scans/dragon.png")).unwrap();
    let add_keys = |keys: &str| {
        for (name, bytes) in files().filter(|(name, _)| !sandbox.path("my-game").join(name).exists()) {
            sandbox.write(&format!("my-game/{name}"), bytes);
        }
        sandbox.write("my-game/kit.toml", sandbox.read_text("my-game/kit.toml") + keys);
    };
    assert!(follow(include_str!("../../../docs/own-cards.md"), &sandbox, add_keys) > 4);
}
