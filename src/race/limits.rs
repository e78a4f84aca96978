//! What the protocol allows. The manual's page on races states each of these.

use crate::base::time::Span;

const MIB: usize = 1 << 20;

/// In a room, with those who watch.
pub(crate) const MAX_PLAYERS: usize = 16;
pub(crate) const MAX_MESSAGE_BYTES: usize = 128 << 10;
/// Each kibibyte of text counts as a message more.
pub(crate) const MESSAGES_A_SECOND: i64 = 500;
pub(crate) const MESSAGES_AT_ONCE: i64 = 1000;
/// Requests for pieces that the server does not have yet.
pub(crate) const MAX_OPEN_WANTS: usize = 256;

pub(crate) const MAX_SONG_BYTES: usize = 128 * MIB;
pub(crate) const MAX_CHART_BYTES: usize = 32 * MIB;
pub(crate) const MAX_RECORD_BYTES: usize = 320 * MIB;
/// A dense 90-minute marathon has half as many objects, and takes half as many inputs.
pub(crate) const MAX_OBJECTS: usize = 200_000;
pub(crate) const MAX_INPUTS: usize = 500_000;
pub(crate) const LONGEST_SONG: Span = Span::from_ms(3 * 3_600_000);
/// How far a batch may be ahead of the server's idea of the song, in real time.
pub(crate) const MAX_LEAD: Span = Span::from_ms(1000);

/// A connection that says nothing for this long is closed.
pub(crate) const LONGEST_SILENCE: Span = Span::from_ms(30_000);
/// A host who is not heard from for this long hands over.
pub(crate) const HOST_AWAY: Span = Span::from_ms(15_000);
/// How long a player's place is kept outside a race. In one it is kept to the end.
pub(crate) const PLACE_KEPT: Span = Span::from_ms(60_000);
/// How long the results wait, after the song, for a player who is cut off.
pub(crate) const RESULTS_WAIT: Span = Span::from_ms(20_000);
/// A room with no race for this long is closed.
pub(crate) const LONGEST_IDLE: Span = Span::from_ms(2 * 3_600_000);
