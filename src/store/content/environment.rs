//! Environments: a sky, parallax layers, the enemies' trim and a boss.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;

use super::folder::Manifest;
use super::{Folder, Pack, Packs, Picture, Pictures, Rgb};
use crate::base::diagnostic::Problem;
use crate::base::text::shortened;

const MAX_LAYERS: usize = 16;
const SKY_STOPS: RangeInclusive<usize> = 1..=16;
const POSITIONS: RangeInclusive<f32> = -20_000.0..=20_000.0;
const SPEEDS: RangeInclusive<f32> = 0.0..=4.0;
const PERIODS: RangeInclusive<f32> = 32.0..=20_000.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    /// The folder's name.
    pub id: String,
    pub name: String,
    /// Evenly spaced from the top of the stage to the floor line.
    pub sky: Vec<Rgb>,
    /// The sky while the boss is there.
    pub boss_sky: Option<Vec<Rgb>>,
    /// Multiplies the layers while the boss is there.
    pub boss_tint: Option<Rgb>,
    pub boss_name: String,
    /// Below the last layer, in tall windows.
    pub floor: Rgb,
    /// Back to front.
    pub layers: Vec<Layer>,
    /// `trim` and the parts of the boss.
    pub pictures: Pictures,
    pub warnings: Vec<Problem>,
}

/// A picture that repeats and scrolls.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub picture: Picture,
    pub x: f32,
    pub y: f32,
    /// As a fraction of the ground's.
    pub speed: f32,
    pub period: f32,
    /// Whether it is drawn with low effects too.
    pub low_effects: bool,
    /// Whether it is drawn over a map's background picture though it is in the sky.
    pub over_background: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EnvironmentFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    based_on: Option<Spanned<String>>,
    sky: Option<Spanned<Vec<Rgb>>>,
    boss_sky: Option<Spanned<Vec<Rgb>>>,
    boss_tint: Option<Rgb>,
    boss_name: Option<String>,
    floor: Option<Rgb>,
    layer: Option<Vec<LayerTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerTable {
    image: Spanned<String>,
    x: Option<Spanned<f32>>,
    y: Option<Spanned<f32>>,
    speed: Option<Spanned<f32>>,
    period: Option<Spanned<f32>>,
    #[serde(default)]
    low_effects: bool,
    #[serde(default)]
    over_background: bool,
}

impl LayerTable {
    fn read(self, place: usize, folder: &Folder, manifest: &Manifest) -> Result<Layer, Problem> {
        let at_image = |cause: String, fix| manifest.place(Problem::new(cause, fix), self.image.span());
        if place >= MAX_LAYERS {
            return Err(at_image(format!("there are more than {MAX_LAYERS} layers"), "merge some"));
        }
        let picture = folder.picture(self.image.get_ref(), None)?.ok_or_else(|| {
            at_image(format!("the folder has no \"{}\"", self.image), "name an SVG or PNG file inside it")
        })?;
        let number = |value: Option<Spanned<f32>>, default: f32, range: RangeInclusive<f32>| match value {
            Some(value) if !range.contains(value.get_ref()) => {
                let fix = format!("set it between {} and {}", range.start(), range.end());
                Err(manifest.place(Problem::new(format!("{value} is out of range"), fix), value.span()))
            }
            value => Ok(value.map_or(default, Spanned::into_inner)),
        };
        Ok(Layer {
            x: number(self.x, 0.0, POSITIONS)?,
            y: number(self.y, 0.0, POSITIONS)?,
            speed: number(self.speed, 1.0, SPEEDS)?,
            period: number(self.period, picture.frame().width.max(*PERIODS.start()), PERIODS)?,
            low_effects: self.low_effects,
            over_background: self.over_background,
            picture,
        })
    }
}

fn checked_sky(sky: Option<Spanned<Vec<Rgb>>>, manifest: &Manifest) -> Result<Option<Vec<Rgb>>, Problem> {
    match sky {
        Some(sky) if !SKY_STOPS.contains(&sky.get_ref().len()) => {
            let cause = format!("the sky has {} colours", sky.get_ref().len());
            let fix = format!("give it {} to {}", SKY_STOPS.start(), SKY_STOPS.end());
            Err(manifest.place(Problem::new(cause, fix), sky.span()))
        }
        sky => Ok(sky.map(Spanned::into_inner)),
    }
}

impl Pack for Environment {
    const NOUN: &str = "environment";
    const FOLDER: &str = "environments";
    const DEFAULT: &str = "ocean";

    fn read(folder: &Folder, packs: &Packs<Self>) -> Result<Self, Problem> {
        let manifest = folder.manifest(Self::NOUN)?;
        let file: EnvironmentFile = manifest.parse()?;
        let base = match &file.based_on {
            Some(name) => packs
                .named(name.get_ref())
                .ok_or_else(|| manifest.place(packs.unknown(name.get_ref()), name.span()))?,
            None => packs.fallback(),
        };
        let images: Vec<_> = file.layer.iter().flatten().map(|table| table.image.to_string()).collect();
        let layers = match file.layer {
            Some(tables) => (tables.into_iter().enumerate())
                .map(|(place, table)| table.read(place, folder, &manifest))
                .collect::<Result<_, _>>()?,
            None => base.layers.clone(),
        };
        // The base's boss colours were chosen for the base's sky.
        let sky = checked_sky(file.sky, &manifest)?;
        let same_sky = sky.is_none().then_some(&base);
        Ok(Self {
            id: folder.name(),
            name: folder.title(file.name),
            sky: sky.unwrap_or_else(|| base.sky.clone()),
            boss_sky: checked_sky(file.boss_sky, &manifest)?.or_else(|| same_sky?.boss_sky.clone()),
            boss_tint: file.boss_tint.or_else(|| same_sky?.boss_tint),
            boss_name: shortened(file.boss_name.as_ref().unwrap_or(&base.boss_name)).into(),
            floor: file.floor.unwrap_or(base.floor),
            layers,
            pictures: folder.pictures_over(&base.pictures)?,
            warnings: folder.unused_pictures(&base.pictures, &images),
        })
    }

    fn id(&self) -> &str {
        &self.id
    }
}
