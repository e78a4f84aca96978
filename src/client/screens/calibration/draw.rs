//! The picture of the calibration screen.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::taps::{self, BEAT, Step, Taps, WANTED};
use crate::base::time::{SongTime, Span};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Fill, Gfx, Place, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, GOOD, INK, MUTED, PANEL, TEXT, VIOLET, ease_out};
use crate::client::widgets::{self, around, heading_style, inset, panel};
use crate::engine::input::Action;
use crate::engine::rules::Rules;
use crate::session::clock;

const RING_RADIUS: f32 = 84.0;
const PULSE_SECONDS: f32 = 0.35;
/// From one minion to the next, in design units.
const BEAT_WIDTH: f32 = 420.0;
/// The meter's ends.
const METER_REACH: Span = Span::from_ms(200);

pub fn offset_name(step: Step) -> &'static str {
    match step {
        Step::Sound => "Audio offset",
        Step::Picture => "Visual offset",
    }
}

pub fn signed_ms(offset: Span) -> String {
    format!("{}{offset} ms", if offset > Span::ZERO { "+" } else { "" })
}

fn area(gfx: &Gfx, top: f32, height: f32) -> Rect {
    let page = widgets::page(gfx);
    Rect::new(page.x + 110.0, page.y + top, page.w - 220.0, height)
}

/// Where the beat is followed, and where a click is a tap.
pub fn stage(gfx: &Gfx) -> Rect {
    area(gfx, 130.0, 320.0)
}

pub fn page(context: &mut Context, frame: &Frame, taps: &Taps, offset: Span, since_tap: f32) {
    let shown = context.audio.shown();
    let (instruction, errors) = (instruction(context, frame, taps.step), taps.errors(offset));
    let gfx = &mut context.gfx;
    gfx.rect(gfx.bounds(), Fill::vertical(INK, INK.mix(VIOLET, 0.35)));
    header(gfx, taps.step);

    let stage = stage(gfx);
    panel(gfx, stage);
    let style = TextStyle::bold(21.0).centered().fit(stage.w - 40.0);
    gfx.text(&instruction, vec2(stage.center().x, stage.y + 38.0), style);
    let (middle, pulse) = (stage.center() + vec2(0.0, 30.0), 1.0 - ease_out(since_tap, PULSE_SECONDS));
    match taps.step {
        Step::Sound => listener(gfx, middle, errors.len(), pulse),
        Step::Picture => {
            gfx.clipped(inset(stage, 2.0), |gfx| lane(gfx, stage, middle.y, shown, errors.len(), pulse))
        }
    }

    let results = area(gfx, 466.0, 186.0);
    panel(gfx, results);
    meter(gfx, Rect::new(results.x + 40.0, results.y + 52.0, results.w - 380.0, 84.0), &errors);
    verdict(gfx, vec2(results.right() - 160.0, results.y), taps, offset);
}

fn instruction(context: &Context, frame: &Frame, step: Step) -> String {
    let settings = &context.settings;
    let key = settings.bindings.buttons(Action::Ground).first().map_or("the mouse", |button| button.label());
    let key = if frame.uses_touch {
        "the screen"
    } else if frame.uses_pad {
        "X or a bumper"
    } else {
        key
    };
    let is_muted = settings.audio.master.0 == 0 || settings.audio.hits.0 == 0;
    match step {
        Step::Sound if context.audio.device().is_err() => "No sound device plays, so skip this step.".into(),
        Step::Sound if is_muted => {
            "Hit sounds are muted in the settings, so there is no click to hear.".into()
        }
        Step::Sound => format!("Listen, and tap {key} on every click. It helps to close your eyes."),
        Step::Picture => format!("Watch, and tap {key} as each minion meets the marker."),
    }
}

fn header_row(gfx: &Gfx) -> Rect {
    area(gfx, 50.0, 48.0)
}

pub fn tab(gfx: &Gfx, step: Step) -> Rect {
    let row = header_row(gfx);
    Rect::new(row.right() - if step == Step::Sound { 352.0 } else { 170.0 }, row.y, 170.0, row.h)
}

fn header(gfx: &mut Gfx, step: Step) {
    let row = header_row(gfx);
    gfx.text("Calibration", vec2(row.x, row.center().y), heading_style(52.0));
    for (own, name) in [(Step::Sound, "1   Sound"), (Step::Picture, "2   Picture")] {
        let tab = tab(gfx, own);
        widgets::plate(gfx, tab, own == step);
        gfx.text(
            name,
            tab.center(),
            TextStyle::bold(21.0).color(if own == step { TEXT } else { MUTED }).centered(),
        );
    }
}

/// A ring with one segment for each tap that is wanted.
fn progress_ring(gfx: &mut Gfx, center: Vec2, count: usize, pulse: f32) {
    let pitch = TAU / WANTED as f32;
    for index in 0..WANTED {
        let color = match index < count {
            true if count == WANTED => GOOD,
            true => AIR.mix(ACCENT, index as f32 / WANTED as f32),
            false => MUTED.fade(0.3),
        };
        gfx.arc(center, RING_RADIUS, pitch * (index as f32 + 0.1) - FRAC_PI_2, pitch * 0.8, 12.0, color);
    }
    gfx.arc(center, RING_RADIUS + 36.0 - 24.0 * pulse, 0.0, TAU, 4.0, TEXT.fade(pulse * 0.8));
}

/// It moves with the taps and never with the beat, so that the eye cannot lead the ear.
fn listener(gfx: &mut Gfx, center: Vec2, count: usize, pulse: f32) {
    const BARS: usize = 18;
    for (side, color) in [(-1.0, AIR), (1.0, ACCENT)] {
        for index in 0..BARS {
            let nearness = 1.0 - index as f32 / BARS as f32;
            let height =
                10.0 + nearness * (0.35 + 0.65 * (index as f32 * 1.9).sin().abs()) * (60.0 + 90.0 * pulse);
            let bar = around(center + vec2(side * (140.0 + 20.0 * index as f32), 0.0), vec2(9.0, height));
            gfx.rounded(bar, 4.5, PANEL.mix(color, 0.2 + nearness * (0.5 + 0.3 * pulse)));
        }
    }
    gfx.circle(center, RING_RADIUS - 14.0, INK);
    progress_ring(gfx, center, count, pulse);
    let note = gfx.sprite("objects/note_air");
    gfx.draw(note, Place::at(center).scale(1.1 + 0.25 * pulse));
}

fn lane(gfx: &mut Gfx, stage: Rect, y: f32, shown: SongTime, count: usize, pulse: f32) {
    let marker = vec2(stage.x + 220.0, y);
    gfx.rect(Rect::new(stage.x, y - 104.0, stage.w, 208.0), Fill::horizontal(PANEL.mix(ACCENT, 0.2), PANEL));
    gfx.circle(marker, RING_RADIUS - 14.0, INK);
    progress_ring(gfx, marker, count, pulse);
    let [ring, minion] = ["objects/marker_ground", "objects/small_ground"].map(|name| gfx.sprite(name));
    gfx.draw(ring, Place::at(marker).scale(1.0 + 0.15 * pulse));
    let past = taps::from_beat(shown).secs_f32() / BEAT.secs_f32();
    for beats in (0..3).map(|index| index as f32 - past) {
        gfx.draw(
            minion,
            Place::at(marker + vec2(beats * BEAT_WIDTH, 0.0)).fade((1.0 + 3.0 * beats).clamp(0.0, 1.0)),
        );
    }
}

/// Each tap as a dot, the newest lowest, over the perfect window.
fn meter(gfx: &mut Gfx, area: Rect, errors: &[Span]) {
    let x_of = |error: Span| {
        area.center().x + area.w / 2.0 * (error.secs_f32() / METER_REACH.secs_f32()).clamp(-1.0, 1.0)
    };
    let perfect = Rules::default().perfect_window;
    gfx.rounded(inset(area, -8.0), 12.0, INK);
    gfx.rounded(
        Rect::new(x_of(-perfect), area.y - 4.0, x_of(perfect) - x_of(-perfect), area.h + 8.0),
        8.0,
        GOLD.fade(0.14),
    );
    gfx.rect(around(area.center(), vec2(2.0, area.h + 8.0)), TEXT.fade(0.6));
    let (label, y) = (TextStyle::bold(15.0).color(MUTED), area.bottom() + 26.0);
    gfx.text("Early", vec2(area.x, y), label.color(AIR));
    gfx.text("Late", vec2(area.right(), y), label.color(ACCENT).right());
    gfx.text("On the beat", vec2(area.center().x, y), label.centered());

    for (index, &error) in errors.iter().enumerate() {
        let center = vec2(x_of(error), area.y + area.h * (index as f32 + 0.5) / WANTED as f32);
        let color = if error < Span::ZERO { AIR } else { ACCENT };
        gfx.circle(center, 5.0, if index + 1 == errors.len() { TEXT } else { color.fade(0.85) });
    }
    if let Some(median) = clock::steady_error(errors) {
        let tip = vec2(x_of(median), area.y - 8.0);
        gfx.polygon(&[tip, tip + vec2(-8.0, -11.0), tip + vec2(8.0, -11.0)], GOLD);
        let text = format!(
            "{} ms {}",
            taps::settable(median).abs(),
            if median < Span::ZERO { "early" } else { "late" }
        );
        gfx.text(&text, tip - vec2(0.0, 23.0), label.color(GOLD).centered());
    }
}

fn verdict(gfx: &mut Gfx, top: Vec2, taps: &Taps, offset: Span) {
    let (label, suggestion) = (TextStyle::bold(17.0).color(MUTED).centered(), taps.suggestion());
    let (title, color) =
        if suggestion.is_some() { ("Suggested", GOLD) } else { (offset_name(taps.step), TEXT) };
    gfx.text(title, top + vec2(0.0, 40.0), label);
    let style = TextStyle::display(54.0).gradient(TEXT, color).centered().tabular();
    gfx.text(&signed_ms(suggestion.unwrap_or(offset)), top + vec2(0.0, 93.0), style);
    let note = match clock::ERRORS_FOR_OFFSET.saturating_sub(taps.errors(offset).len()) {
        0 if suggestion.is_none() => "Too uneven so far; keep tapping".into(),
        0 => format!("now {}", signed_ms(offset)),
        1 => "1 more tap to go".into(),
        missing => format!("{missing} more taps to go"),
    };
    gfx.text(&note, top + vec2(0.0, 148.0), label);
}
