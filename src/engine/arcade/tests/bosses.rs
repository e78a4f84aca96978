//! Boss parts and lasers.

use super::*;

fn fight() -> Chart {
    with_bosses(beats(&[Air, Ground], 0, 20_000), &[(0, 20_000)])
}

fn destroyed(arcade: &Arcade) -> Vec<Part> {
    Part::ALL.into_iter().filter(|&part| arcade.run().boss(0).part(part).destroyed_at.is_some()).collect()
}

#[test]
fn lasers_sweep_both_lanes_on_the_music_and_hurt_as_saw_blades() {
    let chart = fight();
    let idle = play(&chart, plain_rules(), &[]);
    let sweeps = of_form(&idle, Form::Sweep);
    assert!(sweeps.iter().all(|sweep| sweep.time.ms() % 500 == 0));
    let in_lane = |lane| sweeps.iter().filter(|sweep| sweep.lane() == Some(lane)).count() as u64;
    assert!(in_lane(Air) >= 3 && in_lane(Ground) >= 3);
    // The runner stands in 20 bullets, which hurt half as much as minions, and in every sweep of the ground.
    assert_eq!(idle.result().damage, 20 * 4 + 12 * in_lane(Ground));
}

#[test]
fn hits_in_a_lane_destroy_its_laser_which_silences_it_and_hurts_the_boss() {
    let chart = fight();
    let ground_hits = hits(chart.objects().iter().filter(|object| object.lane() == Some(Ground)).take(9));
    let arcade = play(&chart, plain_rules(), &ground_hits);
    assert_eq!(destroyed(&arcade), [Part::Laser(Ground)]);
    let cannon = arcade.run().boss(0).part(Part::Cannon);
    assert_eq!(cannon.full - cannon.left, cannon.full * 12 / 100);

    let sweeps = of_form(&arcade, Form::Sweep);
    let (before, after): (Vec<&Object>, Vec<_>) =
        sweeps.iter().filter(|sweep| sweep.lane() == Some(Ground)).partition(|sweep| sweep.time < ms(8500));
    assert!(!after.is_empty());
    assert_eq!(arcade.result().damage, 11 * 4 + 12 * before.len() as u64);
}

#[test]
fn only_destroying_the_cannon_beats_the_boss_and_its_last_bullets_are_harmless() {
    let chart = fight();
    let lasers_only = play(&chart, plain_rules(), &hits(&chart.objects()[..20]));
    assert_eq!(destroyed(&lasers_only), [Part::Laser(Air), Part::Laser(Ground)]);
    assert_eq!(figures(&lasers_only).bosses, 0);

    let beaten = play(&chart, plain_rules(), &hits(&chart.objects()[..38]));
    assert_eq!((figures(&beaten).bosses, figures(&beaten).parts), (1, 3));
    assert_eq!((beaten.result().miss, beaten.result().damage), (2, 0));
}

#[test]
fn greats_alone_do_not_beat_a_boss() {
    let chart = fight();
    let late: Vec<_> = hits(chart.objects())
        .into_iter()
        .map(|input| Input { time: input.time + Span::from_ms(55), ..input })
        .collect();
    let arcade = play(&chart, plain_rules(), &late);
    assert_eq!((arcade.result().great, figures(&arcade).bosses), (40, 0));
}

#[test]
fn mashing_overheats_which_holds_the_combo_down_and_spares_the_boss() {
    let chart = fight();
    let with_strays = |every| {
        let strays = (0..20_000).step_by(every).filter(|time| (150..350).contains(&(time % 500)));
        play(&chart, plain_rules(), &merged(hits(chart.objects()), taps(strays.map(|time| (Air, time)))))
    };
    let (calm, wild) = (with_strays(250), with_strays(50));
    assert_eq!((moments(&calm, |what| what == Occurrence::Overheated).len(), figures(&calm).bosses), (0, 1));
    assert_eq!(times(&moments(&wild, |what| what == Occurrence::Overheated)), [800]);
    assert_eq!((destroyed(&wild), wild.result().combo), (vec![], 0));
}
