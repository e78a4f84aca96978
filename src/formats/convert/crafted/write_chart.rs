//! Writes a crafted `.osu` for a chart that comes from no beatmap.

use super::USUAL_DIFFICULTY;
use super::rows::rows;
use super::write::sealed;
use crate::base::diagnostic::Problem;
use crate::base::escape::terminal;
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Song};
use crate::formats::osu::beatmap::Beatmap;
use crate::formats::osu::beatmap::tags::BY_PLACE;

const FORMAT_VERSION: u32 = 14;

/// Its fights become kiai, in which the boss fires every minion and the last press is its attack. The other
/// objects stay as they are.
pub(crate) fn write_chart(chart: &Chart) -> Result<String, Problem> {
    let Song { title, artist, creator, difficulty, audio, .. } = &chart.song;
    let [title, artist, creator, difficulty, audio] =
        [title, artist, creator, difficulty, audio].map(|text| terminal(text));
    let mut body = format!(
        "\n[General]\nAudioFilename: {audio}\nMode: 0\n\n\
         [Metadata]\nTitle:{title}\nArtist:{artist}\nCreator:{creator}\nVersion:{difficulty} (crafted)\nTags:crafted {BY_PLACE}\n\n\
         [Difficulty]\nCircleSize:5\nOverallDifficulty:{USUAL_DIFFICULTY}\nSliderMultiplier:1.4\n\n\
         [TimingPoints]\n{}\n[HitObjects]\n",
        timing_points(chart)
    );
    // A slider's length follows from the timing, as the reader understands it.
    let timed = Beatmap::parse(body.as_bytes())?;
    body.extend(rows(&timed, chart.objects(), &[]).into_iter().map(|row| row + "\n"));
    Ok(sealed(FORMAT_VERSION, &body.replace('\n', "\r\n")))
}

fn timing_points(chart: &Chart) -> String {
    let row = |time: SongTime, length: f64, meter: u32| {
        let begun = &chart.bosses[..chart.bosses.partition_point(|fight| fight.time <= time)];
        let [is_tempo, is_kiai] =
            [length > 0.0, begun.last().is_some_and(|fight| time < fight.end)].map(u8::from);
        (time, format!("{time},{length},{meter},1,0,100,{is_tempo},{is_kiai}\n"))
    };
    let tempos =
        chart.timing.iter().map(|point| row(point.time, f64::from(point.beat_us) / 1e3, point.meter));
    let switches =
        chart.bosses.iter().flat_map(|fight| [fight.time, fight.end]).map(|time| row(time, -100.0, 4));
    let mut rows: Vec<_> = tempos.chain(switches).collect();
    rows.sort_by_key(|&(time, _)| time);
    rows.into_iter().map(|(_, row)| row).collect()
}
