//! Reads and decodes all that a backdrop needs, so that nothing is loaded during the song.

use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::client::audio::Sample;
use crate::client::gfx::{Pixels, Vec2};
use crate::client::skipped::Skipped;
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::limits::MAX_FILE_BYTES;
use crate::formats::osu::storyboard::Reader;
use crate::formats::osu::storyboard::playing::{Hint, Storyboard, hints};
use crate::store::files::MIB;
use crate::store::map_files::{Location, MapFiles};

const MAX_MEDIA_FILE_BYTES: u64 = 64 * MIB;
/// Larger images are halved until they fit. They keep their size on screen.
const MAX_TEXTURE_SIDE: u32 = 2560;
/// Decoded, in bytes.
const IMAGE_BUDGET: u64 = 768 * MIB;
const SOUND_BUDGET: u64 = 384 * MIB;
/// This bounds the memory that decoding takes beyond the budget.
const DECODED_AT_ONCE: usize = 4;

/// How much of a map's pictures is wanted. Its samples always are: some maps' music is made of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Nothing,
    Background,
    Storyboard,
}

/// Can be loaded on any thread.
#[derive(Default)]
pub(crate) struct Footage {
    /// Lines for a terminal.
    pub warnings: Vec<String>,
    /// Those of the warnings that a player should see too: which files are left out, and why.
    pub skipped: Vec<Problem>,
    pub hints: Vec<Hint>,
    pub(super) board: Storyboard,
    /// Whether sprites were wanted, and the image of any was found.
    pub(super) shows_sprites: bool,
    /// A bundled song's background is only its cover: the scenery is its art.
    pub(super) shows_background_alone: bool,
    /// Each with the size that it has in its file.
    pub(super) images: Vec<Option<(Pixels, Vec2)>>,
    pub(super) sounds: Vec<Option<Sample>>,
}

impl Footage {
    /// For the `.osu` file `map`. What cannot be read is left out with a warning.
    pub fn load(files: &MapFiles, map: &str, wanted: Wanted) -> Self {
        let with_storyboard = wanted == Wanted::Storyboard;
        let mut footage = Self::default();
        let mut reader = Reader::default();
        for name in [Some(map.to_owned()), files.script_for(map)].into_iter().flatten() {
            match files.read(&name, MAX_FILE_BYTES as u64) {
                Ok(bytes) => {
                    let (text, file) = (decode_text(&bytes), files.path_of(&name).display().to_string());
                    footage.warnings.extend(reader.read(&text).iter().map(|warning| warning.located(&file)));
                    footage.hints.extend(hints(&text));
                }
                Err(problem) => footage.skipped.push(problem),
            }
        }
        let board = Storyboard::of(reader);

        let wanted =
            |image| with_storyboard || wanted == Wanted::Background && board.background == Some(image);
        let names =
            board.images.iter().enumerate().map(|(image, name)| wanted(image).then_some(name.as_str()));
        let (images, image_warning) = IMAGES.load(files, names.collect());
        let (sounds, sound_warning) =
            SOUNDS.load(files, board.sounds.iter().map(|name| Some(&name[..])).collect());
        let of_files = image_warning.into_iter().chain(sound_warning);
        footage.skipped.extend(of_files.map(|problem| problem.in_file(files.path_of(map))));
        footage.warnings.extend(footage.skipped.iter().map(Problem::headline));
        let shows_sprites = with_storyboard && board.images_in_use().any(|image| images[image].is_some());
        let shows_background_alone = !matches!(files.location, Location::Bundled(_));
        Self { board, shows_sprites, shows_background_alone, images, sounds, ..footage }
    }
}

/// One kind of file that a storyboard names.
pub(super) struct FileKind<T> {
    pub noun: &'static str,
    /// The file that a name stands for.
    pub find: fn(&MapFiles, &str) -> Option<String>,
    pub budget: u64,
    pub decode: fn(&str, Vec<u8>) -> Decoded<T>,
}

/// A value with the bytes of memory that it takes.
type Decoded<T> = Result<(T, usize), Problem>;

pub(super) const IMAGES: FileKind<(Pixels, Vec2)> = FileKind {
    noun: "image",
    find: MapFiles::picture_named,
    budget: IMAGE_BUDGET,
    decode: |_, bytes| {
        let (pixels, size) = Pixels::decode(&bytes, MAX_TEXTURE_SIDE)?;
        let memory = pixels.rgba.len();
        Ok(((pixels, size), memory))
    },
};

const SOUNDS: FileKind<Sample> = FileKind {
    noun: "sound",
    find: MapFiles::sound_named,
    budget: SOUND_BUDGET,
    decode: |name, bytes| {
        let sample = Sample::decode(name, bytes)?;
        let memory = sample.bytes();
        Ok((sample, memory))
    },
};

impl<T: Send> FileKind<T> {
    /// One entry for each name, and one problem for all that were skipped.
    pub fn load(&self, files: &MapFiles, names: Vec<Option<&str>>) -> (Vec<Option<T>>, Option<Problem>) {
        let mut loaded: Vec<Option<T>> = names.iter().map(|_| None).collect();
        let (mut found, mut skipped, mut used) = (Vec::new(), Skipped::default(), 0);
        for (index, name) in names.into_iter().enumerate().filter_map(|(index, name)| Some((index, name?))) {
            match (self.find)(files, name) {
                Some(file) => found.push((index, file)),
                None => skipped.missing(name),
            }
        }
        let too_much = || {
            Problem::new(
                format!("past the limit of {} MiB in all", self.budget / MIB),
                "use fewer or smaller files",
            )
        };
        for batch in found.chunks(DECODED_AT_ONCE) {
            let decode = |(_, file): &(usize, String)| {
                if used > self.budget {
                    return Err(too_much());
                }
                (self.decode)(file, files.read(file, MAX_MEDIA_FILE_BYTES)?)
            };
            let results = Pool::SHARED.map(batch.iter().collect(), decode);
            for ((index, file), result) in batch.iter().zip(results) {
                let admitted = result.and_then(|(value, memory)| {
                    used += memory as u64;
                    if used > self.budget { Err(too_much()) } else { Ok(value) }
                });
                match admitted {
                    Ok(value) => loaded[*index] = Some(value),
                    Err(problem) => skipped.add(file, problem),
                }
            }
        }
        (loaded, skipped.problem(self.noun))
    }
}
