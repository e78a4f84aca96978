//! What is on the stage at an instant: a pure function of the chart, the referee and the time.

mod effects;

pub(crate) use effects::Effects;
