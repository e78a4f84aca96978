//! Arguments that several commands share.

use std::path::PathBuf;

use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::engine::chart::Level;
use crate::engine::rules::{Modifiers, PlaybackRate, Rules, Ruleset};
use crate::formats::convert::Converter;
use crate::store::content::find_avatar;
use crate::store::map::{Map, MapSet};
use crate::store::map_files::Scrutiny;

#[derive(clap::Args)]
pub(super) struct MapArgs {
    /// A .osu, an .osz or .olz, a mapset folder, a Muse Dash album (.mdm, folder or .bms), a chart .json, or a bundled song such as `tidepool`
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    /// Which difficulty, where MAP has several
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    #[command(flatten)]
    pub conversion: ConversionArgs,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct ConversionArgs {
    /// Make an easier chart from a harder map
    #[arg(long, value_name = "easy|normal|hard")]
    pub level: Option<Level>,
    /// Convert with this converter, 1 or 2 [default: the newest]
    #[arg(long, value_name = "N")]
    pub converter: Option<u32>,
}

impl ConversionArgs {
    pub fn converter(&self) -> Result<Converter, Problem> {
        Converter::new(self.converter, self.level)
    }

    /// Says so where the level that was asked for has changed nothing.
    pub fn note_if_as_mapped(&self, map: &Map) {
        if let Some(level) = self.level.filter(|_| map.chart.level.is_none()) {
            let (path, level) = (map.path(), level.name());
            let note = format!("note: {path} is no harder than the level {level}, and is left as it is");
            console::note(escape::terminal(&note));
        }
    }
}

impl MapArgs {
    /// The one difficulty that is meant. Its warnings are printed.
    pub fn load(&self) -> Result<Map, Problem> {
        self.choose(&self.open_set()?)
    }

    /// Opens the whole set, and warns of its files that do not load. Its maps are as mapped, since a level
    /// is slow to make and would put them out of order.
    pub fn open_set(&self) -> Result<MapSet, Problem> {
        let as_mapped = Converter::new(Some(self.conversion.converter()?.number()), None)?;
        let set = MapSet::open(&self.path, as_mapped)?;
        set.broken.iter().chain(&set.maps[0].files.damaged(Scrutiny::Headers)).for_each(console::warning);
        set.maps[0].files.stray_edits().iter().for_each(console::warning);
        Ok(set)
    }

    /// The difficulty that is meant, at the level that is asked for.
    pub fn choose(&self, set: &MapSet) -> Result<Map, Problem> {
        let map = set.choose(self.difficulty.as_deref())?;
        console::file_warnings(&map.path(), map.original.warnings().iter().map(|(warning, _)| *warning));
        let map = map.converted_by(self.conversion.converter()?)?;
        self.conversion.note_if_as_mapped(&map);
        console::warnings(map.lost_edits());
        Ok(map)
    }
}

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// Modifiers, such as no-fail,hidden or arcade
    #[arg(long, value_name = "A,B")]
    mods: Vec<String>,
    /// The song's rate, from 0.5 to 2 in steps of 0.05. Each has its own board [default: 1]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    rate: Option<PlaybackRate>,
    /// A bundled avatar's name, or the path of an avatar's folder
    #[arg(long, value_name = "NAME")]
    pub avatar: Option<String>,
    /// Arcade's seed [default: from the chart]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl RuleArgs {
    pub fn rate(&self) -> PlaybackRate {
        self.rate.unwrap_or_default()
    }

    pub fn modifiers(&self) -> Result<Modifiers, Problem> {
        let modifiers: Modifiers = self.mods.join(",").parse()?;
        modifiers.check_rate(self.rate())?;
        Ok(modifiers)
    }

    /// Settings and the data folder play no part in these.
    pub fn rules(&self) -> Result<Rules, Problem> {
        let avatar = self.avatar.as_ref().map(|name| find_avatar(name)).transpose()?;
        avatar.iter().flat_map(|avatar| &avatar.warnings).for_each(console::warning);
        Ok(Rules { avatar: avatar.and_then(|avatar| avatar.choice()), ..self.without_avatar()? })
    }

    pub fn without_avatar(&self) -> Result<Rules, Problem> {
        Ok(self.completed(Rules::new(self.modifiers()?)))
    }

    /// Adds the rate and the seed to rules that were made from [`Self::modifiers`].
    pub fn completed(&self, rules: Rules) -> Rules {
        let rules = Rules { rate: self.rate(), ..rules };
        match self.seed {
            Some(seed) if rules.ruleset() == Ruleset::Arcade => return rules.with_seed(seed),
            Some(_) => console::note("warning: --seed does nothing without `--mods arcade`"),
            None => {}
        }
        rules
    }
}
