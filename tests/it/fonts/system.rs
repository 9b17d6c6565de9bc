//! Tests fonts from the system. A sandbox's system has only the fonts that a test installs.

use super::*;

const KIT: &str = "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\n";
const BUILD: &str = "build cards --kit kit/ --format pdf";

/// A kit in a folder of its own, whose one card shows `name` in `family`.
fn kit(family: &str, name: &str) -> Sandbox {
    let sandbox = cases();
    let page = "xmlns='http://www.w3.org/2000/svg' width='60mm' height='80mm' viewBox='0 0 60 80'";
    let text = format!("<text x='8' y='20' font-size='6' font-family=\"{family}\">{{{{ name }}}}</text>");
    sandbox.write("kit/front.svg", format!("<svg {page}>{text}</svg>"));
    sandbox.write("kit/cards.csv", format!("name\n{name}\n"));
    sandbox.write("kit/kit.toml", KIT);
    sandbox
}

fn install(sandbox: &Sandbox, file: &str) {
    sandbox.write(&format!("installed-fonts/{file}"), sandbox.read(file));
}

#[test]
fn a_family_comes_from_the_system_or_is_refused() {
    let sandbox = kit("Segments", "888");
    let refusal = sandbox.run(BUILD).expect(2).stderr;
    assert!(
        refusal.contains("no font `Segments`")
            && refusal.contains("front.svg:1")
            && refusal.contains("row 2"),
        "{refusal}"
    );

    install(&sandbox, "variable-thin.ttf");
    let (run, pdf) = built(&sandbox, "cards", "--kit kit/");
    assert!(font_names(&pdf).iter().any(|name| name.starts_with("Segments")), "{:?}", font_names(&pdf));
    assert!(
        run.stdout.contains("Fonts from this computer: Segments") && run.stderr.is_empty(),
        "{}",
        run.stdout
    );
    assert!(!(run.stdout + &sandbox.read_text("output/manifest.json")).contains("installed-fonts"));
}

#[test]
fn a_character_comes_from_the_system_or_is_refused() {
    let sandbox = kit("Jost", "A王国");
    let refusal = sandbox.run(BUILD).expect(2).stderr;
    assert!(refusal.contains("'王' (U+738B)") && refusal.contains("row 2"), "{refusal}");
    assert_eq!(refusal.matches("U+738B").count(), 1);

    install(&sandbox, "bars.ttc");
    let (run, pdf) = built(&sandbox, "cards", "--kit kit/");
    assert!(pdf.text(1).contains("A王国") && font_names(&pdf).contains("Bars-Regular"));
    assert!(run.stdout.contains("computer: Bars-Regular."), "{}", run.stdout);
}

#[test]
fn the_system_sets_a_title_and_a_booklet_too() {
    let sandbox = kit("Jost", "Oar");
    sandbox.write("kit/kit.toml", format!("title = '王国'\n{KIT}[booklet]\ntext = 'rules.md'"));
    sandbox.write("kit/rules.md", "# Rules\n\nThe 三 moves.");
    assert!(sandbox.run("build --kit kit/ --format pdf").expect(2).stderr.contains("no font has"));

    install(&sandbox, "bars.ttc");
    let run = sandbox.run("build --kit kit/ --format pdf").expect(0);
    assert!(run.stdout.contains("Bars-Bold, Bars-Regular"), "{}", run.stdout);
    assert!(all_text(&sandbox.pdf("booklet.pdf")).contains("The 三 moves."));
    assert!(all_text(&sandbox.pdf("guide.pdf")).contains("王国"));
}

#[test]
fn a_kits_font_beats_the_systems() {
    let sandbox = kit("Bars", "王");
    install(&sandbox, "bars.ttc");
    sandbox.write("kit/bars.ttc", sandbox.read("bars.ttc"));
    sandbox.write("kit/kit.toml", format!("fonts = ['bars.ttc']\n{KIT}"));
    assert!(!sandbox.run(BUILD).expect(0).stdout.contains("this computer"));
}

#[test]
fn a_family_is_not_lost_for_want_of_quotes() {
    let refusal = kit("Source Sans 3", "Oar").run(BUILD).expect(2).stderr;
    assert!(refusal.contains("no font `Source Sans 3`"), "{refusal}");
}
