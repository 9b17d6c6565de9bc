//! The closing summary: which file to print on what.

use super::config::{Config, Settled};
use super::rows::table;
use crate::cli::console::{Style, counted};
use crate::diagnostic::visible;
use crate::geometry::{Insets, Mm};
use crate::press::build::Summary;
use crate::press::export::ProofPage;
use crate::press::files::Mode;
use crate::press::impose::{Printout, Stock};
use crate::press::job::paper::paper_in_words;
use crate::press::plan::printer::Correction;
use crate::press::plan::{Backs, Home, Layout, Options, Plan, Shop, Sides, choice_name, typed_card};

const BOLD: Style = Style::Bold;

pub fn summary(summary: &Summary, Settled { args, config, .. }: &Settled) -> String {
    let plan = &summary.plan;
    let home = summary.plan.target.home();
    let verb = if args.mode() == Mode::DryRun { "Would write" } else { "Wrote" };
    let mut lines = vec![format!("{BOLD}{verb} {}: {}{BOLD:#}", args.out.display(), headline(summary))];
    lines.extend(config.as_ref().map(|config| saved_flags(config, plan)));
    lines.push(String::new());

    let wholes = home.map(Home::whole_files).unwrap_or_default();
    let mut wholes = wholes.into_iter().filter(|(name, _)| summary.has_written(&format!("{name}.pdf")));
    let in_one_job = |(name, sides): (String, Sides)| {
        let sides = match (sides, home) {
            (Sides::Two, Some(home)) => format!("two-sided, flipped on the {} edge", choice_name(&home.flip)),
            _ => "one-sided".to_owned(),
        };
        format!("{BOLD}{name}.pdf{BOLD:#} {sides}")
    };
    match (wholes.next(), wholes.next()) {
        (Some(first), Some(other)) => {
            lines.push(format!(
                "Print {}: {}. Or print it piece by piece:",
                in_one_job(first),
                stocks(summary)
            ));
            lines.extend(table(summary).into_iter().chain([String::new()]));
            lines
                .extend((other.1 == Sides::Two).then(|| {
                    format!("If your printer prints both sides, {}.pdf takes less paper.", other.0)
                }));
        }
        (only, _) => {
            lines.extend(table(summary).into_iter().chain([String::new()]));
            lines.extend(only.map(|only| format!("Or print {}: {}.", in_one_job(only), stocks(summary))));
        }
    }
    match home {
        _ if summary.files.iter().all(|file| file.path == ProofPage::FILE_NAME) => {
            lines.push("For files to print, use --format pdf,html.".into())
        }
        Some(_) => {
            lines.push("Print at 100% (actual size), never \"fit to page\".".into());
            lines.extend(correction(plan).into_iter().chain(other_printers(plan, &args.press.options())));
        }
        None => lines.extend(plan.target.shop().into_iter().flat_map(|shop| for_a_shop(plan, shop))),
    }
    lines.extend(plan.built().filter_map(|layout| layout.hint.as_ref()).map(|hint| format!("Hint: {hint}.")));
    lines.join("\n")
}

fn headline(summary: &Summary) -> String {
    let Plan { sheet, copies, target, .. } = &summary.plan;
    let sets = if *copies > 1 { format!("{copies} sets, ") } else { String::new() };
    if let Some(Shop { vendor, .. }) = target.shop() {
        let standard =
            vendor.press.as_ref().map_or("RGB".to_owned(), |press| format!("PDF/X-1a, {}", press.condition));
        return format!(
            "{sets}files for the vendor {} ({standard}, {} bleed)",
            visible(&vendor.name),
            sheet.units.of(vendor.bleed)
        );
    }
    let totals = match (summary.sheets_of(Stock::Card), summary.sheets_of(Stock::Paper)) {
        (0, paper) => format!("{} of paper", counted(paper, "sheet")),
        (card, 0) => format!("{} of card", counted(card, "sheet")),
        (card, paper) => format!("{} of card, {paper} of paper", counted(card, "sheet")),
    };
    let totals = format!("{sets}{totals} ({})", paper_in_words(sheet.size, sheet.units));
    match Printout::boards_of(&summary.printouts) {
        0 => totals,
        boards => format!("{totals}, and {} to paste the cards on", counted(boards, "board")),
    }
}

fn saved_flags(Config { path, passed_over }: &Config, plan: &Plan) -> String {
    let used = format!("With the flags saved in {}", visible(&path.to_string_lossy()));
    match (passed_over.join(", "), plan.target.home()) {
        (keys, _) if keys.is_empty() => format!("{used}."),
        (keys, None) => format!("{used}, but for those of a home printer: {keys}."),
        (keys, Some(_)) => format!("{used}, but for those of a shop: {keys}."),
    }
}

/// What the pages of the file that holds every piece are printed on.
fn stocks(summary: &Summary) -> String {
    let on_card =
        summary.printouts.iter().filter(|it| it.stock == Stock::Card).find_map(|it| it.kit_pages.as_ref());
    on_card.map_or("all on paper".to_owned(), |pages| match (pages.start(), pages.end()) {
        (first, last) if first == last => format!("page {first} on card, the rest on paper"),
        (first, last) => format!("pages {first}-{last} on card, the rest on paper"),
    })
}

/// Says what the sheets are corrected by, which also shows how an offset such as `1,5` was read.
fn correction(plan: &Plan) -> Option<String> {
    let correction = plan.built().map(|layout| layout.correction()).find(|it| *it != Correction::NONE)?;
    Some(format!("Corrected for your printer: {}.", correction.in_words(plan.sheet.units).join("; ")))
}

/// What was assumed of the printer, and the flags that say otherwise.
fn other_printers(plan: &Plan, options: &Options) -> Vec<String> {
    if !plan.is_complete || options.printer.is_some() {
        return Vec::new();
    }
    let units = plan.sheet.units;
    let margins = plan.sheet.margins;
    let inkjet = Insets { bottom: Mm::inches(0.5), ..Insets::all(units.pick(margins.top, Mm::inches(0.25))) };
    let inkjet = units.typed(<[f64; 4]>::from(inkjet).map(Mm), ",");
    let questions = [
        (options.paper.is_none(), "For Letter paper, add --paper letter.".to_owned()),
        (
            options.method.is_none() && plan.sides() == Sides::Two,
            "For a printer that prints one side only, add --method fold.".to_owned(),
        ),
        (
            options.margin.is_none(),
            format!(
                "For a printer that loses the bottom {} of a sheet, add --margin {inkjet}.",
                units.of(Mm::inches(0.5))
            ),
        ),
    ];
    questions.into_iter().filter_map(|(is_assumed, line)| is_assumed.then_some(line)).collect()
}

fn for_a_shop(plan: &Plan, shop: &Shop) -> Vec<String> {
    let mut lines: Vec<String> = plan.built().filter_map(|layout| not_made(plan, shop, layout)).collect();
    lines.push(match &shop.base_url {
        _ if !shop.vendor.is_virtual_table() => {
            format!("{}The vendor's own template wins over ours.", about_backs(plan))
        }
        Some(url) => format!("The save finds its pictures at {url}, so put this folder there."),
        None => {
            let local = "The save finds its pictures in this folder, which only you can see.";
            format!("{local} For other players, add --base-url.")
        }
    });
    lines
}

/// `None` for a piece that the vendor makes.
fn not_made(plan: &Plan, shop: &Shop, layout: &Layout) -> Option<String> {
    let sizes = shop.vendor.sizes_of(layout.piece.kind).unwrap_or_default();
    let sizes: Vec<String> = sizes.iter().map(|size| plan.sheet.units.of(*size)).collect();
    let why = match layout.unmade.as_ref()?.with_card {
        Some(card) => format!(" with these cards. It can with --card-size {}", typed_card(card)),
        None if sizes.is_empty() => ": it has no such product that trikit knows of".to_owned(),
        None => format!(": its sizes are {}", sizes.join("; ")),
    };
    Some(format!("{} cannot make the {}{why}.", visible(&shop.vendor.name), layout.piece.name))
}

fn about_backs(plan: &Plan) -> &'static str {
    match plan.built().filter_map(|layout| Some(layout.cut()?.backs)).max() {
        None | Some(Backs::None) => "",
        Some(Backs::Blank) => "The backs are blank, since this vendor's format needs them. ",
        Some(Backs::Common) => "All cards have the same back. ",
        Some(Backs::Differing) => "The backs differ, so each must stay with its front. ",
    }
}
