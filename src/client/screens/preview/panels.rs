//! Draws the stage and the panels around it, and finds what the pointer is on.

use super::commands::{self, Command, Selecting};
use super::layout::{self, Layout};
use super::marks::Marks;
use super::survey::Sight;
use super::transport::Transport;
use super::{Preview, header, help, inspector, toolbar, zones};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect};
use crate::client::theme::INK;
use crate::session::preview::words::{self, Subject};

impl Preview {
    /// Draws everything, and gives what the mouse asks for.
    pub(super) fn draw(&mut self, context: &mut Context, frame: &Frame) -> Vec<Command> {
        let (survey, is_taken) = (&self.survey, self.transport.is_taken());
        let shows_panels = !is_taken && !self.setting.is_of_content;
        let layout = Layout::new(context.gfx.size(), survey.draft.is_crafted(), !shows_panels);
        let now = context.audio.shown();
        let at_playhead = || words::at_playhead(&survey.draft, &survey.changes, now);
        let subject = self.pointed.or_else(at_playhead).filter(|_| shows_panels);
        let sight = Sight {
            survey,
            now,
            subject,
            looped: self.transport.looped(),
            peaks: &self.reloader.peaks,
            selection: &self.selection,
            shows_panels,
        };
        context.gfx.rect(context.gfx.bounds(), INK);

        let mut pointed = draw_stage(&mut context.gfx, frame, layout.stage, &self.transport, &sight);
        let (gfx, mut commands) = (&mut context.gfx, Vec::new());
        commands.extend(header::show(gfx, frame, layout.header, &sight, self));
        commands.extend(self.lens.show_strip(gfx, frame, layout.strip, &sight));
        if let Some(panels) = &layout.panels {
            pointed = pointed.or(panels.zones.and_then(|area| zones::show(gfx, frame, area, &sight)));
            commands.extend(
                pointed.filter(|_| frame.clicks(gfx.bounds())).map(|it| Command::GoTo(sight.time_of(it))),
            );
            if context.audio.is_playing() {
                self.lens.recentre();
            }
            let (has_shift, has_control) = (context.devices.shift(), context.devices.control());
            let (on_timeline, command) = self.lens.show(gfx, frame, panels.timeline, &sight, has_shift);
            pointed = pointed.or(on_timeline);
            commands.extend(command);
            if let Some(Subject::Object(object)) =
                pointed.filter(|_| frame.clicks(gfx.bounds()) && !has_shift)
            {
                let object = survey.draft.chart().objects()[object];
                // Adding to the selection leaves the playhead where it is.
                commands.retain(|_| !has_control);
                commands.push(Command::Select(if has_control {
                    Selecting::Toggle(object)
                } else {
                    Selecting::Only(object)
                }));
            }
            let (is_saved, opacity) =
                (!self.has_unsaved_edits(), if self.editor.is_ok() { 1.0 } else { 0.4 });
            commands.extend(
                gfx.faded(opacity, |gfx| toolbar::show(gfx, frame, panels.toolbar, has_shift, is_saved)),
            );
            inspector::draw(gfx, panels.inspector, &sight, self.pointed.is_some());
            let notices = self.reloader.notices();
            commands.extend(self.remarks.show(
                gfx,
                frame,
                panels.remarks,
                &sight,
                self.held.as_ref(),
                &notices,
            ));
            if !panels.remarks.contains(frame.pointer) {
                commands.extend(self.lens.wheel(frame, &context.devices));
            }
        }
        // A pointer that was left lying somewhere does not keep the inspector from the playhead.
        self.is_pointing = frame.pointer_moved || self.is_pointing && !commands::has_key(frame);
        self.pointed = pointed.filter(|_| self.is_pointing);
        commands.extend(commands::show_shortcuts(context, frame, is_taken));
        if let Some(page) = self.help {
            help::draw(&mut context.gfx, page);
            commands = frame.clicks(context.gfx.bounds()).then_some(Command::Help).into_iter().collect();
        }
        commands
    }
}

/// Gives the object under the pointer.
fn draw_stage(
    gfx: &mut Gfx,
    frame: &Frame,
    area: Rect,
    transport: &Transport,
    sight: &Sight,
) -> Option<Subject> {
    let scale = layout::stage_scale(area);
    let pointer = area.contains(frame.pointer).then(|| (frame.pointer - area.point()) / scale);
    let outer = gfx.enter_viewport(area, scale);
    let marks = Marks::new(sight, pointer, gfx.size());
    transport.draw(gfx, sight.now, &marks);
    gfx.leave_viewport(outer);
    marks.pointed()
}
