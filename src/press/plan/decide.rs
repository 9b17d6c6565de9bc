//! From options to a plan: defaults, limits and warnings.

use super::booklet::{booklet_size, large_print_size};
use super::carton::{Carton, Contents};
use super::field::{cramped_cells, field_size};
use super::home::HomeRequest;
use super::options::{limited, limited_length};
use super::order::ShopRequest;
use super::printer::{Correction, Printer};
use super::{
    Advice, Backs, CARD_SIDES, Cutter, Delivery, HomeMethod, Machine, Method, Options, Pieces, Plan, Target,
    Vendor,
};
use crate::booklet::BookletSize;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Size, Units};
use crate::press::job::paper::{A4, DEFAULT_MARGINS, paper_in_words};
use crate::press::job::{BatchId, CardId, CardSize, Deck, Job, Piece, PieceName, Sheet};
use crate::world::World;

const CARD: Size = Size::square(Mm(45.0));
/// Home duplex drifts this far, so backs bleed and frames keep back by as much.
const DRIFT: Mm = Mm(3.0);

impl Plan {
    /// Decides everything, or refuses what cannot be printed.
    pub fn new(world: &dyn World, job: &Job, options: &Options) -> Result<Self> {
        let shop = Vendor::asked_for(world, options)?.map(|vendor| ShopRequest { job, options, vendor });
        let vendor = shop.as_ref().map(|shop| &shop.vendor);
        let printer = options
            .printer
            .as_deref()
            .map(|path| Printer::load(world, path))
            .transpose()?
            .unwrap_or_default();
        let margins = match vendor {
            Some(vendor) => Insets::all(DEFAULT_MARGINS.top.max(vendor.safe)),
            None => options.margin.or(printer.margins).unwrap_or(DEFAULT_MARGINS),
        };
        let units = job.design.words.units;
        let length = |flag, value, range: [f64; 2]| limited_length(flag, value, range.map(Mm), units, "");
        let sheet = Sheet::new(options.paper.or(printer.paper).unwrap_or(A4), margins, units)?;
        let method = method(job, options, &printer)?.at_home().filter(|_| shop.is_none());
        let scale = method.map_or(Correction::NONE, |_| printer.correction.scale_only());
        let machine = options.cutter.map(|cutter| Machine::new(cutter, sheet.narrowed_for(&scale)));
        let at_home = method.map(|method| HomeRequest { job, options, printer, sheet, method, machine });

        let mut advice = Advice::default();
        advice.warnings.extend(other_paper(&printer, sheet));
        let trim = card_trim(&job.deck, options, vendor, &mut advice)?;
        at_home
            .iter()
            .filter(|_| trim.shorter() >= CARD_SIDES[0])
            .try_for_each(|home| home.refuse_unless_fits(trim))?;
        let card = card_size(trim, options, vendor, units)?;
        let sized = |shape| field_size(shape, card, options, vendor, units).map(|size| (shape, size));
        let wanted_field = job.field.as_ref().map(|field| sized(field.shape())).transpose()?;
        let large_print = job.design.large_print;
        let booklet = match &shop {
            Some(shop) => shop.booklet_size(),
            None if large_print => large_print_size(sheet),
            None => booklet_size(sheet),
        };
        let least_gap = machine.map_or(Mm::ZERO, |_| Machine::GAPS[0]);
        options.gap.map(|gap| length("--gap", gap, [least_gap.0, 100.0])).transpose()?;
        let reprint = options.decks.as_ref().map(|list| batches(&job.deck, &list.0)).transpose()?;
        let is_wanted =
            |id: &CardId| reprint.as_ref().is_none_or(|batches| batches.contains(&job.deck[*id].batch));
        let cards: Vec<CardId> = (0..job.deck.cards.len()).map(CardId).filter(is_wanted).collect();
        let backs = Backs::of(&job.deck, &cards, vendor);
        let is_layered = backs.are_printed() && method.is_some_and(HomeMethod::is_layered);
        let usual_thickness = Mm(if is_layered { 0.6 } else { 0.32 });
        let stock_thickness =
            length("--stock-thickness", options.stock_thickness.unwrap_or(usual_thickness), [0.05, 5.0])?;
        let dpi = match vendor.map(|vendor| vendor.cards) {
            Some(Delivery::Images { dpi }) => dpi,
            _ => limited("--dpi", options.dpi.unwrap_or(300), [1, u32::MAX], [1, u32::MAX])?,
        };
        let pieces = pieces(job, options, sheet, booklet, &mut advice)?;
        let copies = options.copies.unwrap_or(1);

        let (target, field) = match (at_home, shop) {
            (Some(request), _) => {
                let home = request.lay_out((&cards, copies), card, wanted_field, &pieces, &mut advice)?;
                let field = home.field.as_ref().map(|tiling| (tiling.shape, tiling.size));
                (Target::Home(home.into()), field)
            }
            (None, shop) => {
                let (shop, field) = shop.expect("what is not printed at home goes to a shop").lay_out(
                    card,
                    wanted_field,
                    &pieces,
                )?;
                (Target::Shop(shop.into()), field)
            }
        };
        let contents = Contents { card: trim, count: job.deck.count(), thickness: stock_thickness };
        let carton = pieces.builds(Piece::Box).then(|| match target {
            Target::Home(_) => Carton::corrected(
                sheet,
                scale,
                |sheet| Carton::plan(contents, copies, sheet, machine),
                &mut advice,
            ),
            Target::Shop(_) => Carton::for_shop(contents, units),
        });
        let carton = carton.transpose()?;
        advice.warnings.extend(
            field.filter(|(shape, _)| shape.has_cells()).and_then(|(_, size)| cramped_cells(size, units)),
        );
        advice.warnings.extend(idle_flags(job, options, &pieces));
        Ok(Self {
            pieces,
            reprint,
            cards,
            copies,
            sheet,
            card,
            backs,
            field,
            booklet,
            carton,
            stock_thickness,
            dpi,
            is_mono: options.mono,
            target,
            advice,
        })
    }
}

/// A Cricut finds no back, so with it the cards are folded unless they are glued.
fn method(job: &Job, options: &Options, printer: &Printer) -> Result<Method> {
    let method = options.method.or(printer.method).unwrap_or_default();
    let prints_backs = job.deck.has_backs && matches!(method, Method::Duplex | Method::ManualDuplex);
    match (options.cutter, options.method) {
        (Some(Cutter::Cricut), None) if prints_backs => Ok(Method::Fold),
        (Some(Cutter::Cricut), Some(_)) if prints_backs => {
            Err(Diagnostic::new("a Cricut prints its own sheets, and cannot put a back behind a front")
                .hint("use --method fold or --method glue"))
        }
        _ => Ok(method),
    }
}

/// Each paper goes through a printer in its own way.
fn other_paper(printer: &Printer, sheet: Sheet) -> Option<Diagnostic> {
    let [calibrated, asked] = [printer.paper?, sheet.size].map(|paper| paper_in_words(paper, sheet.units));
    (calibrated != asked).then(|| {
        Diagnostic::new(format!(
            "the printer was calibrated with {calibrated}, and this build is for {asked}"
        ))
        .hint("its correction may not hold: calibrate with this paper too, or leave out --paper")
    })
}

fn card_trim(deck: &Deck, options: &Options, vendor: Option<&Vendor>, advice: &mut Advice) -> Result<Size> {
    let designed = deck.size.unwrap_or(CARD);
    match (vendor, options.card_size) {
        (None, asked) => Ok(asked.unwrap_or(designed)),
        (Some(vendor), Some(asked)) => vendor.offered(asked).inspect(|cut| {
            let note = || Diagnostic::new(format!("{} cuts cards of {asked} mm to {cut} mm", vendor.name));
            advice.warnings.extend((cut.distance(asked) > Mm(0.2)).then(note));
        }),
        (Some(vendor), None) => Ok(vendor.offered(designed).unwrap_or_else(|mut refusal| {
            if designed != CARD {
                refusal.message += &format!(", so the kit's size gives way to {} mm", vendor.card_sizes[0]);
                advice.warnings.push(refusal);
            }
            vendor.card_sizes[0]
        })),
    }
}

fn card_size(trim: Size, options: &Options, vendor: Option<&Vendor>, units: Units) -> Result<CardSize> {
    vendor.iter().try_for_each(|vendor| vendor.refuse_unless_room_on(trim))?;
    let is_the_vendors = vendor.is_some_and(|vendor| vendor.card_sizes.contains(&trim));
    let name = if is_the_vendors { "the vendor's card size" } else { "the card size" };
    limited_length(name, trim.shorter(), CARD_SIDES, units, " a side")?;
    limited_length(name, trim.longer(), CARD_SIDES, units, " a side")?;
    let bleed = vendor.map_or(options.bleed.unwrap_or(DRIFT), |vendor| vendor.bleed);
    let corner = limited_length(
        "--corner",
        options.corner.unwrap_or_default(),
        [Mm::ZERO, trim.shorter() / 2.0],
        units,
        "",
    )?;
    let (safe, corner) = vendor.map_or((DRIFT, corner), |vendor| (vendor.safe.max(DRIFT), vendor.corner));
    Ok(CardSize {
        trim,
        bleed: limited_length("--bleed", bleed, [Mm::ZERO, Mm(10.0)], units, "")?,
        safe,
        corner,
    })
}

fn idle_flags(job: &Job, options: &Options, pieces: &Pieces) -> impl Iterator<Item = Diagnostic> {
    let by_hand = options.method == Some(Method::ManualDuplex);
    let folded = options.method == Some(Method::Fold);
    let has_backs = job.deck.has_backs;
    let has_cells = job.field.as_ref().is_some_and(|field| field.shape().has_cells());
    let idle = [
        (options.cell_size.is_some() && !has_cells, "--cell-size", "unless the game has a field of cells"),
        (options.back_offset.is_some() && !has_backs, "--back-offset", "for cards without backs"),
        (options.back_order.is_some() && !by_hand, "--back-order", "without --method manual-duplex"),
        (options.back_offset.is_some() && folded && has_backs, "--back-offset", "with --method fold"),
        (
            options.cutter.is_some()
                && ![Piece::Cards, Piece::Box, Piece::Guide].into_iter().any(|piece| pieces.builds(piece)),
            "--cutter",
            "unless the cards or the box are built",
        ),
        (options.decks.is_some() && !pieces.builds(Piece::Cards), "--decks", "unless the cards are built"),
        (
            options.stock_thickness.is_some() && !pieces.builds(Piece::Box),
            "--stock-thickness",
            "unless the box is built",
        ),
    ];
    let idle = idle.into_iter().filter(|(given, ..)| *given);
    idle.map(|(_, flag, when)| Diagnostic::new(format!("{flag} does nothing {when}")))
}

/// A piece that the paper is too small for is left out, if nobody asked for it and the game can do without.
fn pieces(
    job: &Job,
    options: &Options,
    sheet: Sheet,
    booklet: BookletSize,
    advice: &mut Advice,
) -> Result<Pieces> {
    let usual: Vec<Piece> = Piece::DEFAULT.into_iter().filter(|piece| job.has(*piece)).collect();
    let spelled_out = |name: &PieceName| match name {
        PieceName::One(piece) => vec![*piece],
        PieceName::All => usual.iter().copied().chain(job.has(Piece::Box).then_some(Piece::Box)).collect(),
    };
    let asked = match (&options.pieces[..], &options.decks) {
        ([], None) => usual.clone(),
        ([], Some(_)) => vec![Piece::Cards],
        (names, _) => names.iter().flat_map(spelled_out).collect(),
    };
    let are_all = usual.iter().all(|piece| asked.contains(piece));
    let mut built = Vec::new();
    let mut imposed = Vec::new();
    for piece in Piece::DEFAULT.into_iter().chain([Piece::Box, Piece::Leaflet]) {
        let name = piece.name();
        let is_asked = asked.contains(&piece);
        let is_in_guide = asked.contains(&Piece::Guide) && usual.contains(&piece);
        if !is_asked && !is_in_guide {
            continue;
        }
        let fit = match (piece, job.pages_of(piece)) {
            _ if !job.has(piece) => {
                Err(Diagnostic::new(format!("this game has no {name}")).hint("leave it out"))
            }
            (_, Some(pages)) => pages.fit(sheet),
            (Piece::Booklet, _) => booklet.text_area(sheet.units).map(drop),
            _ => Ok(()),
        };
        match fit {
            Ok(()) => {
                imposed.push(piece);
                built.extend(is_asked.then_some(piece));
            }
            Err(_) if !is_asked => {}
            Err(refusal)
                if !options.pieces.contains(&PieceName::One(piece)) && job.dispensable.contains(&piece) =>
            {
                advice.warnings.push(
                    Diagnostic::new(format!("this build leaves out the {name}: {}", refusal.message)).hint(
                        format!("run `trikit build {name}` with a larger --paper or a smaller --margin"),
                    ),
                )
            }
            Err(refusal) => return Err(refusal),
        }
    }
    Ok(Pieces { built, imposed, are_all })
}

fn batches(deck: &Deck, numbers: &[u8]) -> Result<Vec<BatchId>> {
    let known = || deck.cards.iter().map(|card| card.batch);
    let batch = |&number: &u8| {
        known().find(|batch| batch.0 == number).ok_or_else(|| {
            let [first, last] = [known().min(), known().max()].map(|batch| batch.map_or(0, |batch| batch.0));
            Diagnostic::new(format!("this kit has no deck {number}"))
                .hint(format!("its decks are {first} to {last}"))
        })
    };
    numbers.iter().map(batch).collect()
}
