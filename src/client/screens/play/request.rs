//! What to play, and what is to happen when the play ends.

use std::path::PathBuf;
use std::rc::Rc;

use crate::base::time::SongTime;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::{FailOn, Rules};
use crate::session::play::Practice;
use crate::store::map::Map;
use crate::store::map_files::Location;

type Then = Rc<dyn Fn(&mut Context, Replay, &Referee) -> Transition>;

#[derive(Clone)]
pub(crate) struct PlayRequest {
    pub map: Map,
    pub rules: Rules,
    pub practice: Option<Practice>,
    /// The replay is also written here.
    pub record: Option<PathBuf>,
    /// It cannot be failed, as the tutorial cannot.
    pub is_forgiving: bool,
    /// Takes the place of the results screen.
    pub(super) then: Option<Then>,
}

impl PlayRequest {
    pub fn new(map: Map, rules: Rules) -> Self {
        let is_forgiving = Some(&map.files.location) == Location::bundled_named("tutorial").as_ref();
        Self { map, rules, practice: None, record: None, is_forgiving, then: None }
    }

    pub(super) fn judged_rules(&self) -> Rules {
        let fail_on = if self.is_forgiving { FailOn::Nothing } else { self.rules.fail_on };
        Rules { fail_on, ..self.rules.clone() }
    }

    pub fn practice(self, from: SongTime) -> Self {
        Self { practice: Some(Practice::new(from)), ..self }
    }

    /// The replay has been saved by the time that `then` is called.
    pub fn then(self, then: impl Fn(&mut Context, Replay, &Referee) -> Transition + 'static) -> Self {
        Self { then: Some(Rc::new(then)), ..self }
    }
}
