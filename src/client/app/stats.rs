//! Frame time and latency, over any screen.

use std::collections::VecDeque;
use std::time::Duration;

use crate::base::instant::Instant;
use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, BAD, INK, MUTED};

const FRAMES: usize = 120;
/// Figures that changed every frame could not be read.
const REFRESH: Duration = Duration::from_millis(250);
/// A frame that takes this many times the usual is marked as a stutter.
const STUTTER: f32 = 1.6;
const WIDTH: f32 = 264.0;
const MARGIN: f32 = 12.0;
const TOP: f32 = 104.0;
const ROW_HEIGHT: f32 = 19.0;
const GRAPH_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(crate) struct Stats {
    last_frame: Option<Instant>,
    frame_ms: VecDeque<f32>,
    /// From the last press to the end of the frame that answered it.
    key_to_frame: Option<Duration>,
    rows: Vec<(&'static str, String)>,
    usual_ms: f32,
    refreshed: Option<Instant>,
}

impl Stats {
    /// Call it last in every frame.
    pub(crate) fn frame(&mut self, context: &mut Context, frame: &Frame) {
        let now = Instant::now();
        if self.frame_ms.len() == FRAMES {
            self.frame_ms.pop_front();
        }
        self.frame_ms.extend(self.last_frame.replace(now).map(|last| ms(now - last)));
        for event in &frame.events {
            if let Event::Press(_, at) = event {
                self.key_to_frame = Some(now - *at);
            }
        }
        if context.settings.display.overlay && !self.frame_ms.is_empty() {
            if self.refreshed.is_none_or(|refreshed| now - refreshed >= REFRESH) {
                self.refreshed = Some(now);
                self.refresh(context);
            }
            self.draw(&mut context.gfx);
        }
    }

    fn refresh(&mut self, context: &Context) {
        let mut sorted = Vec::from(self.frame_ms.clone());
        sorted.sort_by(f32::total_cmp);
        self.usual_ms = sorted[sorted.len() / 2];
        let rate = 1000.0 * sorted.len() as f32 / sorted.iter().sum::<f32>();
        let in_ms = |duration| format!("{:.1} ms", ms(duration));
        let audio = &context.audio;
        self.rows = vec![
            ("Frame", format!("{:.1} ms, {rate:.0} fps", self.usual_ms)),
            ("Slowest", format!("{:.1} ms", sorted[sorted.len() - 1])),
            ("Keys stamped", if context.devices.is_off_frame() { "on arrival" } else { "mid-frame" }.into()),
            ("Key to frame", self.key_to_frame.map_or_else(|| "-".into(), in_ms)),
            ("Sound latency", audio.device().map_or_else(|_| "no device".into(), |_| in_ms(audio.latency()))),
            ("Sound dropouts", audio.dropouts().to_string()),
        ];
    }

    fn draw(&self, gfx: &mut Gfx) {
        let height = ROW_HEIGHT * self.rows.len() as f32 + GRAPH_HEIGHT + 2.0 * MARGIN;
        let area = Rect::new(gfx.size().x - WIDTH - MARGIN, TOP, WIDTH, height);
        gfx.rounded(area, 10.0, INK.fade(0.85));
        let (left, right) = (area.x + MARGIN, area.right() - MARGIN);
        for (index, (label, value)) in self.rows.iter().enumerate() {
            let y = area.y + MARGIN + ROW_HEIGHT * (index as f32 + 0.3);
            gfx.text(label, vec2(left, y), TextStyle::body(14.0).color(MUTED));
            gfx.text(value, vec2(right, y), TextStyle::bold(14.0).right().tabular());
        }
        let (pitch, floor) = ((right - left) / FRAMES as f32, area.bottom() - MARGIN);
        for (index, &ms) in self.frame_ms.iter().enumerate() {
            let height = GRAPH_HEIGHT * (ms / (3.0 * self.usual_ms)).min(1.0);
            let color = if ms > STUTTER * self.usual_ms { BAD } else { AIR };
            gfx.rect(Rect::new(left + pitch * index as f32, floor - height, pitch, height), color);
        }
    }
}

fn ms(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1000.0
}
