//! Tests that a template which Inkscape has edited and saved prints as Inkscape itself renders it.

use std::process::Command;

use super::*;

/// A template with each kind of text that Inkscape writes. `TINT` stands for the badge's colour.
const TEMPLATE: &str = r#"<defs>
<linearGradient id='sky' x2='0' y2='1'><stop offset='0' stop-color='#16406b'/><stop offset='1' stop-color='#6bb5d9' stop-opacity='0.4'/></linearGradient>
<rect id='room' x='6' y='30' width='48' height='19'/><rect id='narrow' x='4' y='49' width='28' height='20'/>
<filter id='soft'><feGaussianBlur stdDeviation='0.3'/></filter></defs>
<g inkscape:groupmode='layer' inkscape:label='Card' transform='translate(0 1)'>
<rect x='4' y='3' width='52' height='25' rx='3' fill='url(#sky)'/>
<circle id='badge' cx='12' cy='19' r='5' style='fill:TINT;opacity:0.8;filter:url(#soft)'><desc>fill = color</desc></circle>
<image id='art' x='42' y='14' width='10' height='10' xlink:href='art.png'/>
<text id='name' x='30' y='10' style='font:600 5px Jost;font-family:Jost;font-weight:600;font-size:5px;text-anchor:middle;fill:#fff'><tspan>{{ name }}</tspan></text>
<text id='rules' xml:space='preserve' style='font-family:Literata;font-size:3.2px;line-height:1.3;white-space:pre;shape-inside:url(#room)'>{{ rules }} <tspan style='font-weight:700'>{{ "Cost" | upper }}</tspan></text>
<text id='quote' xml:space='preserve' style='font-family:Literata;font-style:italic;font-size:2.6px;line-height:1.2;white-space:pre;text-align:center;shape-padding:1;shape-inside:url(#narrow)'>{{ rules }}</text>
<text id='column' xml:space='preserve' x='55' y='54' style='font-family:Jost;font-size:2.8px;line-height:1.25;white-space:pre;text-align:end;text-anchor:end;inline-size:21'>{{ rules }}</text>
<flowRoot id='old' style='font-family:Jost;font-size:3px;line-height:125%'><flowRegion><rect x='6' y='67' width='24' height='9'/></flowRegion><flowPara>{{ name }}</flowPara><flowPara>Two</flowPara></flowRoot>
</g>"#;
const ROWS: [[&str; 3]; 2] = [
    [
        "Old Ferry",
        "#d94f1e",
        "Move the first ship up to 2 spaces along the coast. Each rival pays you 4 coins.",
    ],
    ["Маяк", "#2e7d32", "Возьмите две карты, а потом сбросьте одну из них."],
];

/// Runs Inkscape with a fresh profile, and with only trikit's built-in fonts.
fn inkscape(sandbox: &Sandbox, args: &[&str]) {
    let fonts = concat!(env!("CARGO_MANIFEST_DIR"), "/templates/fonts");
    let cache = sandbox.path("cache");
    sandbox.write(
        "fonts.conf",
        format!("<fontconfig><dir>{fonts}</dir><cachedir>{}</cachedir></fontconfig>", cache.display()),
    );
    let mut command = Command::new("inkscape");
    command
        .env("FONTCONFIG_FILE", sandbox.path("fonts.conf"))
        .env("INKSCAPE_PROFILE_DIR", sandbox.path("profile"));
    Run::of(command.current_dir(sandbox.path("")).args(args)).expect(0);
}

/// The largest share of plainly different pixels in any square of 4 mm, once both are blurred by 0.2 mm.
fn worst_difference(ours: &Picture, theirs: &Picture) -> f64 {
    let [ours, theirs] =
        [ours, theirs].map(|picture| Picture { pixels: picture.pixels.fast_blur(2.0), dpi: DPI });
    let squares =
        (0..15).flat_map(|x| (0..20).map(move |y| [f64::from(x) * 4.0, f64::from(y) * 4.0, 4.0, 4.0]));
    squares.map(|square| ours.crop(square).difference(&theirs.crop(square))).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs Inkscape"]
fn a_template_that_inkscape_has_edited_prints_as_inkscape_shows_it_filled() {
    let moves = "select-by-id:badge,name;transform-translate:8,4;select-clear;select-by-id:rules,art;transform-translate:-4,3";
    let table = ROWS.map(|[name, color, rules]| format!("{name},{color},\"{rules}\"\n")).concat();
    let sandbox = deck(&TEMPLATE.replace("TINT", "#888888"), &format!("name,color,rules\n{table}"));
    sandbox.write("art.png", plain_png([200, 200], RED));
    let unmoved = fronts(&sandbox);
    assert!(unmoved[0].text().contains("coins. COST"), "{}", unmoved[0].text());
    std::fs::rename(sandbox.path("front.svg"), sandbox.path("drawn.svg")).unwrap();

    let shown = ROWS.map(|[name, color, rules]| {
        let filled = TEMPLATE.replace("TINT", color).replace("{{ name }}", name).replace("{{ rules }}", rules);
        sandbox.write("filled.svg", svg(&filled.replace(r#"{{ "Cost" | upper }}"#, "COST")));
        let export = "export-dpi:254;export-background:white;export-background-opacity:1;export-filename:shown.png;export-do";
        inkscape(&sandbox, &["filled.svg", &format!("--actions={moves};{export}")]);
        Picture::open(sandbox.path("shown.png"), DPI)
    });
    for kind in ["", "export-plain-svg;"] {
        inkscape(
            &sandbox,
            &["drawn.svg", &format!("--actions={moves};{kind}export-filename:front.svg;export-do")],
        );
        let saved = sandbox.read_text("front.svg");
        assert_eq!(saved.contains("inkscape:label"), kind.is_empty());
        for ((card, shown), unmoved) in fronts(&sandbox).iter().zip(&shown).zip(&unmoved) {
            let difference = worst_difference(&card.picture, shown);
            assert!(difference < 0.01, "{kind} {difference}");
            assert!(worst_difference(&unmoved.picture, shown) > 0.1, "the objects were moved");
        }
    }
}

#[test]
#[ignore = "needs Inkscape"]
fn text_flows_in_shapes_as_inkscape_flows_it() {
    let shapes = [
        ("<circle id='room' cx='30' cy='40' r='22'/>", "text-align:center"),
        ("<ellipse id='room' cx='30' cy='40' rx='18' ry='30'/>", "shape-padding:2"),
        ("<path id='room' d='M54,40 42,60.8 18,60.8 6,40 18,19.2 42,19.2Z'/>", "text-align:justify"),
        ("<path id='room' d='M30,8 55,70 5,70Z'/>", "text-align:center"),
        ("<rect id='room' x='8' y='10' width='44' height='60' rx='15'/>", "text-align:end"),
    ];
    for (shape, style) in shapes {
        let words = [ROWS[0][2]; 2].join(" ");
        let body = format!(
            "<defs>{shape}</defs><text style='font-family:Literata;font-size:3.2px;line-height:1.3;white-space:pre;\
             shape-inside:url(#room);{style}'>{words}</text>"
        );
        let sandbox = deck(&body, "name\nA\n");
        let export = "--actions=export-dpi:254;export-background:white;export-background-opacity:1;export-filename:shown.png;export-do";
        inkscape(&sandbox, &["front.svg", export]);
        let difference =
            worst_difference(&fronts(&sandbox)[0].picture, &Picture::open(sandbox.path("shown.png"), DPI));
        assert!(difference < 0.02, "{shape}: {difference}");
    }
}
