//! Decides whether a job goes to a print shop, and checks the user's flags against that vendor's rules.

use super::cards::SMALL_PIECE;
use super::{Delivery, Options, Vendor};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::PressProfile;
use crate::geometry::{Mm, Size};
use crate::world::World;

pub struct Shop {
    pub vendor: Vendor,
    pub crop_marks: bool,
    /// The size of `--sheet`.
    pub press_sheet: Option<Size>,
    /// Whether the press sheets are forms: each different one once, with its run length.
    pub has_forms: bool,
    pub base_url: Option<String>,
}

impl Shop {
    /// The shop that `options` ask for, if any. Refuses flags that belong to the other kind of printing.
    pub(super) fn asked_for(world: &dyn World, options: &Options) -> Result<Option<Self>> {
        if options.asks_for_shop() != Some(true) {
            refuse_shop_flags(options)?;
            return Ok(None);
        }
        refuse_home_flags(options)?;
        let forms_need = [
            (options.sheet.is_none(), "--sheet", "name the press sheet, such as --sheet sra3"),
            (options.mark_copies, "copies that are alike", "leave out --mark-copies or --forms"),
        ];
        if let Some((_, need, hint)) = forms_need.iter().find(|(lacks, ..)| options.forms && *lacks) {
            return Err(Diagnostic::new(format!("--forms needs {need}")).hint(*hint));
        }
        let mut vendor = Vendor::load(world, options.vendor.as_deref().unwrap_or("generic".as_ref()))?;
        vendor.refuse_flags_it_cannot_follow(options)?;
        vendor.bleed = vendor.other_bleed(options).unwrap_or(vendor.bleed);
        if let (Some(press), Some(icc)) = (&mut vendor.press, &options.icc) {
            press.adopt(&PressProfile::load(world, icc)?);
        }
        Ok(Some(Self {
            vendor,
            crop_marks: options.crop_marks,
            press_sheet: options.sheet,
            has_forms: options.forms,
            base_url: options.base_url.clone(),
        }))
    }
}

fn refuse_shop_flags(options: &Options) -> Result<()> {
    let shop_only = [
        (options.vendor.is_some(), "--vendor", "a vendor is a print shop"),
        (options.sheet.is_some(), "--sheet", "a home printer's sheet is --paper"),
        (options.forms, "--forms", "it goes with --sheet"),
        (options.base_url.is_some(), "--base-url", "it goes with --vendor tabletop-simulator"),
        (options.icc.is_some(), "--icc", "files for home printers are RGB"),
        (options.crop_marks, "--crop-marks", "home sheets have cut marks of their own; see --cut-marks"),
    ];
    refuse(&shop_only, "is only for --method shop", "leave it out, or use --method shop")
}

fn refuse_home_flags(options: &Options) -> Result<()> {
    let home_only = [
        (options.margin.is_some(), "--margin", "a shop prints past the edge and trims"),
        (options.flip.is_some(), "--flip", "a shop puts the backs behind the fronts itself"),
        (options.back_order.is_some(), "--back-order", "nobody reloads a stack at a shop"),
        (options.gap.is_some(), "--gap", "a shop lays the cards out on its own sheets"),
        (options.cut_marks.is_some(), "--cut-marks", "a shop cuts by the trim box; see --crop-marks"),
        (options.cutter.is_some(), "--cutter", "a shop cuts with its own machines"),
        (options.corner.is_some(), "--corner", "a shop's corners are the `corner` of its vendor file"),
        (options.back_offset.is_some(), "--back-offset", "it corrects your own printer, not a shop's"),
        (options.printer.is_some(), "--printer", "it corrects your own printer, not a shop's"),
    ];
    refuse(&home_only, "is only for printing at home", "leave it out")
}

/// Refuses the first flag that is given. Each entry has whether it is given, the flag, and the reason.
fn refuse(flags: &[(bool, &str, &str)], objection: &str, hint: &str) -> Result<()> {
    match flags.iter().find(|(given, ..)| *given) {
        Some((_, flag, reason)) => Err(Diagnostic::new(format!("{flag} {objection}: {reason}")).hint(hint)),
        None => Ok(()),
    }
}

impl Vendor {
    /// Whether the cards come on sheets that Tabletop Simulator takes, which have 10 × 7 slots at most.
    pub fn is_virtual_table(&self) -> bool {
        matches!(self.cards, Delivery::Sheets { columns: ..=10, rows: ..=7, .. })
    }

    /// Whether it makes a die for any shape, from lines in a PDF.
    pub fn makes_dies(&self) -> bool {
        self.card_sizes.is_empty() && matches!(self.cards, Delivery::Pdf { .. })
    }

    /// The value of `--bleed`, if it differs from the vendor's own.
    fn other_bleed(&self, options: &Options) -> Option<Mm> {
        options.bleed.filter(|bleed| (*bleed - self.bleed).abs() > Mm(0.01))
    }

    fn refuse_flags_it_cannot_follow(&self, options: &Options) -> Result<()> {
        let takes_pdf = matches!(self.cards, Delivery::Pdf { .. });
        let is_exact = !self.card_sizes.is_empty() || !takes_pdf;
        let other_bleed = self.other_bleed(options).is_some();
        let other_dpi =
            matches!((self.cards, options.dpi), (Delivery::Images { dpi }, Some(own)) if own != dpi);
        let ruled_out = [
            (is_exact && other_bleed, "--bleed", &*format!("its bleed is {} mm", self.bleed)),
            (
                is_exact && options.crop_marks,
                "--crop-marks",
                "it takes cards of an exact size, with no marks",
            ),
            (other_dpi, "--dpi", "it takes pictures of an exact size in pixels"),
            (!takes_pdf && options.decks.is_some(), "--decks", "a reprint is a PDF, and it takes pictures"),
            (!takes_pdf && options.picks.is_some(), "reprint", "a reprint is a PDF, and it takes pictures"),
            (!takes_pdf && options.sheet.is_some(), "--sheet", "it takes pictures, and imposes them itself"),
            (
                !self.is_virtual_table() && options.base_url.is_some(),
                "--base-url",
                "only Tabletop Simulator gets a save",
            ),
            (self.press.is_none() && options.icc.is_some(), "--icc", "it takes RGB files"),
        ];
        let objection = format!("does not go with {}", self.name);
        refuse(&ruled_out, &objection, "leave it out, or write a vendor file of your own")
    }

    /// Refuses a card that is so small that its safe area has no room for artwork.
    pub(super) fn refuse_unless_room_on(&self, card: Size) -> Result<()> {
        const LEAST_ARTWORK: Mm = Mm(12.0);
        let smallest = self.safe * 2.0 + LEAST_ARTWORK;
        if smallest.fits(card.shorter().max(SMALL_PIECE)) {
            return Ok(());
        }
        let name = &self.name;
        let safe = self.safe;
        let message = format!(
            "{name} keeps {safe} mm clear at each edge, which leaves too little of a card of {card} mm"
        );
        let smallest = Mm((smallest.0 * 10.0 - 1e-6).ceil() / 10.0);
        Err(Diagnostic::new(message).hint(format!("the smallest card that works is {smallest} mm a side")))
    }
}
