//! A user's own game in the press's terms.

use std::sync::Arc;

use serde_json::json;

use super::art::{Artwork, emblem, rings};
use super::board::board;
use super::game::Game;
use super::{Face, Illustrations, OwnCards, Workshop};
use crate::design::{Design, Manner, Theme, unlike_inks};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::{Color, Font};
use crate::geometry::{Mm, Size};
use crate::hash::Cache;
use crate::press::job::{Deck, Description, Job};
use crate::text::{Fonts, Wording};
use crate::world::World;

/// `asked_size` and `art_bleed` are from the command line.
pub fn job(
    world: &dyn World,
    mut game: Game,
    words: Wording,
    manner: Manner,
    asked_size: Option<Size>,
    art_bleed: Option<Mm>,
) -> Result<Job, Vec<Diagnostic>> {
    game.declared.override_art_bleed(art_bleed);
    let alone = |fault| vec![fault];
    let workshop =
        Workshop::new(world, &game.kit, &game.declared.fonts).map_err(alone)?.in_language(words.code());
    let cards = OwnCards::draw(&workshop, &game.declared, &game.title, game.card_size, asked_size)?;
    if cards.cards.is_empty() {
        let empty = Diagnostic::new("this kit has no card to print").in_file(&game.kit.path);
        return Err(vec![empty.hint("give its table a row under the header, with a count above 0")]);
    }
    let board = board(&workshop, &game)?;
    let font = game.font.as_ref().map(|named| {
        Font::load(world, &workshop.path(&named.text)).map_err(|fault| workshop.at(named, fault))
    });
    let texts = game
        .texts
        .iter()
        .map(|named| world.text(&workshop.path(&named.text)).map_err(|fault| workshop.at(named, fault)));
    let texts: Vec<Source> = texts.collect::<Result<_>>().map_err(alone)?;

    let edges = cards.edges();
    let theme = Theme::new(ground(&game, edges.backs[0]), Theme::ALERT, manner.ink_saver);
    let illustrations = Illustrations::of(texts.iter(), &workshop, &cards, &theme).map_err(alone)?;
    let listed = workshop.reader.typefaces.fonts.own().to_vec();
    let design = Arc::new(Design {
        emblems: [false, true].map(|on_ground| emblem(&theme, on_ground).shared()),
        theme,
        fonts: Fonts::new(font.transpose().map_err(alone)?.unwrap_or_default())
            .with_own(listed)
            .in_language(words.code())
            .into(),
        large_print: manner.large_print,
        title: game.title.clone(),
        ornament: rings,
        ..Design::plain(words)
    });
    let mut warnings = workshop.reader.warnings();
    warnings.extend(unlike_inks("ground", design.theme.ground).map(|it| it.in_file(&game.kit.path)));
    warnings.extend(
        board.as_ref().and_then(|board| Face::misfits([&board.face].into_iter(), board.size, "board")),
    );
    let art =
        Arc::new(Artwork { design: design.clone(), cards, texts, illustrations, pictures: Cache::default() });
    Ok(Job {
        description: Description::of(json!({ "title": game.title, "cards": art.cards.checksum() })),
        options: Description::default(),
        warnings,
        has_own_art: true,
        dispensable: Vec::new(),
        deck: Deck {
            cards: art.cards.listed(0, 0, design.theme.brass).collect(),
            face_labels: art.cards.face_labels.clone(),
            size: Some(art.cards.size),
            needs_gap: edges.need_gap(),
            fronts_bleed: edges.fronts_bleed(),
            has_backs: art.cards.has_backs,
            art: art.clone(),
        },
        design,
        field: board.map(|board| Arc::new(board) as _),
        loose_pages: None,
        leaflet: None,
        booklet: (!art.texts.is_empty()).then(|| art.clone() as _),
        box_art: Some(art),
    })
}

/// The cover and the box take the colour of the backs, if that is a deep one.
fn ground(game: &Game, back: Option<Color>) -> Color {
    let (rgb, cmyk) = game.ground;
    let color =
        rgb.map(Color::from).or(back.filter(|back| back.rgb.luminance() < 0.18)).unwrap_or(Theme::GROUND);
    Color { cmyk: cmyk.unwrap_or(color.cmyk), ..color }
}
