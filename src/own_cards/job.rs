//! A user's own game in the press's terms.

use std::sync::Arc;

use serde_json::json;

use super::game::{Board, Game};
use super::{Face, Fitter, Illustrations, Layout, Outliner, OwnCards, Workshop, cut_out};
use crate::design::{Design, Manner, Theme};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::{Color, Font, Frame};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::{
    CardArt, CardId, CardSize, Deck, Description, FaceId, FieldArt, FieldShape, FieldSize, Job, Samples,
};
use crate::svg::Cache;
use crate::template::{Icons, Record};
use crate::text::{Fonts, Wording};
use crate::world::World;

pub(super) struct Artwork {
    pub design: Arc<Design>,
    pub cards: OwnCards,
    pub texts: Vec<Source>,
    pub illustrations: Illustrations,
    pictures: Cache<usize, Arc<Frame>>,
}

struct BoardArt {
    face: Face,
    size: Size,
}

/// `asked_size` and `art_bleed` are from the command line.
pub fn job(
    world: &World,
    mut game: Game,
    words: Wording,
    manner: Manner,
    asked_size: Option<Size>,
    art_bleed: Option<Mm>,
) -> Result<Job, Vec<Diagnostic>> {
    game.declared.override_art_bleed(art_bleed);
    let alone = |fault| vec![fault];
    let workshop = Workshop::new(world, &game.kit, &game.declared.fonts).map_err(alone)?;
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
    let design = Arc::new(Design {
        emblems: [false, true].map(|on_ground| emblem(&theme, on_ground).shared()),
        theme,
        fonts: Fonts::new(font.transpose().map_err(alone)?).into(),
        large_print: manner.large_print,
        title: game.title.clone(),
        ornament: rings,
        ..Design::plain(words)
    });
    let mut warnings = workshop.reader.warnings();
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

fn board(workshop: &Workshop, game: &Game) -> Result<Option<BoardArt>, Vec<Diagnostic>> {
    let Board { picture: Some(named), size, art_bleed } = &game.board else { return Ok(None) };
    let layout = workshop.named_layout(named, &[])?;
    let no_size = || {
        Diagnostic::new("it has no size of its own").hint("under [board], add one such as size = \"400x300\"")
    };
    let size = size
        .or(layout.own_size(*art_bleed))
        .ok_or_else(no_size)
        .and_then(Board::possible)
        .map_err(|fault| vec![workshop.at(named, fault)])?;
    if let Layout::Template(template) = &layout {
        let unknown = template.unknown_names(&["title"], |name| Diagnostic::unknown("name", name, ["title"]));
        unknown.is_empty().then_some(()).ok_or(unknown)?;
    }
    let mut record = Record::default();
    record.text("title", &game.title);
    let face = workshop.face(&layout, &record.into(), &Icons::default(), size, *art_bleed)?;
    Ok(Some(BoardArt { face, size }))
}

/// Three blank cards in a fan.
fn emblem(theme: &Theme, on_ground: bool) -> Frame {
    let mut frame = Frame::new(Size::square(Mm(40.0)));
    let is_light = on_ground && !theme.ink_saver && theme.on_ground == Color::WHITE;
    let (top, behind) = if is_light { (Color::WHITE, theme.ground) } else { (theme.ink, Color::WHITE) };
    for (degrees, color) in [(-19.0_f64, theme.brass), (0.0, theme.brass.tint(0.55)), (19.0, top)] {
        let card = Rect::mm(-9.0, -34.0, 18.0, 26.0);
        let placing = Point::mm(20.0, 40.5).translation() * Transform::rotate(degrees.to_radians());
        frame.fill(placing * rounded(card.grown(Mm(0.9)), Mm(3.1)), behind);
        frame.fill(placing * rounded(card, Mm(2.2)), color);
    }
    frame
}

fn rings(color: Color, from: Mm, to: Mm) -> Frame {
    let mut frame = Frame::default();
    for radius in
        std::iter::successors(Some(from), |radius| Some(*radius * 1.36)).take_while(|radius| *radius < to)
    {
        let hole = circle(Point::ORIGIN, radius).reverse_subpaths();
        frame.fill(circle(Point::ORIGIN, radius * 1.166).into_iter().chain(hole).collect(), color);
    }
    frame
}

impl Artwork {
    /// Up to three cards from all over the deck.
    pub fn hand(&self) -> Vec<CardId> {
        let count = self.cards.cards.len();
        let mut hand: Vec<CardId> = [0, count / 2, count - 1].map(CardId).into();
        hand.dedup();
        hand
    }

    /// A fan of the hand, as large as fits `room`.
    pub fn fan(&self, frame: &mut Frame, room: Rect) {
        let (hand, size, mut fan) = (self.hand(), self.cards.size, Frame::default());
        let mut leaning: Vec<_> = hand
            .iter()
            .zip(0..)
            .map(|(card, place)| (card, f64::from(place) - (hand.len() - 1) as f64 / 2.0))
            .collect();
        leaning.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        for (card, lean) in leaning {
            let lift = Point::new(-size.width / 2.0, -size.width * 2.3 - size.height / 2.0).translation();
            fan.group(
                self.miniature(FaceId(self.cards.cards[card.0].sides[0])),
                Transform::rotate(lean * 0.27) * lift,
                None,
            );
        }
        let bounds = fan.bounds().unwrap_or(size.rect());
        let scale = Transform::scale(bounds.size().scale_to_fit(room.size()).min(1.0));
        frame.group(fan, room.centre().translation() * scale * bounds.centre().translation().inverse(), None);
    }

    fn picture(&self, FaceId(face): FaceId) -> Arc<Frame> {
        self.pictures.get(face, || self.cards.picture(face).shared())
    }
}

impl CardArt for Artwork {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        self.cards.fitted(size)
    }

    fn warnings(&self, size: CardSize) -> Vec<Diagnostic> {
        Vec::from_iter(self.cards.misfits(size.trim))
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        let mut held = Frame::new(self.cards.size);
        held.place(self.picture(face), Point::ORIGIN);
        cut_out(held, &self.design.theme).shared()
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        let mut card = Frame::new(self.cards.size);
        card.group(self.picture(face), Transform::IDENTITY, Some(card.rect().path()));
        frame.place_within(card, place, Turn::None);
    }

    fn samples(&self) -> Samples {
        let mut pairs: Vec<CardId> = Vec::new();
        let back = |card: &CardId| self.cards.cards[card.0].sides[1];
        for card in (0..self.cards.cards.len()).map(CardId) {
            pairs.extend(
                (pairs.len() < 3 && pairs.iter().all(|other| back(other) != back(&card))).then_some(card),
            );
        }
        let pile = |card: &CardId| FaceId(self.cards.cards[card.0].sides[usize::from(self.cards.has_backs)]);
        let (colors, piles) = (vec![self.design.theme.brass], pairs.iter().map(pile).collect());
        Samples { colors, hand: self.hand(), piles, pairs, how_to_sort: None, about_backs: None }
    }
}

impl BoardArt {
    fn with_bleed(&self, bleed: Mm) -> Frame {
        Fitter::new(CardSize { bleed, ..CardSize::bare(self.size) }).fit(&self.face)
    }
}

impl FieldArt for BoardArt {
    fn shape(&self) -> FieldShape {
        FieldShape::Picture(self.size)
    }

    fn draw(&self, size: FieldSize) -> Arc<Frame> {
        let mut board = Frame::new(self.size);
        board.group(
            self.with_bleed(size.bleed),
            Transform::IDENTITY,
            Some(board.rect().grown(size.bleed).path()),
        );
        board.shared()
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        let scale = Transform::scale(1.0 / area.size().scale_to_fit(self.size));
        let placing = area.centre().translation() * scale * self.size.rect().centre().translation().inverse();
        frame.fill(area.path(), Color::WHITE);
        frame.group(Outliner::default().outlined(&self.with_bleed(Mm::ZERO)), placing, Some(area.path()));
    }
}
