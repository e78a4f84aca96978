//! The lobby's two cards: the song, and the address that friends join by.

use qrcode::{Color as Module, EcLevel, QrCode};

use super::song::RoomSong;
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::screens::select::{Covers, Use};
use crate::client::theme::{AIR, GOLD, INK, MUTED, RADIUS};
use crate::client::widgets::{capitalised, chip, modifier_names, panel, star_badge};
use crate::engine::rules::Modifier;
use crate::race::visit::Visit;

pub(super) fn draw_song(gfx: &mut Gfx, area: Rect, song: &RoomSong, covers: &mut Covers, is_awaited: bool) {
    panel(gfx, area);
    let Some(course) = &song.course else {
        let text = if is_awaited { "The song is on its way…" } else { "No song is chosen yet" };
        gfx.text(text, area.center(), TextStyle::bold(22.0).color(MUTED).centered());
        return;
    };
    if let Some((_, entry)) = &song.map {
        covers.draw(gfx, entry, Use::Card, area);
        gfx.rounded(area, RADIUS, Fill::horizontal(INK.fade(0.9), INK.fade(0.35)));
        gfx.rounded_outline(area, RADIUS, 2.0, WHITE);
    }
    let (chart, rules, left, width) = (&course.chart, course.terms.rules(""), area.x + 22.0, area.w - 44.0);
    gfx.text(&chart.song.title, vec2(left, area.y + 38.0), TextStyle::display(32.0).fit(width));
    let byline = format!("{}  ·  {}", chart.song.artist, chart.difficulty_label());
    gfx.text(&byline, vec2(left, area.y + 76.0), TextStyle::bold(18.0).outline(2.0, INK).fit(width));
    let mut at = vec2(left, area.bottom() - 32.0);
    star_badge(gfx, song.stars, at);
    at.x += 76.0;
    let labels = [capitalised(rules.ruleset().name()), song.length.clock_form()];
    let rate = Some(rules.rate()).filter(|rate| !rate.is_normal()).map(|rate| format!("{rate}×"));
    for label in labels.into_iter().chain(rate) {
        at.x += chip(gfx, &label, at, AIR) + 8.0;
    }
    let modifiers = modifier_names(rules.modifiers().iter().filter(|&modifier| modifier != Modifier::Arcade));
    gfx.text(
        &modifiers,
        at,
        TextStyle::bold(15.0).color(GOLD).outline(2.0, INK).fit(area.right() - 16.0 - at.x),
    );
}

pub(super) struct Invitation {
    address: String,
    notice: Option<String>,
    /// The side of the QR code, and its dark modules.
    side: usize,
    dark: Vec<Vec2>,
}

impl Invitation {
    pub fn new(visit: &Visit) -> Self {
        let address = visit.address.link();
        let code = QrCode::with_error_correction_level(&address, EcLevel::L).ok();
        let side = code.as_ref().map_or(1, QrCode::width);
        let modules = code.iter().flat_map(|code| code.to_colors()).enumerate();
        let dark = modules
            .filter(|&(_, module)| module == Module::Dark)
            .map(|(at, _)| vec2((at % side) as f32, (at / side) as f32));
        Self { dark: dark.collect(), address, notice: visit.port_notice(), side }
    }

    pub fn draw(&self, gfx: &mut Gfx, area: Rect) {
        const MARGIN: f32 = 2.0;
        panel(gfx, area);
        let card = Rect::new(area.x + 10.0, area.y + 10.0, area.h - 20.0, area.h - 20.0);
        let module = (card.w / (self.side as f32 + 2.0 * MARGIN)).floor().max(1.0);
        let corner = (card.center() - Vec2::splat(module * self.side as f32 / 2.0)).round();
        gfx.rounded(card, 6.0, WHITE);
        for at in &self.dark {
            gfx.rect(Rect::new(corner.x + at.x * module, corner.y + at.y * module, module, module), INK);
        }
        let (left, width) = (card.right() + 16.0, area.right() - card.right() - 30.0);
        gfx.text("FRIENDS JOIN BY", vec2(left, area.y + 26.0), TextStyle::display(17.0).color(MUTED));
        let (server, room) = self.address.split_at(self.address.find("/?").unwrap_or(0));
        for (part, y) in [(server, 54.0), (room, 78.0)] {
            gfx.text(part, vec2(left, area.y + y), TextStyle::bold(19.0).color(AIR).fit(width));
        }
        let notice = self.notice.as_deref().unwrap_or("Anyone who has this address can join.");
        gfx.text(notice, vec2(left, area.y + 110.0), TextStyle::body(14.0).color(MUTED).wrap(width, 2));
    }
}
