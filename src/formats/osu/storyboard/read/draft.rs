//! A sprite whose commands are still being read.

use crate::base::time::SongTime;
use crate::formats::osu::storyboard::fields::Fault;
use crate::formats::osu::storyboard::sprite::{Sprite, Trigger};
use crate::formats::osu::storyboard::timeline::{Command, Loop, Script, Timeline};

const MOST_TRIGGERS: usize = 256;

/// Where commands that are indented twice go.
pub(super) enum Group {
    Loop {
        start: SongTime,
        rounds: i64,
    },
    Trigger {
        condition: usize,
        window: (SongTime, SongTime),
        group: i64,
    },
    /// The group's own line was bad, so its commands have no time to count from.
    Skipped,
}

pub(super) struct Draft {
    sprite: Sprite,
    plain: Vec<Command>,
    loops: Vec<Loop>,
    open: Option<(Group, Vec<Command>)>,
}

impl Draft {
    pub fn new(sprite: Sprite) -> Self {
        Self { sprite, plain: Vec::new(), loops: Vec::new(), open: None }
    }

    pub fn add(&mut self, commands: Vec<Command>, nested: bool) {
        if !nested {
            self.close_group();
        }
        self.open.as_mut().map_or(&mut self.plain, |(_, grouped)| grouped).extend(commands);
    }

    pub fn open_group(&mut self, group: Result<Group, Fault>) -> Result<(), Fault> {
        self.close_group();
        self.open = Some((Group::Skipped, Vec::new()));
        let group = group?;
        if matches!(group, Group::Trigger { .. }) && self.sprite.triggers.len() == MOST_TRIGGERS {
            return Err(format!("a sprite may have {MOST_TRIGGERS} triggers"));
        }
        self.open = Some((group, Vec::new()));
        Ok(())
    }

    fn close_group(&mut self) {
        match self.open.take() {
            Some((Group::Loop { start, rounds }, commands)) => {
                self.loops.extend(Loop::split(start, rounds, commands))
            }
            Some((Group::Trigger { condition, window, group }, commands)) => {
                let commands = Timeline::new(commands);
                if let Some((_, end)) = commands.extent() {
                    let length = end - SongTime::ZERO;
                    self.sprite.triggers.push(Trigger { condition, window, group, commands, length });
                }
            }
            Some((Group::Skipped, _)) | None => {}
        }
    }

    pub fn finish(mut self) -> Sprite {
        self.close_group();
        let script = Script::new(self.plain, self.loops);
        Sprite { scripted: script.extent(), script, ..self.sprite }
    }
}
