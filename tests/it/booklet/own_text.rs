//! Tests a booklet whose text a kit file replaces or adds to.

use super::{page_text, whole_text};
use crate::support::Sandbox;
use crate::support::pdf::Pdf;

const DECK: &str = "[[decks]]\ngroups = ['1R 2Y 3G', '1Y 2G 3R', '1G 2R 3Y']\n";

fn with_files(settings: &str, markdown: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", format!("title = '<b>*A* {{cards}} & B'\n{DECK}[booklet]\n{settings}\n"));
    sandbox.write("own.md", markdown);
    sandbox
}

fn built(sandbox: &Sandbox) -> Pdf {
    sandbox.run("build booklet --kit kit.toml --format pdf").expect(0);
    sandbox.pdf("booklet.pdf")
}

#[test]
fn a_chapter_joins_the_contents_and_comes_before_the_back_cover() {
    let pdf = built(&with_files("chapters = ['own.md']", "# Snap\n\nShout when two cards match."));
    let page = (1..=pdf.page_count()).find(|page| page_text(&pdf, *page).contains("Shout when")).unwrap();
    assert!(page_text(&pdf, 2).contains(&format!("Snap {page}")));
    assert!(page_text(&pdf, pdf.page_count()).contains("Quick reference"));
}

#[test]
fn own_text_replaces_the_rules_however_it_was_saved() {
    let markdown = "\u{FEFF}# Снап\r\n\r\n::if zeros \r\nThis is {title}.\r\n::END\r\n";
    let utf_16: Vec<u8> = markdown.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pdf = built(&with_files("text = 'own.md'", utf_16));
    let text = whole_text(&pdf);
    assert!(text.contains("Снап This is <b>*A* {cards} & B.") && !text.contains("Avalanche"), "{text}");
    assert_eq!(pdf.page_count(), 4);
}

#[test]
fn a_fault_names_its_file_and_line_and_nothing_is_written() {
    let sandbox = with_files("chapters = ['own.md']", "# Snap\n\n![The field](feild)");
    let run = sandbox.run("build --kit kit.toml").expect(2);
    assert!(
        run.stderr.contains("own.md:3:1") && run.stderr.contains("did you mean `field`"),
        "{}",
        run.stderr
    );
    assert!(!sandbox.path("output").exists());
}
