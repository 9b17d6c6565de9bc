//! Tests `--forms`, by cutting each form as often as its slug says to print it.

use super::press_sheets::guillotined;
use crate::support::{Sandbox, assert_says, single_spaced};

#[test]
fn a_hundred_copies_come_from_two_forms_and_the_ticket_states_the_overs() {
    let sandbox = Sandbox::built("guide cards --format pdf --sheet sra3 --copies 100 --forms");
    let forms = sandbox.pdf("cards-sheets.pdf");
    assert_eq!(forms.page_count(), 2 * 2);
    let single = sandbox.pdf("cards.pdf");
    let faces: Vec<_> = (1..=108).map(|page| single.render(page, 101.6).thumbnail()).collect();
    let mut yields = [0; 54];
    for form in 0..2 {
        let slug = single_spaced(&forms.text(2 * form + 1));
        let run: usize = slug.split("print ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        for [front, back] in guillotined(&forms, form, [45.0, 45.0], true) {
            let page = faces.iter().position(|face| face == front.thumbnail().nearest(&faces)).unwrap();
            assert!(*back.thumbnail().nearest(&faces) == faces[page + 1]);
            yields[page / 2] += run;
        }
    }
    assert!(yields.iter().all(|cards| *cards >= 100), "{yields:?}");
    let overs = yields.iter().sum::<usize>() - 5400;
    let ticket = single_spaced(&sandbox.pdf("guide.pdf").text(1));
    assert_says(
        &ticket,
        &format!("form 1, 100 sheets; form 2, 13 sheets. That yields 100 sets. Overs: {overs} cards"),
    );
}

#[test]
fn check_counts_the_runs() {
    let sandbox = Sandbox::built("cards booklet --format pdf --sheet sra3 --copies 5000 --forms");
    sandbox.run("check output").expect(0);
    let manifest = sandbox.read_text("output/manifest.json");
    for (run, rule) in [(625, "[card-missing]"), (2500, "[booklet-order]")] {
        let shorter = manifest.replace(&format!("\"run\":{run}"), &format!("\"run\":{}", run - 1));
        sandbox.write("output/manifest.json", shorter);
        assert_says(&sandbox.run("check output").expect(1).stdout, rule);
    }
}

#[test]
fn forms_need_a_press_sheet_and_copies_that_are_alike() {
    for (flags, words) in
        [("--method shop", "--sheet sra3"), ("--sheet a3 --mark-copies", "alike"), ("", "--sheet")]
    {
        assert_says(&Sandbox::new().run(&format!("build --forms {flags}")).expect(2).stderr, words);
    }
}
