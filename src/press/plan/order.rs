//! What a shop is asked to make of a job, given what its vendor can make.

use super::field::{field_size, refuse_oversized};
use super::{Options, Pieces, PressSheets, Shop, Unmade, Vendor, board, copies};
use crate::booklet::BookletSize;
use crate::diagnostic::Result;
use crate::geometry::{Mm, Size};
use crate::press::job::paper::A4;
use crate::press::job::{CardSize, FieldShape, FieldSize, Job, Piece};

const USUAL_PAGE: Size = Size::mm(148.0, 210.0);

type Field = Option<(FieldShape, FieldSize)>;

/// What is known of a shop's build before anything is laid out.
pub(super) struct ShopRequest<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    pub vendor: Vendor,
}

impl ShopRequest<'_> {
    /// The first of the vendor's pages that the text can be set on; or else the usual one.
    pub fn booklet_size(&self) -> BookletSize {
        let vendor = &self.vendor;
        let design = &self.job.design;
        let sized = |page| BookletSize {
            page,
            unprintable: Mm::ZERO,
            bleed: vendor.bleed,
            safe: vendor.safe,
            large_print: design.large_print,
        };
        let mut offered = vendor.sizes_of(Piece::Booklet).into_iter().flatten().copied().map(sized);
        offered
            .find(|size| size.text_area(design.words.units).is_ok())
            .unwrap_or(sized(if design.large_print { A4 } else { USUAL_PAGE }))
    }

    /// With the field as it is to be drawn.
    pub fn lay_out(self, card: CardSize, field: Field, pieces: &Pieces) -> Result<(Shop, Field)> {
        let options = self.options;
        let vendor = &self.vendor;
        let units = self.job.design.words.units;
        let wanted = options.copies.unwrap_or(1);
        let page = self.booklet_size().page;
        let fitted = field.and_then(|field| board::fitted(vendor, field, options));
        let field = field.map(|(shape, size)| (shape, fitted.map_or(size, |(_, size)| size)));
        field
            .filter(|_| pieces.builds(Piece::Field))
            .map(|field| refuse_oversized(field, units))
            .transpose()?;
        let sheets = options
            .sheet
            .map(|size| PressSheets::plan(size, [card.trim, page], vendor.bleed, pieces, units))
            .transpose()?;
        match sheets {
            Some(_) => copies::laid_out(wanted, pieces, self.job.deck.count(), 0)?,
            None => copies::ordered(wanted)?,
        };
        let is_made = |piece: &Piece| match piece {
            Piece::Guide | Piece::Cards => true,
            Piece::Field => fitted.is_some() || vendor.sizes_of(*piece).is_none(),
            Piece::Booklet => vendor.can_make(*piece, page),
            Piece::Grids | Piece::Box | Piece::Leaflet => vendor.sizes_of(*piece).is_none(),
        };
        let unmade = pieces.imposed.iter().copied().filter(|piece| !is_made(piece)).map(|piece| Unmade {
            piece,
            with_card: field
                .filter(|_| piece == Piece::Field)
                .and_then(|(shape, _)| self.largest_card_for(shape, card)),
        });
        let unmade = unmade.collect();
        let board = fitted.map(|(board, _)| board);
        Ok((
            Shop {
                vendor: self.vendor,
                crop_marks: options.crop_marks,
                board,
                sheets,
                unmade,
                base_url: options.base_url.clone(),
            },
            field,
        ))
    }

    fn largest_card_for(&self, shape: FieldShape, card: CardSize) -> Option<Size> {
        let options = self.options;
        let vendor = &self.vendor;
        let has_board = |trim: &Size| {
            let size = field_size(
                shape,
                CardSize { trim: *trim, ..card },
                options,
                Some(vendor),
                self.job.design.words.units,
            );
            size.is_ok_and(|size| board::fitted(vendor, (shape, size), options).is_some())
        };
        let area = |size: &Size| size.width.0 * size.height.0;
        vendor.card_sizes.iter().copied().filter(has_board).max_by(|a, b| area(a).total_cmp(&area(b)))
    }
}
