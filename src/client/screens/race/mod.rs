//! Racing friends: the way into a room, its lobby, and the song itself.

mod entrance;
mod live_board;
mod lobby;
mod pace;
mod track;

pub(super) use entrance::Entrance;
pub(crate) use lobby::Lobby;

use crate::client::context::Context;
use crate::client::gfx::{Color, Rect};
use crate::engine::rules::{Modifiers, Rules};
use crate::race::course::{Terms, UNFIT_MODIFIERS};
use crate::store::map::Map;

/// A song that was chosen in song select, with its rules.
pub(super) type Chosen = (Map, Rules);

/// Leaves out the modifiers that a race cannot have, and says so.
fn terms_of(context: &mut Context, rules: &Rules) -> Terms {
    let modifiers = UNFIT_MODIFIERS.into_iter().fold(rules.modifiers().clone(), Modifiers::without);
    for unfit in rules.modifiers().iter().filter(|&modifier| !modifiers.contains(modifier)) {
        context.toasts.news(format!("A race cannot have {}, so it is left out", unfit.name()));
    }
    Terms { modifiers, ..Terms::of(rules) }
}

fn avatar_name(context: &Context) -> String {
    context.overrides.avatar_name(&context.settings)
}

fn portrait(context: &mut Context, avatar: &str, area: Rect, tint: Color) {
    let avatar = context.content.avatar_or_default(avatar);
    context.gfx.picture(avatar.pictures.get("portrait"), area, tint);
}
