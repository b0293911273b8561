//! The example grids and their frames are from the puzzle, by Eric Wastl.

use aoc_bits::Pool;
use aoc_common::Simulation;
use indoc::indoc;

use super::*;

const EXAMPLE: &str = indoc! {"
    v...>>.vv>
    .vv>>.vv..
    >>.>v>...v
    >>v>>.>.v.
    v>v.vv.v..
    >.>>..v...
    .vv..>.>v.
    v.v..>>v.v
    ....v..v.>
"};

fn answer(text: &str, max_steps: Option<u64>) -> Result<u64, String> {
    part1(&parse(text).unwrap(), max_steps).map_err(|error| error.to_string())
}

fn random_floor(random: &mut fastrand::Rng, width: usize, height: usize) -> Grid<char> {
    let symbols = random.choice(["..>v", ".>v", "......>v", ".>>vv>v"]).unwrap().as_bytes();
    Grid::from_fn(width, height, |_| symbols[random.usize(..symbols.len())] as char)
}

/// Compares the engine of every instruction set with the model, after batches of these lengths.
/// Where there are several strips, some engines get threads.
fn assert_engines_follow_model(mut floor: Grid<char>, batches: &[usize]) {
    let shape = (floor.width(), floor.height());
    let mut engines = InstructionSet::build_for_each(&parse(&floor.to_string()).unwrap());
    if floor.width() > 144 {
        for (engine, threads) in engines.iter_mut().zip([2, 1, 3, 1]) {
            *engine.pool() = Pool::new(threads);
        }
    }
    for &batch in batches {
        let mut moving = 0;
        for _ in 0..batch {
            let next = model::step(&floor);
            moving += usize::from(next != floor);
            floor = next;
        }
        let expected = parse(&floor.to_string()).unwrap();
        for (index, engine) in engines.iter_mut().enumerate() {
            assert_eq!(engine.advance(batch), moving, "{shape:?}, engine {index}");
            assert!(engine.herds() == expected, "{shape:?}, engine {index}, expected\n{floor}");
        }
    }
}

/// The states are rows with spaces between them.
fn assert_frames(states: &[&str]) {
    let floors = states.iter().map(|state| Grid::parse(&state.replace(' ', "\n")).unwrap());
    for (before, after) in floors.tuple_windows() {
        assert_eq!(model::step(&before), after);
        assert_engines_follow_model(before, &[1]);
    }
}

#[test]
fn the_example_stops_in_step_58() {
    assert_eq!(Example::new(solve, EXAMPLE).part1().unwrap(), "58");
    assert!(Example::new(solve, EXAMPLE).part2().is_err());
    assert_engines_follow_model(Grid::parse(EXAMPLE).unwrap(), &[1; 60]);
}

#[test]
fn only_the_first_in_a_queue_advances() {
    assert_frames(&["...>>>>>...", "...>>>>.>..", "...>>>.>.>."]);
    assert_frames(&[">>.v ....", ">.>. ...v"]);
}

#[test]
fn the_south_herd_sees_what_the_east_herd_did() {
    assert_frames(&[
        ".......... .>v....v.. .......>.. ..........",
        ".......... .>........ ..v....v>. ..........",
    ]);
}

#[test]
fn both_edges_wrap() {
    assert_frames(&[
        "...>... ....... ......> v.....> ......> ....... ..vvv..",
        "..vv>.. ....... >...... v.....> >...... ....... ....v..",
        "....v>. ..vv... .>..... ......> v>..... ....... .......",
        "......> ..v.v.. ..>v... >...... ..>.... v...... .......",
        ">...... ..v.... ..>.v.. .>.v... ...>... ....... v......",
    ]);
}

#[test]
fn grids_at_rest_give_1() {
    for text in [".", ">", "v", ">\n.\n>", "v.v", ">v\nv>", "...\n..."] {
        assert_eq!(answer(text, None), Ok(1), "{text:?}");
    }
}

#[test]
fn a_cycle_is_named_with_its_shortest_period() {
    let long_row = format!(">{}", ".".repeat(300));
    for (text, period) in [("...>>>>>...", 11), (">.>.", 2), ("v\n.\n.", 3), (&long_row, 301)] {
        let expected = format!("the herds never stop: the grid repeats every {period} steps");
        assert_eq!(answer(text, None), Err(expected));
    }
    assert!(answer(">.>.", Some(100)).unwrap_err().contains("never"));
}

#[test]
fn the_step_limit_is_exact_and_says_how_to_raise_it() {
    assert_eq!(answer(EXAMPLE, Some(58)), Ok(58));
    let expected = "the herds still move after 57 steps: allow more with --set max-steps=N";
    let error = Example::new(solve, EXAMPLE).param("max-steps", 57).part1().unwrap_err();
    assert!(error.to_string().ends_with(expected), "{error}");

    let by_model = |max_steps| model::part1(parse(EXAMPLE).unwrap().to_grid(), Some(max_steps));
    assert_eq!(by_model(58).unwrap(), 58);
    assert_eq!(by_model(57).unwrap_err().to_string(), expected);
}

#[test]
fn bad_input_is_located() {
    let (wide, tall) = (".".repeat(4097), ".\n".repeat(4097));
    for (text, expected) in [
        (">..\n.#.\n", "2:2: expected '>', 'v' or '.', found '#'"),
        (&wide, "1:4097: the grid is larger than the limit of 4096 x 4096 cells"),
        (&tall, "4097:1: the grid is larger than the limit of 4096 x 4096 cells"),
    ] {
        let error = Example::new(solve, text).part1().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(parse(&wide[1..]).is_ok() && parse(&tall[2..]).is_ok());
}

#[test]
fn threads_start_on_a_large_grid_only() {
    let threads = |width, height| {
        let east = aoc_bits::BitGrid::new(width, height);
        let herds = Herds { south: east.clone(), east };
        InstructionSet::build_for_each(&herds).map(|mut engine| engine.pool().threads())
    };
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(threads(139, 137), [1; 4]);
    assert_eq!(threads(288, 2048), [cores.min(2); 4]);
}

#[test]
fn coming_to_rest_at_any_step_is_no_cycle() {
    for gap in 0..320 {
        let text = format!(">{}v", ".".repeat(gap));
        assert_eq!(answer(&text, Some(gap as u64 + 1)), Ok(gap as u64 + 1));
    }
    assert_eq!(answer(">..v\n...v", None), Ok(3));
}

#[test]
fn engines_follow_the_model_around_every_border() {
    let mut random = fastrand::Rng::with_seed(2021);
    let widths = [1, 2, 23, 24, 25, 63, 64, 65, 143, 144, 145, 191, 192, 193, 288, 289, 600];
    let heights = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 23, 25];
    let some_heights = |width: usize| heights.into_iter().skip(width % 3).step_by(3);
    for width in widths {
        for height in some_heights(width) {
            assert_engines_follow_model(random_floor(&mut random, width, height), &[1, 25, 7]);
        }
    }
}

#[test]
fn two_steps_in_a_sweep_stop_on_the_right_one() {
    let mut random = fastrand::Rng::with_seed(2);
    // From 17 rows on, a band of eight lanes has the three rows that they need.
    for height in 17..50 {
        let symbols = random.choice([".>v", ".>>vv>v"]).unwrap().as_bytes();
        let width = if height % 8 == 0 { 150 } else { random.usize(5..30) };
        let floor = Grid::from_fn(width, height, |_| *random.choice(symbols).unwrap() as char);
        assert_engines_follow_model(floor, &[random.usize(1..24), 48]);
    }
    // A single moving cucumber in a band's top row, which comes to rest in an odd or an even step.
    for gap in 0..6 {
        let mut floor = Grid::new(30, 24, '.');
        floor[Point::new(0, 3)] = '>';
        for y in 0..24 {
            floor[Point::new(gap + 1, y)] = 'v';
        }
        assert_engines_follow_model(floor, &[24]);
    }
}

#[test]
fn strips_that_come_to_rest_are_woken_by_their_neighbours() {
    let mut random = fastrand::Rng::with_seed(25);
    for _ in 0..4 {
        let mut floor = Grid::new(random.usize(290..440), 2, '.');
        for symbol in ['>', '>', 'v', 'v'] {
            let at = Point::new(random.i64(0..floor.width() as i64), random.i64(0..2));
            floor[at] = symbol;
            floor[Point::new(at.x, 1 - at.y)] = if symbol == 'v' { 'v' } else { '.' };
        }
        assert_engines_follow_model(floor, &[24, 100, 24, 300]);
    }
}

#[test]
fn answers_and_periods_are_the_models() {
    let mut random = fastrand::Rng::with_seed(1225);
    for _ in 0..150 {
        let (width, height) = (random.usize(1..10), random.usize(1..10));
        let start = random_floor(&mut random, width, height);
        let mut seen = std::collections::HashMap::new();
        let states = std::iter::successors(Some(start.clone()), |floor| Some(model::step(floor)));
        let repeat = |(floor, step): (_, u64)| Some((step, step - seen.insert(floor, step)?));
        let expected = match states.zip(0..).find_map(repeat).unwrap() {
            (step, 1) => Ok(step),
            (_, period) => {
                Err(format!("the herds never stop: the grid repeats every {period} steps"))
            }
        };
        assert_eq!(answer(&start.to_string(), None), expected, "\n{start}");
    }
}

/// The steps that a playback takes in these `advances`, then its picture and how many last moved.
fn after_advances(text: &str, advances: &[usize]) -> (usize, String, usize) {
    let mut playback = Playback::new(InstructionSet::best().unwrap().build(&parse(text).unwrap()));
    let steps = advances.iter().map(|&steps| playback.advance(steps)).sum();
    let (herds, moved) = playback.current();
    (steps, herds.to_string(), moved)
}

#[test]
fn frames_count_the_moves_of_their_own_step() {
    assert_eq!(after_advances(">>.v\n....", &[0]), (0, ">>.v\n....".into(), 0));
    assert_eq!(after_advances(">>.v\n....", &[1, 0]), (1, ">.>.\n...v".into(), 2));
    assert_eq!(after_advances("...>>>>>...", &[2]), (2, "...>>>.>.>.".into(), 2));
    assert_eq!(after_advances("...>>>>>...", &[1102]).1, after_advances("...>>>>>...", &[24]).1);
}

#[test]
fn frames_end_with_the_first_step_in_which_nothing_moves() {
    let (steps, at_rest, moved) = after_advances(EXAMPLE, &[57]);
    assert!(steps == 57 && moved > 0);
    for advances in [&[58, 1][..], &[57, 5], &[usize::MAX], &[1; 70]] {
        assert_eq!(after_advances(EXAMPLE, advances), (58, at_rest.clone(), 0));
    }
}
