//! Tests that a kit reads only its own folder, and that no written file tells where that folder is.

use std::io::Cursor;

use crate::support::{Run, Sandbox, assert_says};

const REFUSAL: &str = "outside the folder that the kit may read";

fn drawing(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">{body}</svg>"#
    )
}

/// A sandbox with a kit's folder, `game`, beside the user's own folder, `mine`.
fn beside_private_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut picture = Vec::new();
    let pixels = image::RgbImage::from_pixel(63, 88, [40, 80, 120].into());
    pixels.write_to(&mut Cursor::new(&mut picture), image::ImageFormat::Png).unwrap();
    sandbox.write("mine/photo.png", picture);
    sandbox.write("mine/names.csv", "name,count\nOar,2\nNet,3\n");
    sandbox.write("mine/diary.md", "# Diary\n\nPrivate.");
    sandbox.write("mine/shape.svg", drawing(r#"<circle id="a" cx="30" cy="40" r="9"/>"#));
    sandbox.write("mine/font.ttf", include_bytes!("../../../templates/fonts/Jost-Regular.ttf"));
    sandbox.write("game/name.svg", drawing(r#"<text x="8" y="20" font-size="4">{{ name }}</text>"#));
    sandbox
}

#[test]
fn a_kit_reads_another_folder_only_with_root() {
    let sandbox = beside_private_files();
    let photo = sandbox.path("mine/photo.png").display().to_string();
    let image = |href: &str| drawing(&format!(r#"<image href="{href}" width="63" height="88"/>"#));
    sandbox.write("game/relative.svg", image("../mine/photo.png"));
    sandbox.write("game/absolute.svg", image(&photo));
    sandbox.write("game/url.svg", image(&format!("file://{photo}")));
    sandbox.write("game/rules.md", "# Rules\n\n![](../mine/photo.png)");
    sandbox.write("game/fronts.csv", "name,art\nOar,../mine/photo.png");
    let cards = "[[cards]]\nfront = 'name.svg'";
    for kit in [
        format!("{cards}\ndata = '../mine/names.csv'"),
        format!("{cards}\nback = '{photo}'"),
        format!("{cards}\nicons = '../mine'"),
        format!("fonts = ['../mine/font.ttf']\n{cards}"),
        format!("font = '../mine/font.ttf'\n{cards}"),
        format!("{cards}\n[booklet]\ntext = '../mine/diary.md'"),
        format!("{cards}\n[booklet]\ntext = 'rules.md'"),
        format!("{cards}\n[board]\npicture = '../mine/shape.svg'"),
        "[[cards]]\npictures = '../mine'".to_owned(),
        "[[cards]]\nfront = '{{ art }}'\ndata = 'fronts.csv'".to_owned(),
        "[[cards]]\nfront = 'relative.svg'".to_owned(),
        "[[cards]]\nfront = 'absolute.svg'".to_owned(),
        "[[cards]]\nfront = 'url.svg'".to_owned(),
    ] {
        sandbox.write("game/kit.toml", &kit);
        let said = sandbox.run("build --kit game --dry-run").expect(2).stderr;
        assert!(said.contains(REFUSAL) && said.contains("--root"), "{kit}\n{said}");
        sandbox.run("build --kit game --dry-run --root .").expect(0);
    }
}

#[test]
fn the_root_comes_from_a_flag_or_the_environment_and_never_from_a_file() {
    let sandbox = beside_private_files();
    sandbox.write("game/kit.toml", "[[cards]]\ndata = '../mine/names.csv'\nfront = 'name.svg'");
    let mut command = sandbox.command(["build", "cards", "--kit", "game/"]);
    Run::of(command.env("TRIKIT_ROOT", ".")).expect(0);
    assert_eq!(sandbox.manifest_entry("cards.pdf")["pages"][0]["items"].as_array().unwrap().len(), 5);
    assert_says(&sandbox.run("build --kit game --root game").expect(2).stderr, REFUSAL);
    assert_says(&sandbox.run("build --kit game --root nowhere").expect(2).stderr, "no such folder");
    sandbox.write("trikit.toml", "root = '.'");
    assert_says(&sandbox.run("build --kit game").expect(2).stderr, "unknown key `root`");
}

#[test]
fn a_saved_flag_reaches_no_further_than_a_kit() {
    let sandbox = beside_private_files();
    sandbox.write("game/trikit.toml", "kit = '../mine'");
    let in_game = |args: &str| Run::of(sandbox.command(args.split(' ')).current_dir(sandbox.path("game")));
    let said = in_game("build --dry-run").expect(2).stderr;
    assert!(said.contains("trikit.toml") && said.contains(REFUSAL), "{said}");
    in_game("build --dry-run --root ..").expect(0);
    in_game("build --dry-run --kit ../mine").expect(0);
}

#[cfg(unix)]
#[test]
fn links_are_followed_before_a_path_is_judged() {
    use std::os::unix::fs::symlink;
    let sandbox = beside_private_files();
    symlink("../mine/photo.png", sandbox.path("game/photo.png")).unwrap();
    symlink("../mine", sandbox.path("game/art")).unwrap();
    symlink("name.svg", sandbox.path("game/inside.svg")).unwrap();
    symlink("game", sandbox.path("shortcut")).unwrap();
    for (front, status) in
        [("photo.png", 2), ("art/photo.png", 2), ("art/../mine/photo.png", 2), ("inside.svg", 0)]
    {
        sandbox.write("game/kit.toml", format!("[[cards]]\nfront = '{front}'"));
        let said = sandbox.run("build --kit shortcut/kit.toml --dry-run").expect(status).stderr;
        assert_eq!(said.contains(REFUSAL), status == 2, "{front}: {said}");
    }
}

#[test]
fn no_written_file_holds_a_full_path() {
    let sandbox = beside_private_files();
    let full = |name| sandbox.path(name).display().to_string();
    let [photo, font, diary] = ["mine/photo.png", "mine/font.ttf", "mine/diary.md"].map(full);
    let shared = format!(
        "font = '{font}'\n[booklet]\nchapters = ['{diary}']\n[[cards]]\nfront = '{photo}'\nart-fit = 'crop'"
    );
    sandbox.write("game/own.toml", &shared);
    sandbox.run("init threefold").expect(0);
    let decks = sandbox.read_text("threefold/kit.toml");
    let decks = &decks[decks.find("\n[[decks]]").unwrap()..];
    sandbox.write("game/threefold.toml", format!("{shared}\n[art]\nback = '{photo}'\n{decks}"));
    sandbox.write("printer.toml", "offset = [1, 0]");
    let folder = sandbox.path("").file_name().unwrap().to_str().unwrap().to_owned();

    for kit in ["game/own.toml", "game/threefold.toml"] {
        for way in [format!("--printer {}", full("printer.toml")), "--method shop".to_owned()] {
            // The warning about this file names the output folder.
            sandbox.write("output/cards.pdf", "mine");
            let paths = format!("--kit {} --root {} -o {}", full(kit), full(""), full("output"));
            let said =
                sandbox.run(&format!("build all {paths} {way} --format pdf,svg,html")).expect(0).stderr;
            assert!(said.contains(&photo) && said.contains("will look soft"), "{said}");
            for (name, mut bytes) in sandbox.snapshot("output").0 {
                if name.ends_with(".pdf") && !name.starts_with("kept") {
                    let mut pdf = lopdf::Document::load_mem(&bytes).unwrap();
                    pdf.decompress();
                    pdf.save_to(&mut bytes).unwrap();
                }
                assert!(!String::from_utf8_lossy(&bytes).contains(&folder), "{kit} {way}: {name}");
            }
            assert_says(&sandbox.run("check output").expect(0).stderr, "photo.png: this picture has only");
        }
    }
}
