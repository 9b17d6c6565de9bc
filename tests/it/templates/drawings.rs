//! Tests that a drawing prints as its editor shows it, or is refused by name.

use super::*;

const SQUARE: &str = "x='10' y='10' width='40' height='40'";
const MESH: &str = "<meshgradient id='mesh'><meshrow><meshpatch/></meshrow></meshgradient>";

/// A kit of one card, whose template holds `body`.
fn card(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "[[cards]]\nfront = 'front.svg'\n");
    sandbox.write("front.svg", svg(body));
    sandbox
}

/// Prints each body as a card, both as a template and as a finished drawing, and looks at its middle.
#[track_caller]
fn assert_colors(cases: &[(String, [u8; 3])]) {
    let sandbox = Sandbox::new();
    let mut kit = String::new();
    for (number, (body, _)) in cases.iter().enumerate() {
        sandbox.write(&format!("{number}.svg"), svg(body));
        sandbox.write(
            &format!("in{number}.svg"),
            svg(&format!("<image href='{number}.svg' width='60' height='80'/>")),
        );
        kit += &format!("[[cards]]\nfront = '{number}.svg'\n[[cards]]\nfront = 'in{number}.svg'\n");
    }
    sandbox.write("kit.toml", kit);
    let fronts = fronts(&sandbox);
    assert_eq!(fronts.len(), 2 * cases.len());
    for (pair, (body, color)) in fronts.chunks(2).zip(cases) {
        for front in pair {
            assert_eq!(front.picture.color_at(30.0, 30.0), *color, "{body}");
        }
    }
}

fn square(attributes: &str) -> String {
    format!("<rect {SQUARE} {attributes}/>")
}

#[test]
fn colours_follow_css() {
    let sheet = |rules: &str, attributes| format!("<style>{rules}</style>{}", square(attributes));
    assert_colors(&[
        (
            square("fill='#FFE9B0' style='fill:#FFE9B0;fill:color(display-p3 1 0.9137 0.6902)'"),
            [0xFF, 0xE9, 0xB0],
        ),
        (sheet(":root{--sea:#1F6F8B}", "style='fill:var(--sea)'"), [0x1F, 0x6F, 0x8B]),
        // CSS Color 4 gives these as sRGB's red and blue.
        (square("fill='color(display-p3 0.9175 0.2003 0.1386)'"), RED),
        (square("style='fill:red;fill:oklab(0.45201 -0.03246 -0.31153)'"), BLUE),
        (square("style='fill:#0000ff icc-color(FOGRA39, 1, 0.8, 0, 0)'"), BLUE),
        (square("fill='red' style='fill:color-mix(in srgb, red, blue)'"), RED),
        (square("style='--x:1;fill:var(--none, rgb(0 0 255))'"), BLUE),
        (sheet(".a{fill:red!important} /* ; */ #b{fill:blue}", "class='a' id='b' style='fill:blue'"), RED),
        (sheet("#b{fill:blue} rect.a{fill:red}", "class='a' id='b'"), BLUE),
        (
            format!(
                "<defs>{}</defs><use href='#a' style='--c:blue'/>",
                square("id='a' fill='var(--c, red)'")
            ),
            BLUE,
        ),
    ]);
}

#[test]
fn references_are_followed_as_an_editor_follows_them() {
    let blend = "<filter id='f'><feBlend mode='multiply' in2='BackgroundImage'/></filter>";
    let blended = square("fill='#ff0'") + blend + &square("fill='#f0f' filter='url(#f)'");
    let embedded = svg(&square("fill='red'")).replace('<', "%3C");
    let symbol = "<clipPath id='c'><rect width='9' height='9'/></clipPath>
        <symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1' fill='blue'/></symbol>
        <use href='#s' x='25' y='25' width='10%' height='10%' clip-path='url(#c)'/>";
    let clip = format!(
        "<clipPath id='c'><g transform='translate(20)'><g>{}</g></g></clipPath>",
        square("transform='translate(-20)'")
    );
    assert_colors(&[
        (square("fill='#1F6F8B' style='filter:url(#gone)'"), [0x1F, 0x6F, 0x8B]),
        (square("fill='red' clip-path='url(#gone)' mask='url(#gone)'"), RED),
        (square("fill='url(#gone) blue'") + "<use href='#gone'/>", BLUE),
        (symbol.into(), BLUE),
        (format!("<image width='60' height='80' href=\"data:,{embedded}\"/>"), RED),
        (clip + &square("fill='red' clip-path='url(#c)'"), RED),
        (format!("<g enable-background='new'>{blended}</g>"), RED),
        (blended, [255, 0, 255]),
    ]);
}

#[test]
fn what_does_not_show_is_not_refused() {
    let inkscape = "style='font-variation-settings:normal;text-indent:0;solid-color:#000;vector-effect:none;\
        -inkscape-stroke:none;enable-background:accumulate;text-shadow:1px 1px;stroke-linejoin:arcs' \
        inkscape:connector-curvature='0' data-name='a' stroke-dasharray='null'";
    let unseen = [
        square(inkscape),
        format!("{MESH}<g style='display:none'>{}<foreignObject/></g>", square("fill='url(#mesh)'")),
        format!("{MESH}<rect x='200' width='9' height='9' fill='url(#mesh)'/>"),
        format!("{MESH}<g fill='url(#mesh)'>{}</g>", square("fill='blue'")),
        "<flowRoot><flowRegion><rect width='9' height='9'/></flowRegion><flowPara/></flowRoot>".into(),
        "<switch><foreignObject requiredExtensions='ai'/><g/></switch><inkscape:grid/><script>a()</script>"
            .into(),
    ];
    assert_colors(&unseen.map(|body| (body + &square("fill='red'"), RED)));
}

#[test]
fn a_clone_takes_its_original_from_another_file() {
    let sandbox = deck(
        "<linearGradient id='ink'><stop stop-color='lime'/></linearGradient>
         <use href='art/icons.svg#coin'/><use y='40'><desc>href = 'art/icons.svg#' ~ kind</desc></use>",
        "kind\ngem\nphoto\n",
    );
    sandbox.write("art/blue.png", plain_png([300, 300], BLUE));
    sandbox.write(
        "art/icons.svg",
        svg("<style>.gold{fill:#D9A521}</style><circle id='coin' class='gold' cx='30' cy='20' r='15'/>
             <linearGradient id='ink'><stop stop-color='red'/></linearGradient>
             <rect id='gem' x='20' y='10' width='20' height='20' fill='url(#ink)'/>
             <image id='photo' href='blue.png' x='20' y='10' width='20' height='20'/>"),
    );
    let colors = |front: &Front| [20.0, 60.0].map(|y| front.picture.color_at(30.0, y));
    let gold = [0xD9, 0xA5, 0x21];
    assert_eq!(Vec::from_iter(fronts(&sandbox).iter().map(colors)), [[gold, RED], [gold, BLUE]]);

    sandbox.write("cards.csv", "kind\ngme\n");
    let message = sandbox.run(BUILD).expect(2).stderr;
    assert!(message.contains("`art/icons.svg#gme`, which is not there"), "{message}");
}

#[test]
fn a_hairline_and_a_stroke_that_does_not_scale_keep_their_widths() {
    let line = "d='M8 44H55' stroke='#000'";
    let hairline = "style='stroke-width:1px;vector-effect:non-scaling-stroke;-inkscape-stroke:hairline'";
    for (body, args, millimetres) in [
        (format!("<path {line} {hairline}/>"), "", 25.4 / 72.0 / 4.0),
        (format!("<path {line} {hairline}/>"), "--card-size 30x40", 25.4 / 72.0 / 4.0),
        (
            format!(
                "<g transform='scale(.5)'><path {line} stroke-width='2mm' vector-effect='non-scaling-stroke'/></g>"
            ),
            "",
            2.0,
        ),
    ] {
        let sandbox = card(&body);
        let (run, _) = build(&sandbox, args);
        let area = numbers::<4>(&sandbox.manifest_entry("cards.pdf")["pages"][0]["items"][0]["box_mm"]);
        let [.., height] = sandbox.pdf("cards.pdf").render(1, 1270.0).crop(area).ink_bounds().unwrap();
        assert!((height - millimetres).abs() < 0.04, "{body}: {height}\n{}", run.stderr);
    }
}

#[test]
fn whatever_else_shows_is_refused_by_name_and_all_at_once() {
    let blur = "<filter id='blur' x='.2' width='.5'><feGaussianBlur stdDeviation='2'/></filter>";
    let cases = [
        (
            format!("{MESH}{}", square("id='sky' style='fill:url(#mesh)'")),
            "`sky` is painted with a mesh gradient",
        ),
        (format!("<hatch id='h'/>{}", square("id='sea' fill='url(#h)'")), "`sea` is painted with a hatch"),
        ("<foreignObject id='html'/>".into(), "`html` is embedded HTML"),
        ("<star id='new'/>".into(), "`new` is a <star>"),
        (square("id='a' sparkle='3'"), "`a` has `sparkle='3'`"),
        (square("id='b' style='backdrop-filter:blur(2px)'"), "`b` has `backdrop-filter:blur(2px)`"),
        (square("id='c' style='fill:var(--sea)'"), "`c` has `fill:var(--sea)`"),
        (square("id='d' style='stroke:red;stroke-linejoin:arcs'"), "`d` has `stroke-linejoin:arcs`"),
        ("<style>rect:nth-child(2){fill:red}</style>".into(), "`rect:nth-child(2)` in a style sheet"),
        ("<text id='e'><textPath href='#gone'>a</textPath></text>".into(), "`e` refers to `#gone`"),
        (blur.to_owned() + &square("id='g' filter='url(#blur)'"), "`g` has a blur whose region is too small"),
        ("<g id='f'><use href='#f'/></g>".into(), "leads back to itself"),
        ("<inkscape:namedview><inkscape:page/><inkscape:page/></inkscape:namedview>".into(), "a second page"),
    ];
    let body = cases.each_ref().map(|(body, _)| body.as_str()).join("\n").replace("='3'", "=\"3\"");
    let sandbox = card(&body);
    sandbox.write("holder.svg", svg("<image href='front.svg' width='60' height='80'/>"));
    for front in ["front.svg", "holder.svg"] {
        sandbox.write("kit.toml", format!("[[cards]]\nfront = '{front}'\n"));
        let message = sandbox.run(BUILD).expect(2).stderr.replace('"', "'");
        for (line, (_, words)) in (2..).zip(&cases) {
            let is_told = |told: &str| told.contains(&format!("front.svg:{line}:")) && told.contains(words);
            assert!(message.lines().any(is_told), "{words}: {message}");
        }
    }
    sandbox.run(&format!("{BUILD} --draft")).expect(0);
    sandbox.run("check output").expect(1);
}

#[test]
fn a_paint_that_a_cell_names_must_be_there() {
    let body =
        format!("<linearGradient id='sea'><stop/></linearGradient>{}", square("fill='url(#{{ kind }})'"));
    let message = deck(&body, "name,kind\nCod,sea\nEel,river\n").run(BUILD).expect(2).stderr;
    assert!(
        message.contains("`#river`, which is not there, on `Eel`") && !message.contains("Cod"),
        "{message}"
    );
}

#[test]
fn a_filter_that_would_never_finish_is_refused() {
    let body = format!("<filter id='f'><feMorphology radius='999'/></filter>{}", square("filter='url(#f)'"));
    let message = card(&body).run(BUILD).expect(2).stderr;
    assert!(message.contains("front.svg: a filter in this drawing would take too long"), "{message}");
}

#[test]
fn a_lit_surface_is_as_steep_at_any_size() {
    // The surface rises by 1 unit in each, away from a light at 45 degrees, and so faces the light.
    let body = "<linearGradient id='slope'><stop stop-opacity='0'/><stop offset='1'/></linearGradient>
        <filter id='f' color-interpolation-filters='sRGB'><feDiffuseLighting surfaceScale='10' diffuseConstant='.5'>
        <feDistantLight azimuth='180' elevation='45'/></feDiffuseLighting></filter>
        <rect x='25' y='25' width='10' height='10' fill='url(#slope)' filter='url(#f)'/>";
    for (args, middle) in [("", 30.0), ("--card-size 30x40", 15.0)] {
        let [grey, ..] = build(&card(body), args).1[0].picture.color_at(middle, middle);
        assert!(grey.abs_diff(128) < 8, "{grey}");
    }
}

#[test]
fn a_finished_card_wraps_its_text_anew_and_a_picture_within_a_card_may_have_none() {
    let sandbox = card("<image href='done/a.svg' width='60' height='80'/>");
    let stale = "<text id='rules' x='5' y='20' style='font-size:5px;inline-size:30'>\
        <tspan x='5' y='20'>One line that has grown: Q</tspan></text>";
    sandbox.write("done/a.svg", svg(stale));
    let message = sandbox.run(BUILD).expect(2).stderr;
    assert!(message.contains("a.svg:2:1: the object `rules` is wrapped text"), "{message}");

    sandbox.write("kit.toml", "[[cards]]\npictures = 'done'\n");
    let front = &fronts(&sandbox)[0];
    assert!(front.letter("Q").at.y > front.letter("O").at.y + 5.0);
}
