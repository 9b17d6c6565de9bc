//! Tests that a piece which cannot be made gets an error with its place and its cure.

use super::painted::game;
use crate::support::assert_says;

#[test]
fn an_outline_that_cannot_be_cut_is_refused_at_its_line() {
    for (object, cause, cure) in [
        ("<path id='cut' d='M2,2 30,2 30,30'/>", "is open", "join its two ends"),
        ("<path id='cut' d='M2,2 30,30 30,2 2,30Z'/>", "crosses itself at 16.0, 16.0 mm", "move its nodes"),
        ("<path id='cut' d='M2,2 30,2 30,30Z M9,4 20,4 20,9Z'/>", "has a hole", "Break Apart"),
        ("<text id='cut'>A</text>", "is not one path", "Object to Path"),
    ] {
        let sandbox = game();
        sandbox.write("4.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' width='36mm' height='32mm' viewBox='0 0 36 32'>\n{object}</svg>"));
        let said = sandbox.run("build --kit kit.toml").expect(2).stderr;
        for words in ["4.svg:2:1", cause, cure] {
            assert_says(&said, words);
        }
    }
}

#[test]
fn keys_that_describe_no_piece_are_refused_in_the_kit_file() {
    for (keys, cause) in [
        ("shape = 'cirlce'", "did you mean `circle`?"),
        ("shape = 'circle'\nsize = '7mm'", "8 to 500 mm"),
        ("shape = 'circle'\nsize = '20x30'", "give its diameter"),
        ("shape = 'hexagon'\nsize = '20x40'", "a regular hexagon cannot"),
        ("corner = '12mm'", "the largest that works"),
        ("shape = 'circle'\nstand = true", "a standee is folded"),
    ] {
        let sandbox = game();
        sandbox.write("kit.toml", format!("[[cards]]\ndata = '2.csv'\nfront = '2.svg'\n{keys}"));
        let said = sandbox.run("build --kit kit.toml").expect(2).stderr;
        assert!(said.contains("kit.toml:") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_shape_that_a_vendor_does_not_cut_is_refused_with_a_way_out() {
    let sandbox = game();
    let said = sandbox.run("build coins --kit kit.toml --vendor makeplayingcards").expect(2).stderr;
    for words in ["kit.toml:14:1", "does not cut circles", "--copies coins=0", "--vendor generic"] {
        assert_says(&said, words);
    }
}

#[test]
fn every_piece_that_a_vendor_does_not_cut_is_told_at_once() {
    let said = game().run("build --kit kit.toml --vendor makeplayingcards").expect(2).stderr;
    for words in ["circles, such as those of `coins`", "does not cut hexagons", "does not cut standees"] {
        assert_says(&said, words);
    }
}
