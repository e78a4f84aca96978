//! The most that a beatmap may hold. A dense 90-minute marathon is about 6 MB and 150,000 objects.

pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
pub(super) const MAX_OBJECTS: usize = 400_000;
pub(super) const MAX_TIMING_POINTS: usize = 1_000_000;
/// In the path of one slider.
pub(super) const MAX_CONTROL_POINTS: usize = 500_000;
/// In all the sliders whose path has to be measured, which costs a hundred times as much as reading it.
pub(super) const MAX_MEASURED_POINTS: usize = 1_000_000;
/// Further warnings are only counted.
pub(super) const MAX_WARNINGS: usize = 1000;

// osu! skips a line that passes one of these, and so do we.
pub(crate) const MAX_SPANS: u16 = 9000;
pub(crate) const MAX_COORDINATE: f64 = 131_072.0;
pub(super) const MAX_NUMBER: f64 = i32::MAX as f64;
