//! Opens `proof.html` in Chromium, and tests its switches, its layout on a phone, and how it follows `--watch`.

use std::collections::BTreeSet;

use super::watching::Watch;
use super::{HOSTILE_TITLE, kit, with_coarse_back};
use crate::support::Sandbox;
use crate::support::browser::Browser;

const DESKTOP: [u32; 2] = [1280, 800];
const PHONE: [u32; 2] = [320, 640];
const TRIM_LINE: [u8; 3] = [0xE6, 0x00, 0x7E];
const SAFE_LINE: [u8; 3] = [0x00, 0x91, 0xD5];
const SWITCHES: &str = "[bleed, trim, safe, large].map(it => it.checked).join()";

/// How many pixels of the screen have this colour.
fn count_pixels(browser: &mut Browser, color: [u8; 3]) -> usize {
    browser.screenshot().pixels().filter(|pixel| pixel.0 == color).count()
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_switches_the_lines_on_and_nothing_is_fetched() {
    let sandbox = with_coarse_back();
    sandbox.run("build --kit kit.toml --format html").expect(0);
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    browser.wait_for("document.querySelector('.face svg')");
    assert_eq!(browser.evaluate("document.querySelector('h1').textContent"), HOSTILE_TITLE);
    assert!(count_pixels(&mut browser, [0, 90, 160]) > 20_000, "the backs do not show their picture");
    for (switch, color) in [("trim", TRIM_LINE), ("safe", SAFE_LINE)] {
        let mut reaches = || {
            browser.press("Tab");
            browser.evaluate("document.activeElement.id") == switch
        };
        assert!((0..20).any(|_| reaches()), "{switch}");
        let before = count_pixels(&mut browser, color);
        browser.press(" ");
        assert!(before < 1000 && count_pixels(&mut browser, color) > 3000, "{switch}");
    }

    // A section is drawn only once it is scrolled into view.
    assert_eq!(browser.evaluate("document.querySelector('#section-4 svg') == null"), true);
    browser.evaluate("document.querySelector('#section-4').scrollIntoView()");
    browser.wait_for("document.querySelector('#section-4 svg use')");
    browser.requests.retain(|url| !url.starts_with("data:"));
    assert!(matches!(&browser.requests[..], [own] if own.ends_with("/proof.html")), "{:?}", browser.requests);
}

#[test]
#[ignore = "needs Chromium"]
fn each_piece_has_a_section_and_its_lines_and_its_cut_follow_its_shape() {
    let sandbox = Sandbox::copy_of("templates/examples/skerry-post");
    sandbox.run("build boats parcels --kit kit.toml --format html").expect(0);
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    let headings = "[...document.querySelectorAll('h2')].map(it => it.textContent).join()";
    assert_eq!(browser.evaluate(headings), "Boats,Parcels");
    browser.evaluate("trim.click(); safe.click(); large.click()");
    browser.wait_for("document.querySelector('.face .lines')");
    let place = browser.evaluate(
        "(({x, y, width}) => [x, y, width])(document.querySelector('.face').getBoundingClientRect())",
    );
    let [left, top, side]: [f64; 3] = serde_json::from_value(place).unwrap();
    // A boat is 22 mm across, and has 3 mm of bleed. This looks along the diagonal, where a circle is no square.
    let colors_at = |browser: &mut Browser, radius: f64| {
        let screen = browser.screenshot();
        let [x, y] = [left, top].map(|start| (start + side * (0.5 + radius / 28.0 / 2_f64.sqrt())) as u32);
        Vec::from_iter((0..49).map(|step| screen.get_pixel(x - 3 + step % 7, y - 3 + step / 7).0))
    };
    let has = |colors: Vec<[u8; 3]>, wanted: [u8; 3]| {
        colors.iter().any(|color| color.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 50))
    };
    let red_boat = [0xB5, 0x37, 0x2A];
    assert!(has(colors_at(&mut browser, 11.0), TRIM_LINE) && !has(colors_at(&mut browser, 12.7), TRIM_LINE));
    assert!(has(colors_at(&mut browser, 12.7), red_boat) && !has(colors_at(&mut browser, 16.0), red_boat));
    browser.evaluate("bleed.click()");
    assert!(!has(colors_at(&mut browser, 12.7), red_boat));
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_never_scrolls_sideways() {
    let sandbox = with_coarse_back();
    sandbox.write("kit.toml", kit(&"Ж".repeat(60), "[art]\nback = 'back.png'"));
    sandbox.run("build all --kit kit.toml --format html --lang ru --card-size poker").expect(0);
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), PHONE);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 320);
    let tops = "new Set([...document.querySelector('.faces').children].map(it => it.offsetTop)).size";
    assert_eq!(browser.evaluate(tops), 1, "a back is not beside its front");
    browser.evaluate("document.querySelector('#large').click()");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 320);
}

#[test]
#[ignore = "needs Chromium"]
fn in_russian_the_captions_and_the_warnings_are_russian() {
    let sandbox = with_coarse_back();
    sandbox.write("kit.toml", kit("Игра", "[art]\nback = 'back.png'"));
    let flags = "--format html --lang ru --copies 2 --mark-copies --back-order same";
    sandbox.run(&format!("build cards --kit kit.toml {flags}")).expect(0);
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    assert_eq!(browser.evaluate("document.querySelectorAll('#warnings li').length"), 2);
    let labels = "[...document.querySelectorAll('[aria-label]')].map(it => it.ariaLabel)";
    let text = browser.evaluate(&format!("[document.body.innerText, ...{labels}].join(' ')"));
    let words = text.as_str().unwrap().split([' ', '\n', ':', ',']);
    let latin: BTreeSet<&str> =
        words.filter(|word| word.contains(|c: char| c.is_ascii_alphabetic())).collect();
    assert_eq!(Vec::from_iter(latin), ["--back-order", "--method", "back.png", "dpi", "manual-duplex"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_switch_leaves_the_reader_at_the_same_card() {
    let sandbox = Sandbox::built("cards --format html");
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    browser.evaluate("window.card = document.querySelectorAll('.card')[30]");
    browser.evaluate("scrollBy(0, card.getBoundingClientRect().top - 60)");
    let first_in_row = "[...document.querySelectorAll('.card')].find(it => it.offsetTop == card.offsetTop)";
    browser.evaluate(&format!("card = {first_in_row}"));
    for switch in ["#trim", "#safe", "#bleed", "#large", "#large"] {
        browser.click(switch);
        browser.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        let top = browser.evaluate("card.getBoundingClientRect().top").as_f64().unwrap();
        assert!((top - 60.0).abs() < 2.0, "after {switch} the card is at {top}");
    }
    assert_eq!(browser.evaluate(SWITCHES), "false,true,true,false");
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_reaches_a_switch_without_scrolling() {
    let sandbox = Sandbox::built("cards --format html");
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    browser.evaluate("scrollTo(0, 2000)");
    browser.click("#bleed");
    browser.press("Tab");
    browser.press(" ");
    assert_eq!(browser.evaluate(SWITCHES), "false,true,false,false");
    assert_eq!(browser.evaluate("scrollY"), 2000);
}

#[test]
#[ignore = "needs Chromium"]
fn reloading_keeps_the_switches() {
    let sandbox = Sandbox::built("cards --format html");
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    for switch in ["#bleed", "#safe", "#large"] {
        browser.click(switch);
    }
    browser.reload();
    assert_eq!(browser.evaluate(SWITCHES), "false,false,true,true");

    // A link within the page starts a new entry in the browser's history.
    browser.click("nav a");
    browser.wait_for("location.hash");
    browser.reload();
    assert_eq!(browser.evaluate(SWITCHES), "false,false,true,true");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_large_enlarges_pages_and_boards() {
    let sandbox = Sandbox::built("rules field --format html");
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), PHONE);
    let widths = |browser: &mut Browser| -> Vec<f64> {
        let widths = browser.evaluate("[...document.querySelectorAll('.page')].map(it => it.offsetWidth)");
        serde_json::from_value(widths).unwrap()
    };
    let usual = widths(&mut browser);
    browser.evaluate("large.click()");
    let large = widths(&mut browser);
    assert!(
        usual.len() > 2 && usual.iter().zip(&large).all(|(usual, large)| *large > usual * 1.5),
        "{large:?}"
    );
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 320);
}

#[test]
#[ignore = "needs Chromium"]
fn a_watched_proof_follows_edits_and_errors_and_keeps_its_place() {
    let sandbox = Sandbox::new();
    let mut watch = Watch::start(&sandbox, "[[decks");
    let mut browser = Browser::open(&sandbox.path("output/proof.html"), DESKTOP);
    let loaded = |condition: &str| format!("document.readyState == 'complete' && {condition}");
    let titled = |title: &str| {
        loaded(&format!("document.querySelector('h1').textContent == '{title}' && !window.errors"))
    };
    browser.wait_for("errors.textContent.includes('kit.toml:1:')");
    watch.save(&kit("First", ""));
    browser.wait_for(&titled("First"));
    browser.evaluate("trim.click(); large.click(); scrollTo(0, 9000)");
    let state = "[scrollY, bleed.checked, trim.checked, safe.checked, large.checked, history.length].join()";
    let before = browser.evaluate(state);
    assert!(before.as_str().unwrap().starts_with("9000,true,true,false,true"), "{before}");

    watch.save(&kit("Second", ""));
    browser.wait_for(&titled("Second"));
    assert_eq!(browser.evaluate(state), before);
    watch.save(&kit("Second", "[art]\nback = 'missing.png'"));
    browser.wait_for(&loaded("errors.textContent.includes('missing.png')"));
    assert_eq!(browser.evaluate("errors.contains(document.elementFromPoint(600, 790))"), true);
    assert_eq!(browser.evaluate(state), before);
    watch.save(&kit("Third", ""));
    browser.wait_for(&titled("Third"));
    assert_eq!(browser.evaluate(state), before);

    // While nothing changes, the page keeps asking for news and does not reload.
    browser.evaluate("window.asked = 0; addEventListener('message', () => asked++)");
    browser.wait_for("asked >= 3");
    assert!(browser.requests.iter().all(|url| url.starts_with("file:") || url.starts_with("data:")));
}
