//! How a sprite looks at a time.

use super::History;
use crate::base::time::{SongTime, Span};
use crate::formats::osu::storyboard::sprite::{Frames, Sprite, Trigger};
use crate::formats::osu::storyboard::timeline::{Command, Property, extent};

/// One image, ready to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Picture {
    /// An index into the storyboard's images.
    pub image: usize,
    pub position: [f32; 2],
    /// The point of the image that lies at `position`, from 0 to 1 each way.
    pub origin: [f32; 2],
    pub scale: [f32; 2],
    /// Radians, clockwise about the origin.
    pub rotation: f32,
    /// Mirrors the image where it stands.
    pub flip: [bool; 2],
    /// Red, green, blue and opacity, from 0 to 1.
    pub colour: [f32; 4],
    pub additive: bool,
}

impl Frames {
    fn after(&self, elapsed: Span) -> usize {
        let frame = elapsed.micros().checked_div(self.delay.micros()).unwrap_or(0).max(0) as usize;
        self.images[if self.loops { frame % self.images.len() } else { frame.min(self.images.len() - 1) }]
    }
}

impl Sprite {
    /// The first and last instant at which it could be seen.
    pub fn lifetime(&self) -> Option<(SongTime, SongTime)> {
        if self.triggers.is_empty() {
            return self.script.visible_extent();
        }
        let triggered =
            self.triggers.iter().map(|trigger| (trigger.window.0, trigger.window.1 + trigger.length));
        extent(triggered.chain(self.scripted))
    }

    /// Each trigger that has fired and was not cut short, with the time at which it last did.
    fn fired(&self, time: SongTime, history: &History) -> Vec<(&Trigger, SongTime)> {
        let mut fired: Vec<_> = self
            .triggers
            .iter()
            .filter_map(|trigger| {
                let last = history.last_met(trigger.condition, time.min(trigger.window.1))?;
                (last >= trigger.window.0).then_some((trigger, last))
            })
            .collect();
        fired.sort_by_key(|&(trigger, last)| (trigger.group, std::cmp::Reverse(last)));
        fired.dedup_by(|(a, _), (b, _)| a.group != 0 && a.group == b.group);
        fired
    }

    /// The command that decides a property. Until one has begun, the first to come lends its first value.
    fn in_force(
        &self,
        property: Property,
        time: SongTime,
        fired: &[(&Trigger, SongTime)],
    ) -> Option<Command> {
        let delays = fired.iter().map(|&(trigger, last)| (&trigger.commands, last - SongTime::ZERO));
        let begun = delays
            .clone()
            .filter_map(|(commands, delay)| Some(commands.latest(property, time - delay)?.delayed(delay)));
        let coming =
            delays.filter_map(|(commands, delay)| Some(commands.of(property).first()?.delayed(delay)));
        let latest =
            self.script.latest(property, time).into_iter().chain(begun).max_by_key(|command| command.start);
        latest.or_else(|| {
            self.script.first(property).into_iter().chain(coming).min_by_key(|command| command.start)
        })
    }

    pub fn picture(&self, time: SongTime, history: &History) -> Option<Picture> {
        use Property::*;

        let fired = self.fired(time, history);
        let triggered = fired.iter().map(|&(trigger, last)| (last, last + trigger.length));
        let (born, _) =
            self.scripted.into_iter().chain(triggered).find(|&(start, end)| (start..=end).contains(&time))?;
        let value = |property, default| {
            self.in_force(property, time, &fired).map_or(default, |command| command.value(time))
        };

        // osu! wraps an opacity above 1 around, and storyboards use that to flicker.
        let opacity = value(Opacity, 1.0);
        let opacity = if opacity > 1.0 { opacity.fract() } else { opacity };
        if opacity <= 0.0 {
            return None;
        }
        let (scale, stretch) = (value(Scale, 1.0), [value(StretchX, 1.0), value(StretchY, 1.0)]);
        let on = |switch| value(switch, 0.0) > 0.0;
        let [red, green, blue] =
            [Red, Green, Blue].map(|channel| (value(channel, 255.0) / 255.0).clamp(0.0, 1.0));
        Some(Picture {
            image: self.frames.after(time - born),
            position: [value(X, self.position[0]), value(Y, self.position[1])],
            origin: self.origin,
            scale: stretch.map(|factor| scale * factor.abs()),
            rotation: value(Rotation, 0.0),
            flip: [on(FlipX) != (stretch[0] < 0.0), on(FlipY) != (stretch[1] < 0.0)],
            colour: [red, green, blue, opacity],
            additive: on(Additive),
        })
    }
}
