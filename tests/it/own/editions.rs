//! Tests the editions of a game: `[vars]`, `--set`, and translations with `--lang`.

use crate::support::{Sandbox, assert_says};

const BUILD: &str = "build --kit kit.toml --format pdf";
const TABLE: &str = "name,name_de,rules,Rules (DE),cost\nWolf,Isegrim,Bite,Beißen,2\nFox,Fuchs,,,3\n";

fn game(table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let kit = "title = 'Harbour'\n[vars]\nedition = 'First'\nedition_de = 'Erste'\ntitle_de = 'Hafen'\nbonus = 10\nversion = 1.10\n\
        [[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\n[[board]]\npicture = 'board.svg'\n[booklet]\ntext = 'rules.md'";
    let svg = |side: u32, words: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{side}mm' height='{side}mm' viewBox='0 0 90 90'>
            <text x='9' y='20' font-size='3'>{words}</text></svg>"
        )
    };
    sandbox.write("kit.toml", kit);
    sandbox
        .write("front.svg", svg(60, "{{ name }}/{{ rules }}/{{ cost + bonus }}/{{ edition }}/{{ version }}"));
    sandbox.write("board.svg", svg(150, "{{ title }}/{{ edition }}"));
    sandbox.write("cards.csv", table);
    sandbox.write("rules.md", "# Rules\n\nThe {edition} printing of {title}.\n");
    sandbox.write(
        "rules.de.md",
        format!(
            "# Regeln\n\n{{edition}} Auflage. {}\n",
            "Die Hafenmeisterin beaufsichtigt sämtliche Handelsschiffe. ".repeat(30)
        ),
    );
    sandbox
}

#[track_caller]
fn assert_prints(sandbox: &Sandbox, expected: [&str; 3]) {
    for (file, words) in ["cards.pdf", "field.pdf", "booklet.pdf"].into_iter().zip(expected) {
        assert_says(&sandbox.pdf(file).words(), words);
    }
}

#[test]
fn variables_reach_cards_boards_and_the_booklet_and_set_beats_them() {
    let sandbox = game(TABLE);
    assert_eq!(sandbox.run(BUILD).expect(0).stderr, "");
    assert_prints(&sandbox, ["Wolf/Bite/12/First/1.10", "Harbour/First", "The First printing of Harbour."]);
    sandbox
        .run(&format!("{BUILD} --set edition=x --set Edition=<b>=2 --set bonus=-1 --set title=Quay"))
        .expect(0);
    assert_prints(&sandbox, ["Wolf/Bite/1/<b>=2/1.10", "Quay/<b>=2", "The <b>=2 printing of Quay."]);
}

#[test]
fn saved_and_typed_variables_add_up_and_a_reprint_keeps_them() {
    let sandbox = game(TABLE);
    sandbox.write("trikit.toml", "set = ['edition=Saved, too', 'bonus=1']\nlang = 'de'");
    sandbox.run(&format!("{BUILD} --set bonus=5")).expect(0);
    std::fs::remove_file(sandbox.path("trikit.toml")).unwrap();
    assert_eq!(sandbox.run("reprint --cards Isegrim").expect(0).stderr, "");
    assert_says(&sandbox.pdf("reprint.pdf").words(), "Isegrim/Beißen/7/Saved, too");
}

#[test]
fn a_language_takes_its_own_columns_variables_and_booklet_and_leaves_the_guide_english() {
    let sandbox = game(TABLE);
    // A folder of that name which holds no translation is not taken for one.
    sandbox.write("de/notes.txt", "");
    for language in ["de", "DE-at"] {
        assert_eq!(sandbox.run(&format!("{BUILD} --lang {language}")).expect(0).stderr, "");
        assert_prints(&sandbox, ["Isegrim/Beißen/12/Erste", "Hafen/Erste", "Erste Auflage."]);
        assert_says(&sandbox.pdf("booklet.pdf").words(), "- ");
        assert_says(&sandbox.pdf("guide.pdf").words(), "You need");
        sandbox.run("check output").expect(0);
    }
    let summary = sandbox.run(&format!("{BUILD} --lang ed")).expect(0).stdout;
    assert!(summary.contains("no column ends in _ed") && summary.contains("no rules.ed.md"), "{summary}");
}

#[test]
fn a_table_may_have_translations_alone_and_english_is_one_only_if_asked_for() {
    let sandbox = game("name_en,name_de,rules_en,rules_de,cost\nWolf,Isegrim,Bite,Beißen,2\n");
    sandbox.run(&format!("{BUILD} --lang en")).expect(0);
    assert_says(&sandbox.pdf("cards.pdf").words(), "Wolf/Bite/12");
    sandbox.write("cards.csv", "name,name_en,rules,cost\nLoup,Wolf,Mordre,2\n");
    sandbox.run(BUILD).expect(0);
    assert_says(&sandbox.pdf("cards.pdf").words(), "Loup/Mordre");
}

#[test]
fn a_missing_translation_is_an_error_at_its_cell_unless_the_card_is_left_out() {
    let table = "name,name_de,rules,rules_de,cost,count\nWolf,Isegrim,Bite,,2,1\nFox,,Run,,3,0\n";
    let said = game(table).run(&format!("{BUILD} --lang de")).expect(2).stderr;
    for words in ["cards.csv:2:", "cell D2 has no translation of `Bite`", "under `rules_de`"] {
        assert_says(&said, words);
    }
    assert!(!said.contains("Fox"), "{said}");
}

#[test]
fn a_variable_that_cannot_work_is_refused() {
    let sandbox = game(TABLE);
    for (flags, words) in [
        ("--set editon=Second", "did you mean `edition`?"),
        ("--set edition", "no `=`"),
        ("--set cost=1", "a column of this table"),
        ("--set 2nd=x", "cannot be the name"),
        ("--set edition=\u{1B}[31m", "cannot be printed"),
        ("--lang Deutsch", "unknown language"),
    ] {
        assert_says(&sandbox.run(&format!("{BUILD} {flags}")).expect(2).stderr, words);
    }
    assert_says(&sandbox.run("build --lang de").expect(2).stderr, "unknown language `de`");
    sandbox.write("kit.toml", sandbox.read_text("kit.toml").replace("bonus = 10", "bonus = [1]"));
    assert_says(&sandbox.run(BUILD).expect(2).stderr, "kit.toml:6:1");
}
