//! The commands that open a window. A build without the feature `client` knows them, and says what it lacks.

#[cfg(feature = "client")]
pub(super) mod launch;
#[cfg(feature = "client")]
pub(super) mod render;

use std::path::PathBuf;

use super::args::{ConversionArgs, MapArgs, RuleArgs};
use crate::base::time::SongTime;
use crate::engine::rules::Pitch;

#[derive(clap::Args, Default)]
pub(super) struct SelectArgs {
    /// Open song select at this map
    #[arg(value_name = "MAP")]
    path: Option<PathBuf>,
    /// Which difficulty, where MAP has several
    #[arg(long, value_name = "NAME", requires = "path")]
    difficulty: Option<String>,
    #[command(flatten)]
    conversion: ConversionArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  beatlane open song.osz album.mdm\n  beatlane open run.blr")]
pub(super) struct OpenArgs {
    /// Whatever `import` takes. One replay alone is watched
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
struct LookArgs {
    /// ocean, rooftops, neon, aurora, or one of your own [default: by the song's tempo]
    #[arg(long, value_name = "NAME")]
    environment: Option<String>,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane play tidepool --difficulty Easy
  beatlane play song.osz --difficulty Hard --mods hidden,double-time
  beatlane play map.osu --level easy                       an easy chart from a harder map
  beatlane play map.osu --from 1:30                        practise from there
  beatlane play map.osu --auto --record run.blr --exit")]
pub(super) struct PlayArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Watch autoplay
    #[arg(long)]
    auto: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    look: LookArgs,
    /// What --rate does to the pitch [default: as in the settings]
    #[arg(long, value_name = "kept|shifted")]
    pitch: Option<Pitch>,
    /// Start here, as practice: milliseconds, mm:ss or mm:ss:mmm
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    from: Option<SongTime>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    fps: Option<u32>,
    /// Write the replay here when the play ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON and quit when the play ends
    #[arg(long)]
    exit: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  beatlane watch run.blr")]
pub(super) struct WatchArgs {
    /// A .blr file. Its song is looked up in the library
    replay: PathBuf,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane preview \"Songs/123 Artist - Title/Artist - Title (Me) [Hard].osu\"
  beatlane preview avatars/moss                   an avatar, skin or environment, in a bundled song
  beatlane preview map.osu --with skins/mint      or in your own map")]
pub(super) struct PreviewArgs {
    #[command(flatten)]
    map: MapArgs,
    /// The folder of an avatar, skin or environment to show, again at every save
    #[arg(long, value_name = "FOLDER")]
    with: Vec<PathBuf>,
    /// Start here: milliseconds, mm:ss or mm:ss:mmm
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    from: Option<SongTime>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  beatlane screenshot map.osu --at 1:05 -o boss.png --size 1920x1080")]
pub(super) struct ScreenshotArgs {
    #[command(flatten)]
    map: MapArgs,
    /// The moment to draw: milliseconds, mm:ss or mm:ss:mmm
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    at: SongTime,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: (u32, u32),
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    look: LookArgs,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane render map.osu -o song.mp4
  beatlane render map.osu -o boss.mp4 --from 1:05 --to 1:35 --size 1920x1080
  beatlane render run.blr -o run.webm --fps 30

MAP may also be a replay. It takes the program ffmpeg.")]
pub(super) struct RenderArgs {
    #[command(flatten)]
    map: MapArgs,
    /// The video to write: an .mp4, .mov, .mkv or .webm
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start here: milliseconds, mm:ss or mm:ss:mmm
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    from: Option<SongTime>,
    /// End here
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    to: Option<SongTime>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: (u32, u32),
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "60", value_parser = clap::value_parser!(u32).range(2..=480))]
    fps: u32,
    /// For a replay, the map with its song [default: from the library]
    #[arg(long, value_name = "MAP")]
    song: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    look: LookArgs,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("write width and height, each from 16 to 8192, as in 1280x720")
}
