//! Tests of a siege in time.

use super::*;
use crate::grid::Point;

/// The time from one frame to the next.
const TICK: f32 = 1.0 / 60.0;

fn times(motion: &Motion, tick: f32) -> impl DoubleEndedIterator<Item = f32> {
    (0..=(motion.duration() / tick).ceil() as usize).map(move |number| number as f32 * tick)
}

fn collapse(map: &Map) -> Timeline {
    played(map, vec![Step::new(Verb::Collapse, HERE)], Rolls::Always)
}

/// Three shots crack a hall of three floors, break one, and bring all down.
fn bombardment() -> Timeline {
    played(&hall(&[1, 2, 3], 2), vec![fire(AT, 3)], Rolls::Always)
}

fn count(frame: &MotionFrame, kind: ParticleKind) -> usize {
    frame.particles.iter().filter(|particle| particle.kind == kind).count()
}

#[test]
fn a_time_gives_the_same_frame_in_any_order_and_wherever_the_timeline_stands() {
    let motion = Motion::of(&bombardment());
    let forwards: Vec<_> = times(&motion, 0.17).map(|time| motion.frame(time)).collect();
    let mut again = bombardment();
    again.seek(2);
    let again = Motion::of(&again);
    let backwards: Vec<_> = times(&again, 0.17).rev().map(|time| again.frame(time)).collect();
    assert!(forwards.iter().eq(backwards.iter().rev()));
    assert!(forwards.iter().filter(|frame| !frame.is_empty()).count() > forwards.len() / 2);
}

#[test]
fn nothing_is_in_the_air_before_the_start_or_at_the_end() {
    let timeline = bombardment();
    let motion = Motion::of(&timeline);
    for time in [f32::NEG_INFINITY, -1.0, 0.0, motion.duration(), f32::INFINITY, f32::NAN] {
        assert!(motion.frame(time).is_empty(), "at {time}");
    }
    assert_eq!([0.0, motion.duration()].map(|time| motion.beat_at(time)), [0, timeline.last_beat()]);
    // What is there last has already faded.
    let last = motion.frame(motion.duration() - TICK);
    assert!(last.slabs.is_empty() && last.cracks.is_empty());
    assert!(last.particles.iter().all(|particle| particle.opacity < 0.02));
    assert!(last.daylight.iter().all(|daylight| daylight.strength < 0.02));

    let nothing = Motion::of(&Timeline::empty(timeline.start()));
    assert_eq!(
        (nothing.duration(), nothing.beat_at(1.0), nothing.frame(1.0)),
        (0.0, 0, MotionFrame::default())
    );
}

#[test]
fn a_slab_takes_the_place_of_its_hex_moves_without_a_jump_and_crumbles_away() {
    let mut timeline = bombardment();
    let motion = Motion::of(&timeline);
    let grid = timeline.map().grid();
    let mut before = MotionFrame::default();
    let mut slabs_seen = 0;
    for time in times(&motion, TICK) {
        let frame = motion.frame(time);
        timeline.seek(motion.beat_at(time));
        let find = |frame: &MotionFrame, slab: &Slab| {
            frame.slabs.iter().find(|other| (other.at, other.layer) == (slab.at, slab.layer)).copied()
        };
        for slab in &frame.slabs {
            assert!(timeline.map().hex(slab.layer.max(L1), slab.at).void, "{slab:?} is still on the map");
            let at_rest = Slab {
                position: Position { point: grid.centre(slab.at), depth: slab.layer.get() as f32, lift: 0.0 },
                tilt: Point::ZERO,
                scale: 1.0,
                ..*slab
            };
            slabs_seen += usize::from(find(&before, slab).is_none());
            let old = find(&before, slab).unwrap_or(at_rest);
            assert!((0.0..0.12).contains(&(slab.position.depth - old.position.depth)), "{old:?} to {slab:?}");
            assert!(slab.position.point.distance(old.position.point) < 0.05, "{old:?} to {slab:?}");
            assert!(slab.tilt.distance(old.tilt) < 0.1 && (0.0..0.1).contains(&(old.scale - slab.scale)));
        }
        assert!(before.slabs.iter().all(|slab| find(&frame, slab).is_some() || slab.scale < 0.1));
        before = frame;
    }
    // The hall has 19 columns, each of three floors and the surface.
    assert_eq!(slabs_seen, 19 * 4);
}

#[test]
fn each_floor_waits_until_the_one_above_lands_on_it() {
    let motion = Motion::of(&collapse(&hall(&[1, 2, 3], 0)));
    let mut deepest = 0.0_f32;
    for frame in times(&motion, TICK).map(|time| motion.frame(time)) {
        for pair in frame.slabs.windows(2) {
            let [upper, lower] = [pair[0].position.depth, pair[1].position.depth];
            assert!(upper < lower, "{pair:?}");
            assert!(lower == pair[1].layer.get() as f32 || lower - upper < 0.1, "{pair:?}");
        }
        deepest = frame.slabs.first().map_or(deepest, |surface| surface.position.depth);
    }
    assert!(deepest > 3.0 && deepest < 4.0, "the surface ends at {deepest}");
}

#[test]
fn daylight_falls_only_into_a_breach_and_no_slab_passes_through_rock() {
    // Each case has the hollow floors, and for each layer how many floors its slab passes, if it has one.
    for (floors, passed, has_daylight) in [
        (&[1][..], [Some(1), Some(0), None, None], true),
        (&[1, 3], [Some(1), Some(0), None, Some(0)], true),
        (&[2, 3], [Some(0), None, Some(1), Some(0)], false),
    ] {
        let motion = Motion::of(&collapse(&hall(floors, 0)));
        let frames: Vec<_> = times(&motion, 0.05).map(|time| motion.frame(time)).collect();
        let deepest = |layer: usize| {
            let slabs = frames.iter().flat_map(|frame| &frame.slabs).filter(|slab| slab.layer.get() == layer);
            slabs.map(|slab| slab.position.depth as usize - layer).max()
        };
        assert_eq!([0, 1, 2, 3].map(deepest), passed, "{floors:?}");
        assert_eq!(frames.iter().any(|frame| !frame.daylight.is_empty()), has_daylight, "{floors:?}");
    }
}

#[test]
fn a_surface_that_is_already_open_does_not_fall_again() {
    let mut map = hall(&[2], 0);
    map.paint(L1, [AT], &Paint::put(Plane::State, "void"));
    let motion = Motion::of(&collapse(&map));
    let layers: Vec<_> =
        motion.frame(motion.span_of(1).start).slabs.iter().map(|slab| slab.layer.get()).collect();
    assert_eq!(layers, [2]);
}

#[test]
fn a_shot_lands_on_its_hex_as_its_beat_starts_and_cracks_spread_from_there() {
    let timeline = bombardment();
    let motion = Motion::of(&timeline);
    let target = timeline.map().grid().centre(AT);
    let impact = motion.span_of(1).start;
    let flying = motion.frame(impact - 0.001);
    let shot = flying.particles.iter().find(|particle| particle.kind == ParticleKind::Shot).unwrap();
    assert!(shot.position.point.distance(target) < 0.1 && shot.position.lift < 0.1, "{shot:?}");
    assert_eq!((motion.beat_at(impact - 0.001), motion.beat_at(impact)), (0, 1));
    assert!(flying.cracks.is_empty() && count(&flying, ParticleKind::Dust) == 0);

    let [early, late] = [0.03, 0.09].map(|seconds| motion.frame(impact + seconds));
    let length = |frame: &MotionFrame| -> f32 {
        frame
            .cracks
            .iter()
            .filter(|crack| crack.layer == L1)
            .map(|crack| crack.ends[0].distance(crack.ends[1]))
            .sum()
    };
    assert!(0.0 < length(&early) && length(&early) < length(&late));
    assert!(count(&early, ParticleKind::Shot) == 0 && count(&early, ParticleKind::Debris) > 0);
}

#[test]
fn a_shot_with_splash_flies_once_whatever_it_brings_down() {
    let rules = modded(r#"weapons: [(id: "mortar", splash: (radius: 1, share: 0.5))]"#);
    let mut map = Map::new(Grid::default(), &rules);
    // The two caves lie on opposite sides of the target, which is rock.
    map.paint(L1, [at(19, 20), at(21, 20)], &Paint::put(Plane::State, "raw_cavern"));
    let timeline = played(&map, vec![Step { weapon: "mortar".into(), ..fire(AT, 3) }], Rolls::Always);
    assert_eq!(timeline.losses().fallen, 2);
    let motion = Motion::of(&timeline);
    let landing =
        |beat| count(&motion.frame_of(beat..=beat, motion.span_of(beat).start - 0.01), ParticleKind::Shot);
    assert_eq!((1..=timeline.last_beat()).map(landing).sum::<usize>(), 3);
}

#[test]
fn the_waves_of_a_cascade_overlap_and_take_no_longer_than_they_do_in_steps() {
    let timeline = collapse(&hall(&[1], 6));
    let motion = Motion::of(&timeline);
    let grid = timeline.map().grid();
    let frame = motion.frame(motion.span_of(5).start);
    let falling = frame.slabs.iter().filter(|slab| slab.position.depth > slab.layer.get() as f32);
    let rings: std::collections::BTreeSet<_> = falling.map(|slab| grid.distance(AT, slab.at)).collect();
    assert!(rings.len() >= 3, "{rings:?}");

    let stepped = Motion::stepped(&timeline);
    assert!(motion.duration() <= stepped.duration());
    assert!(times(&stepped, 0.1).all(|time| stepped.frame(time).is_empty()));
}

#[test]
fn a_slab_looks_as_its_hex_did_just_before_it_fell() {
    let motion = Motion::of(&bombardment());
    let state = |layer, at| motion.ground().hex(LayerIndex::new(layer), at).content[Plane::State].as_str();
    assert_eq!([state(1, AT), state(2, AT), state(1, at(21, 20))], ["rubble", "cracked", "raw_cavern"]);
}

#[test]
fn cracks_cross_a_seam_by_the_short_way() {
    let grid = Grid::new(8, 4, Layout::default(), Wrap::new(true, false)).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    map.paint(L1, [at(0, 1), at(7, 1)], &Paint::put(Plane::State, "raw_cavern"));
    let motion =
        Motion::of(&played(&map, vec![Step::new(Verb::Collapse, Target::Hex(at(0, 1)))], Rolls::Always));
    let frame = motion.frame_of(2..=2, motion.span_of(2).start);
    // They start on the eastern edge of the last column, which is 1 long and half of √3 from its centre.
    let start = frame.cracks[0].ends[0] - grid.centre(at(7, 1));
    assert!((start.x - 0.866).abs() < 0.01 && start.y.abs() < 0.5, "{start}");
}

#[test]
fn a_vast_collapse_keeps_to_the_limits_of_a_frame_and_can_be_wound_back() {
    let grid = Grid::new(80, 80, Layout::default(), Wrap::default()).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    for floor in [1, 2, 3] {
        map.paint(LayerIndex::new(floor), grid.coords(), &Paint::put(Plane::State, "raw_cavern"));
    }
    let middle = at(40, 40);
    let mut timeline = played(&map, vec![Step::new(Verb::Collapse, Target::Hex(middle))], Rolls::Always);
    let motion = Motion::of(&timeline);
    // Ring 36 has 216 columns, so its 864 slabs alone are over the limit for a beat.
    assert!((200..=400).contains(&motion.frame_of(37..=37, motion.span_of(37).start).slabs.len()));
    for frame in times(&motion, 0.9).map(|time| motion.frame(time)) {
        assert!(frame.slabs.len() <= 4000 && frame.particles.len() + frame.cracks.len() <= 12_000);
    }

    // Beat `n` brings down the columns that are less than `n` from the middle.
    for beat in [38, 21, 20, 30, 2, 0, 25] {
        timeline.seek(beat);
        let has_fallen = |at: Coord| (grid.distance(middle, at) as usize) < beat;
        assert_eq!(timeline.losses().fallen, grid.coords().filter(|at| has_fallen(*at)).count());
        assert!(grid.coords().all(|at| timeline.map().hex(L1, at).void == has_fallen(at)), "beat {beat}");
    }
}
