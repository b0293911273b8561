//! The example grids and their frames are from the puzzle, by Eric Wastl.

use std::collections::HashSet;

use indoc::indoc;

use super::*;
use model::Planter;

const EXAMPLE: &str = indoc! {"
    ....#..
    ..###.#
    #...#.#
    .#...##
    #.###..
    ##.#.##
    .#..#..
"};

fn answers(text: &str) -> (usize, u64) {
    let grove = parse(text).unwrap();
    (part1(&grove).unwrap(), part2(&grove, None).unwrap())
}

/// The planters' smallest rectangle.
fn cropped(all: &HashSet<Planter>) -> Grove {
    let places = || all.iter().map(|planter| planter.place);
    let (west, east) = places().map(|place| place.x).minmax().into_option().unwrap_or((0, -1));
    let (north, south) = places().map(|place| place.y).minmax().into_option().unwrap_or((0, -1));
    let corner = Point::new(west, north);
    let mut planters =
        aoc_bits::BitGrid::new((east - west + 1) as usize, (south - north + 1) as usize);
    places().for_each(|place| planters.paint(place - corner, aoc_bits::mask(0..1)));
    Grove { planters, corner }
}

/// Holds every engine to the model, in batches of these lengths.
fn assert_engines_follow_model(start: &Grid<char>, batches: &[u64]) {
    let shape = (start.width(), start.height());
    let places = start.points().filter(|&place| start[place] == '#');
    let mut all: HashSet<_> = places.map(|place| Planter { place }).collect();
    let mut engines = InstructionSet::build_for_each(&parse(&start.to_string()).unwrap());
    let mut played = 0;
    for &batch in batches {
        let (before, mut moving, mut moved) = (cropped(&all), 0, 0);
        for _ in 0..batch {
            let next = model::round(&all, played);
            moved = next.difference(&all).count();
            moving += u64::from(moved > 0);
            (all, played) = (next, played + 1);
        }
        let expected = cropped(&all);
        if batch == 1 {
            assert_eq!(expected.moved_since(&before), moved);
        }
        for (index, engine) in engines.iter_mut().enumerate() {
            assert_eq!(engine.advance(batch), moving, "{shape:?}, engine {index}, round {played}");
            assert!(engine.grove() == expected, "{shape:?}, engine {index}, round {played}");
        }
    }
}

#[test]
fn the_example_gives_110_and_20() {
    assert_eq!(answers(EXAMPLE), (110, 20));
    assert_engines_follow_model(&Grid::parse(EXAMPLE).unwrap(), &[1; 22]);
}

#[test]
fn planters_that_want_one_cell_both_stay() {
    let states = [
        "## #. .. ##",
        "## .. #. .# #.",
        ".##. #... ...# .... .#..",
        "..#.. ....# #.... ....# ..... ..#..",
    ];
    let states = states.map(|state| state.replace(' ', "\n"));
    for mut engine in InstructionSet::build_for_each(&parse(&states[0]).unwrap()) {
        for state in &states {
            assert_eq!(engine.grove().to_string(), *state);
            engine.advance(1);
        }
    }
    assert_engines_follow_model(&Grid::parse(&states[0]).unwrap(), &[1; 5]);
    assert_eq!(answers(&states[0]), (25, 4));
}

#[test]
fn no_planter_and_a_lone_one_give_0_and_1() {
    for text in [".", "...\n...", "#", "...\n.#."] {
        assert_eq!(answers(text), (0, 1), "{text:?}");
    }
}

#[test]
fn the_round_limit_is_exact_and_says_how_to_raise_it() {
    let grove = parse(EXAMPLE).unwrap();
    assert_eq!(part2(&grove, Some(20)).unwrap(), 20);
    let expected = "the planters still move after 19 rounds: allow more with --set max-steps=N";
    assert_eq!(part2(&grove, Some(19)).unwrap_err().to_string(), expected);
}

#[test]
fn engines_follow_the_model_around_every_border() {
    let mut random = fastrand::Rng::with_seed(2022);
    let wide = [63, 64, 65, 169, 170, 171, 186, 192, 193, 350, 351, 373].map(|width| (width, 3));
    let high = (1..26).map(|height| (1 + height % 7, height));
    for (width, height) in wide.into_iter().chain(high) {
        let density = random.choice([0.2, 0.5, 0.9]).unwrap();
        let symbol = |_| if random.f64() < density { '#' } else { '.' };
        assert_engines_follow_model(&Grid::from_fn(width, height, symbol), &[1, 1, 1, 1, 9]);
    }
}

#[test]
fn the_field_grows_in_every_direction() {
    for (width, height) in [(170, 1), (1, 60), (12, 12)] {
        assert_engines_follow_model(&Grid::new(width, height, '#'), &[1, 30, 1, 1, 100]);
    }
}

#[test]
fn crowds_at_the_far_corners_spread_outwards() {
    let near_an_end = |at: i64, length: i64| at < 6 || at >= length - 6;
    let symbol =
        |at: Point| if near_an_end(at.x, 168) && near_an_end(at.y, 30) { '#' } else { '.' };
    assert_engines_follow_model(&Grid::from_fn(168, 30, symbol), &[1; 70]);
}
