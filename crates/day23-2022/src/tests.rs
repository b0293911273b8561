//! The example grids and their frames are from the puzzle, by Eric Wastl.

use aoc_bits::{BitGrid, Crew};
use aoc_common::Simulation;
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

/// The day's answers, which must be the model's too.
fn both_parts(text: &str) -> (usize, u64) {
    let (empty_cells, rounds) = model::both_parts(parse(text).unwrap().planters(), None).unwrap();
    assert_eq!(answers(solve, text).unwrap(), [empty_cells.to_string(), rounds.to_string()]);
    (empty_cells, rounds)
}

/// The planters' smallest rectangle.
fn cropped(all: &HashSet<Planter>) -> Grove {
    let Some(area) = Rect::around(all.iter().map(|planter| planter.place)) else {
        return Grove { planters: BitGrid::new(0, 0), corner: Point::ORIGIN };
    };
    let mut planters = BitGrid::new(area.size().x as usize, area.size().y as usize);
    for planter in all {
        planters.paint(planter.place - area.min, aoc_bits::mask(0..1));
    }
    Grove { planters, corner: area.min }
}

/// Holds every engine to the model, in batches of these lengths. With several strips, some
/// engines get threads.
fn assert_engines_follow_model(start: &Grid<char>, batches: &[u64]) {
    let shape = (start.width(), start.height());
    let mut all: HashSet<_> = start.find_all(&'#').map(|place| Planter { place }).collect();
    let mut engines = InstructionSet::build_for_each(&parse(&start.to_string()).unwrap());
    if start.width() > 150 {
        for (engine, threads) in engines.iter_mut().zip([2, 1, 3, 1]) {
            *engine.crew() = Crew::new(threads);
        }
    }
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
    assert_eq!(both_parts(EXAMPLE), (110, 20));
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
    assert_eq!(both_parts(&states[0]), (25, 4));
}

#[test]
fn no_planter_and_a_lone_one_give_0_and_1() {
    for text in [".", "...\n...", "#", "...\n.#."] {
        assert_eq!(both_parts(text), (0, 1), "{text:?}");
    }
}

#[test]
fn the_round_limit_is_exact_and_says_how_to_raise_it() {
    let grove = parse(EXAMPLE).unwrap();
    assert_eq!(part2(&grove, Some(20)).unwrap(), 20);
    let expected = "the planters still move after 19 rounds: allow more with --set max-steps=N";
    let error = answers_with(solve, EXAMPLE, &[("max-steps", "19")]).unwrap_err();
    assert!(error.to_string().ends_with(expected), "{error}");

    assert_eq!(model::both_parts(grove.planters(), Some(20)).unwrap(), (110, 20));
    assert_eq!(model::both_parts(grove.planters(), Some(19)).unwrap_err().to_string(), expected);
}

#[test]
fn bad_input_is_located() {
    let (wide, tall) = (".".repeat(1025), ".\n".repeat(1025));
    for (text, expected) in [
        ("#..\n.x.\n", "2:2: expected '#' or '.', found 'x'"),
        (&wide, "1:1025: the grid is larger than the limit of 1024 x 1024 cells"),
        (&tall, "1025:1: the grid is larger than the limit of 1024 x 1024 cells"),
    ] {
        let error = answers(solve, text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(parse(&wide[1..]).is_ok() && parse(&tall[2..]).is_ok());
}

#[test]
fn frames_keep_their_place_and_end_with_the_first_round_in_which_nobody_moves() {
    let after_leaps = |leaps: &[usize]| {
        let start = parse("...\n.##\n.#.\n...\n.##").unwrap();
        let mut film = Film::new(InstructionSet::best().unwrap().build(&start));
        let rounds: usize = leaps.iter().map(|&leap| film.advance(leap)).sum();
        let (grove, moved) = film.present();
        format!("{rounds}: {moved} to {} {grove}", grove.corner).replace('\n', " ")
    };
    assert_eq!(after_leaps(&[0]), "0: 0 to 1,1 ## #. .. ##");
    assert_eq!(after_leaps(&[1, 0]), "1: 3 to 1,0 ## .. #. .# #.");
    assert_eq!(after_leaps(&[2]), "2: 5 to 0,1 .##. #... ...# .... .#..");
    for leaps in [&[4, 1][..], &[3, 5], &[usize::MAX], &[1; 9]] {
        assert_eq!(after_leaps(leaps), "4: 0 to -1,0 ..#.. ....# #.... ....# ..... ..#..");
    }
}

#[test]
fn threads_start_on_a_large_field_only() {
    let threads = |width, height, rounds| {
        let mut planters = BitGrid::new(width, height);
        planters.paint(Point::ORIGIN, aoc_bits::mask(0..60));
        planters.paint(Point::new(width as i64 - 1, height as i64 - 1), aoc_bits::mask(0..1));
        let grove = Grove { planters, corner: Point::ORIGIN };
        let mut engine = InstructionSet::best().unwrap().build(&grove);
        assert_eq!(engine.advance(rounds), rounds);
        engine.crew().threads()
    };
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!([threads(200, 200, 20), threads(200, 2100, 10)], [1, 1]);
    assert_eq!(threads(200, 2100, 20), cores.min(2));
}

#[test]
fn engines_follow_the_model_around_every_border() {
    let mut random = fastrand::Rng::with_seed(2022);
    let wide = [63, 65, 152, 153, 168, 192, 193, 316, 317, 490].map(|width| (width, 3));
    let high = (1..26).map(|height| (1 + height % 7, height));
    for (width, height) in wide.into_iter().chain(high) {
        let density = random.choice([0.2, 0.5, 0.9]).unwrap();
        let symbol = |_| if random.f64() < density { '#' } else { '.' };
        assert_engines_follow_model(&Grid::from_fn(width, height, symbol), &[1, 1, 2, 9]);
    }
}

#[test]
fn the_field_grows_in_every_direction() {
    for (width, height) in [(152, 1), (1, 60), (12, 12)] {
        assert_engines_follow_model(&Grid::new(width, height, '#'), &[1, 30, 1, 1, 100]);
    }
}

#[test]
fn the_field_grows_on_one_side_alone() {
    // A lone planter at the other end makes the field as wide as a strip allows.
    for (lone, crowd) in [(0, 140..152), (151, 0..12)] {
        let is_planter = |at: Point| at == Point::new(lone, 0) || crowd.contains(&at.x);
        assert_engines_follow_model(&Grid::from_fn(152, 12, is_planter).picture(), &[150]);
    }
}

#[test]
fn crowds_at_the_far_corners_spread_outwards() {
    let near_an_end = |at: i64, length: i64| at < 6 || at >= length - 6;
    let symbol =
        |at: Point| if near_an_end(at.x, 152) && near_an_end(at.y, 30) { '#' } else { '.' };
    assert_engines_follow_model(&Grid::from_fn(152, 30, symbol), &[1, 3, 4, 62]);
}

#[test]
fn strips_that_come_to_rest_are_woken_by_their_neighbours() {
    let mut random = fastrand::Rng::with_seed(23);
    // The lone planters in the corners put the border between two strips at column 100.
    for west in (76..124).step_by(3) {
        let is_planter = |at: Point| match (at.x, at.y) {
            (0, 0) | (199, 11) => true,
            (x, y) if (west..west + 4).contains(&x) && (4..8).contains(&y) => random.u8(..4) > 0,
            (x, y) => (84..116).contains(&x) && x % 2 == 0 && y % 2 == 1 && y < 8 && y > 2,
        };
        let start = Grid::from_fn(200, 12, is_planter).picture();
        assert_engines_follow_model(&start, &[4, 12]);
    }
}
