//! Tests that a slip in a template, a table or a kit file is reported at its line, and that runaway templates are
//! stopped.

use super::*;

/// Asserts that the build fails with each of `phrases` and a hint, and writes nothing.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, phrases: &[&str]) {
    let message = sandbox.run(BUILD).expect(2).stderr;
    for phrase in phrases.iter().chain(&["hint:"]) {
        assert!(message.contains(phrase), "{phrase}: {message}");
    }
    assert!(!sandbox.path("output").exists());
}

#[test]
fn the_faults_of_all_rows_come_at_once_with_their_places() {
    let sandbox = deck(
        "<rect width='9' height='9'><desc>fill = color</desc></rect>
         <image width='9' height='9' href='{{ art }}'/>
         <text font-size='4'><desc>box = room</desc>{{ rules | markdown }}</text><rect id='room' width='20' height='9'/>",
        &format!("name,color,art,rules,count\nFine,red,,,1\nTint,reed,,,1\nArt,red,no.png,,1\nLong,red,,{},1\nMany,red,,,two\nIcon,red,,:gem:,1\nSly,red;display:none,,,1\n", "word ".repeat(60)),
    );
    assert_refused(
        &sandbox,
        &[
            "front.svg:2:",
            "`reed` is not a colour, on `Tint` (row 3 of cards.csv)",
            "front.svg:3:",
            "no.png`: there is no such file, on `Art` (row 4 of cards.csv)",
            "front.svg:4:",
            "does not fit, even at 70% of its size, on `Long` (row 5",
            "cards.csv:6:",
            "`two` is not a count, on `Many`",
            "no icon `gem`",
            "on `Sly`",
        ],
    );
    assert_eq!(sandbox.run(&format!("{BUILD} --json")).json()["errors"].as_array().unwrap().len(), 6);
}

#[test]
fn a_slip_in_a_template_is_told_at_its_line() {
    for (body, phrases) in [
        (
            "<text>{{ nmae }}</text>",
            &["front.svg:3:7", "unknown column `nmae`", "did you mean `name`?", "row 2"][..],
        ),
        (
            "<text font-size='4' style='shape-inside:url(#a)'>x</text><path id='a' d='M0,0 h20 v30 h10 v-30 h20 v60 h-50 z'/>",
            &["front.svg:3:", "parts a line in two"],
        ),
        ("<text>{{ name </text>", &["front.svg:3:", "never closed"]),
        ("<text>{% if name %}</text>", &["front.svg:3:", "cannot be read"]),
        ("<text>{{ name | safe }}</text>", &["front.svg:3:", "safe"]),
        ("<rect><desc>fill = #ff0000</desc></rect>", &["front.svg:3:13", "needs quotes"]),
        ("<rect><desc>width = name * 2.5</desc></rect>", &["front.svg:3:", "`A` is not a number", "on `A`"]),
        (
            "<text><desc>box = rooom</desc>x</text><rect id='room' width='9' height='9'/>",
            &["did you mean `room`?"],
        ),
        (
            "<image width='9' height='9' href='https://example.invalid/a.png'/>",
            &["front.svg:3:", "nothing is fetched"],
        ),
        ("<text>a & b</text>", &["front.svg:3:", "not well-formed"]),
    ] {
        assert_refused(&deck(&format!("<g/>\n{body}"), "name\nA\n"), phrases);
    }
}

#[test]
fn a_slip_in_a_kit_file_is_told_at_its_line() {
    for (kit, phrases) in [
        ("[[cards]]\ndata = 'cards.csv'", &["kit.toml:1:", "no `front`"][..]),
        ("[[cards]]\nfront = 'frnot.svg'", &["kit.toml:2:", "no such file"]),
        ("[[cards]]\nfornt = 'front.svg'", &["kit.toml:2:", "did you mean `front`?"]),
        ("[[cards]]\ndata = 'cards.csv'\nfront = '{{ nam }}.svg'", &["kit.toml:3:", "did you mean `name`?"]),
        ("[[cards]]\npictures = 'nowhere'", &["kit.toml:2:", "no such folder"]),
        ("[[cards]]\nfront = 'front.svg'\ncount = 0", &["no card to print"]),
        ("[[cards]]\nfront = 'front.svg'\n[board]\nsize = '300x300'", &["kit.toml:3:", "no `picture`"]),
    ] {
        let sandbox = deck("", "name\nA\n");
        sandbox.write("kit.toml", kit);
        assert_refused(&sandbox, phrases);
    }
}

#[test]
fn what_loops_or_expands_without_bound_is_refused() {
    let clones = |level: usize| {
        format!("<g id='c{level}'>{}</g>", format!("<use href='#c{}'/>", level - 1).repeat(10))
    };
    for (body, phrase) in [
        (
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}".to_owned(),
            "too far",
        ),
        ("{% for a in range(999999999) %}<g/>{% endfor %}".into(), "too far"),
        ("<text>{{ (name ~ '') * 90000000 }}</text>".into(), "too far"),
        (format!("{{% set a = name %}}{}", "{% set a = a ~ a %}".repeat(60)), "expands"),
        (format!("<text>{{{{ name{} }}}}</text>", " | replace('A', 'AAAAAAAA')".repeat(20)), "expands"),
        ("<g><desc>repeat = 100000</desc></g>".into(), "0 to 1000"),
        ("<g>".repeat(50_000) + &"</g>".repeat(50_000), "groups deep"),
        (
            format!(
                "<defs><rect id='c0' width='1' height='1'/>{}</defs><use href='#c12'/>",
                String::from_iter((1..13).map(clones))
            ),
            "expands",
        ),
        ("<image width='9' height='9' href='front.svg'/>".into(), "within one another"),
    ] {
        assert_refused(&deck(&body, "name,count\nA,500\n"), &["front.svg", phrase]);
    }
    let sandbox = deck("", "name\nA\n");
    sandbox.write(
        "front.svg",
        format!("<!DOCTYPE svg [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]>{}", svg("<text>&b;</text>")),
    );
    assert_refused(&sandbox, &["entities"]);
    assert_refused(&deck("", "name,count\nA,10001\n"), &["limit of 10000 cards"]);
}

#[test]
fn what_will_disappoint_is_a_warning() {
    for (body, phrase) in [
        ("<text x='1' y='20' font-size='5'>{{ name }}</text>", "of the cut"),
        ("<image width='50' height='50' href='{{ name }}.png'/>", "will look soft"),
        ("<path d='M9 9h9v9z'/>", "exported as outlines"),
        ("<rect width='9' height='9'><desc>filling = name; if = name</desc></rect>", "did you mean `fill`?"),
    ] {
        let sandbox = deck(body, "name\nA\n");
        sandbox.write("A.png", plain_png([50, 50], RED));
        let warning = sandbox.run(BUILD).expect(0).stderr;
        assert!(warning.contains(phrase), "{phrase}: {warning}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_misspelt_or_doubled_binding_is_refused() {
    for (description, phrase) in [
        ("fil = name", "did you mean `fill`?"),
        ("widht = 2 * 3", "did you mean `width`?"),
        ("if = name; if = 0", "binds `if` twice"),
    ] {
        let body = format!("<rect width='9' height='9'><desc>{description}</desc></rect>");
        let errors = deck(&body, "name\nA\n").run(BUILD).expect(2).stderr;
        assert!(errors.contains(phrase), "{phrase}: {errors}");
    }
}
