use proptest::prelude::*;

use super::*;

#[test]
fn any_schedule_of_frames_gives_the_events_of_one_step() {
    let frames = prop::collection::vec((0..4800_i64, -1..=1_i64), 0..200);
    let modifiers = prop::sample::select(&["", "no-fail", "strict,no-fail,manual-fever"][..]);
    check(400, (any_chart(), any_inputs(), frames, modifiers), |(chart, inputs, frames, modifiers)| {
        let mut frames: Vec<_> =
            frames.iter().map(|(time, nudge)| SongTime::from_micros(time * 1000 + nudge)).collect();
        frames.sort();
        let mut stepped = Judge::new(Arc::new(chart.clone()), Rules::new(modifiers.parse().unwrap()));
        let mut waiting = inputs.iter().peekable();
        for frame in frames.into_iter().chain([SongTime::DUSK]) {
            while let Some(&input) = waiting.next_if(|input| input.time <= frame) {
                stepped.input(input);
            }
            stepped.advance_to(frame);
        }
        let whole = judged(chart.objects(), &inputs, modifiers);
        assert_eq!(stepped.tally.events(), whole.tally.events());
        assert_eq!(stepped.tally.result(), whole.tally.result());
    });
}

#[test]
fn events_are_in_order_and_everything_that_counts_is_judged_once() {
    check(400, (any_chart(), any_inputs()), |(chart, inputs)| {
        let judge = judged(chart.objects(), &inputs, "no-fail");
        assert!(judge.tally.events().is_sorted_by_key(|event| event.time));
        for (index, object) in chart.objects().iter().enumerate() {
            let judgements = judge.tally.events().iter().filter_map(Event::judgement);
            let count = judgements.filter(|judgement| judgement.object == index).count();
            let expected = match object.kind.name() {
                "note_sheet" => 2..=2,
                "ghost" | "note" | "heart" => 0..=1,
                _ => 1..=1,
            };
            assert!(expected.contains(&count), "{object} was judged {count} times");
        }
    });
}
