//! Writes the summary that ends a build, which tells the user which file to print on what.

use super::config::{Config, MergedFlags};
use super::rows::table;
use crate::cli::console::{Style, counted};
use crate::diagnostic::visible;
use crate::finder::pages_in_words;
use crate::geometry::{Insets, Mm};
use crate::press::build::Summary;
use crate::press::export::ProofPage;
use crate::press::files::Mode;
use crate::press::impose::{Printout, Stock};
use crate::press::job::paper::paper_in_words;
use crate::press::plan::printer::Correction;
use crate::press::plan::{Backs, Layout, Options, Plan, Shop, Sides, Target, choice_name, typed_card};

const BOLD: Style = Style::Bold;

pub fn summary(
    summary: &Summary,
    MergedFlags { args, config, replay, .. }: &MergedFlags,
    notes: &[String],
) -> String {
    let plan = &summary.plan;
    let verb = if args.mode() == Mode::DryRun { "Would write" } else { "Wrote" };
    let mut lines = vec![format!("{BOLD}{verb} {}: {}{BOLD:#}", args.out.display(), headline(summary))];
    lines.extend(replay.as_ref().map(|_| "With the settings that built this folder's cards.".to_owned()));
    lines.extend(config.as_ref().map(|config| saved_flags(config, plan)));
    lines.extend(notes.iter().map(|note| visible(note)));
    lines.push(String::new());
    lines.extend(what_to_print(summary));
    match &plan.target {
        _ if summary.files.iter().all(|file| file.path == ProofPage::FILE_NAME) => {
            lines.push("For files to print, use --format pdf,html.".into())
        }
        Target::Home(_) => {
            lines.push("Print at 100% (actual size), never \"fit to page\".".into());
            lines.extend(correction(plan));
            lines.extend(other_printers(plan, &args.press.options()));
        }
        Target::Shop(shop) => lines.extend(for_a_shop(plan, shop)),
    }
    lines.extend(plan.built().filter_map(|layout| layout.hint.as_ref()).map(|hint| format!("Hint: {hint}.")));
    lines.join("\n")
}

/// The table of files, and how to print the file that holds every piece, if there is one.
fn what_to_print(summary: &Summary) -> Vec<String> {
    let mut lines = table(summary);
    lines.push(String::new());
    let Some(home) = summary.plan.target.home() else { return lines };
    let mut whole_files = home.whole_files();
    whole_files.retain(|(name, _)| summary.has_written(&format!("{name}.pdf")));
    let Some((name, sides)) = whole_files.first() else { return lines };
    let sides = match sides {
        Sides::One => "one-sided".to_owned(),
        Sides::Two => format!("two-sided, flipped on the {} edge", choice_name(&home.flip)),
    };
    let how = format!("{BOLD}{name}.pdf{BOLD:#} {sides}: {}", stocks(summary));
    if let Some((other_name, other_sides)) = whole_files.get(1) {
        lines.insert(0, format!("Print {how}. Or print it piece by piece:"));
        if *other_sides == Sides::Two {
            lines.push(format!("If your printer prints both sides, {other_name}.pdf takes less paper."));
        }
    } else {
        lines.push(format!("Or print {how}."));
    }
    lines
}

fn headline(summary: &Summary) -> String {
    let copies = summary.plan.copies;
    let sets = if copies > 1 { format!("{copies} sets, ") } else { String::new() };
    sets + &totals(summary)
}

pub fn totals(summary: &Summary) -> String {
    let Plan { sheet, target, .. } = &summary.plan;
    if let Some(Shop { vendor, .. }) = target.shop() {
        let standard =
            vendor.press.as_ref().map_or("RGB".to_owned(), |press| format!("PDF/X-1a, {}", press.condition));
        return format!(
            "files for the vendor {} ({standard}, {} bleed)",
            visible(&vendor.name),
            sheet.units.of(vendor.bleed)
        );
    }
    let totals = match (summary.sheets_of(Stock::Card), summary.sheets_of(Stock::Paper)) {
        (0, paper) => format!("{} of paper", counted(paper, "sheet")),
        (card, 0) => format!("{} of card", counted(card, "sheet")),
        (card, paper) => format!("{} of card, {paper} of paper", counted(card, "sheet")),
    };
    let totals = format!("{totals} ({})", paper_in_words(sheet.size, sheet.units));
    match Printout::mounts_of(&summary.printouts) {
        0 => totals,
        boards => format!("{totals}, and {} to paste the cards on", counted(boards, "board")),
    }
}

fn saved_flags(Config { path, passed_over, .. }: &Config, plan: &Plan) -> String {
    let used = format!("With the flags saved in {}", visible(&path.to_string_lossy()));
    match (passed_over.join(", "), plan.target.home()) {
        (keys, _) if keys.is_empty() => format!("{used}."),
        (keys, None) => format!("{used}, but for those of a home printer: {keys}."),
        (keys, Some(_)) => format!("{used}, but for those of a shop: {keys}."),
    }
}

/// What the pages of the file that holds every piece are printed on.
fn stocks(summary: &Summary) -> String {
    let on_card = summary.printouts.iter().filter(|printout| printout.stock == Stock::Card);
    let pages = Vec::from_iter(on_card.filter_map(|printout| printout.kit_pages.clone()).flatten());
    if pages.is_empty() {
        return "all on paper".to_owned();
    }
    format!("{} on card, the rest on paper", pages_in_words(&pages))
}

/// Says what the sheets are corrected by, which also shows how an offset such as `1,5` was read.
pub fn correction(plan: &Plan) -> Option<String> {
    let corrections = plan.built().map(|layout| layout.correction()).filter(|it| *it != Correction::NONE);
    // Cards may have more of it than the other pieces.
    let correction = corrections.max_by_key(|it| *it != it.scale_only())?;
    Some(format!("Corrected for your printer: {}.", correction.in_words(plan.sheet.units).join("; ")))
}

/// For each thing that the build assumed of the printer, names the flag that changes it.
fn other_printers(plan: &Plan, options: &Options) -> Vec<String> {
    if !plan.is_complete || options.printer.is_some() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    if options.paper.is_none() {
        lines.push("For Letter paper, add --paper letter.".to_owned());
    }
    if options.method.is_none() && plan.sides() == Sides::Two {
        lines.push("For a printer that prints one side only, add --method fold.".to_owned());
    }
    if options.margin.is_none() {
        let units = plan.sheet.units;
        let bottom = Mm::inches(0.5);
        let inkjet = Insets { bottom, ..Insets::all(units.pick(plan.sheet.margins.top, Mm::inches(0.25))) };
        let inkjet = units.typed(<[f64; 4]>::from(inkjet).map(Mm), ",");
        let lost = units.of(bottom);
        lines.push(format!("For a printer that loses the bottom {lost} of a sheet, add --margin {inkjet}."));
    }
    lines
}

fn for_a_shop(plan: &Plan, shop: &Shop) -> Vec<String> {
    let mut lines: Vec<String> = plan.built().filter_map(|layout| not_made(plan, shop, layout)).collect();
    lines.push(match &shop.base_url {
        _ if !shop.vendor.is_virtual_table() => {
            format!("{}If the shop has its own template, follow that.", about_backs(plan))
        }
        Some(url) => format!("The save finds its pictures at {url}, so put this folder there."),
        None => {
            let local =
                "The save holds the full path of this folder, and finds its pictures on this computer only.";
            format!("{local} For other players, add --base-url.")
        }
    });
    lines
}

/// Says why the vendor cannot make a piece. Returns `None` if it can.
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

fn about_backs(plan: &Plan) -> String {
    let pieces =
        Vec::from_iter(plan.built().filter_map(|layout| Some((&*layout.piece.name, layout.cut()?.backs))));
    match pieces.iter().map(|(_, backs)| *backs).max() {
        None | Some(Backs::None) => String::new(),
        Some(Backs::Blank) => "The backs are blank, since this vendor's format needs them. ".to_owned(),
        Some(Backs::Common) if pieces.len() == 1 => "All cards have the same back. ".to_owned(),
        Some(Backs::Common) => "Within each piece, the backs are all the same. ".to_owned(),
        Some(Backs::Differing) if pieces.len() == 1 => {
            "The backs differ, so each must stay with its front. ".to_owned()
        }
        Some(Backs::Differing) => {
            let differing = pieces.iter().filter(|(_, backs)| *backs == Backs::Differing);
            let names = Vec::from_iter(differing.map(|(name, _)| *name)).join(", ");
            format!("The backs differ ({names}), so each must stay with its front. ")
        }
    }
}
