//! The example grids and their frames are from the puzzle, by Eric Wastl.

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

/// Holds every engine to the model, in batches of these lengths.
fn assert_engines_follow_model(mut floor: Grid<char>, batches: &[usize]) {
    let shape = (floor.width(), floor.height());
    let mut engines = InstructionSet::build_for_each(&parse(&floor.to_string()).unwrap());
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
    assert_eq!(answer(EXAMPLE, None), Ok(58));
    assert_engines_follow_model(Grid::parse(EXAMPLE).unwrap(), &[1; 60]);
}

#[test]
fn a_queue_loses_only_its_head() {
    assert_frames(&["...>>>>>...", "...>>>>.>..", "...>>>.>.>."]);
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
}

#[test]
fn the_step_limit_is_exact_and_says_how_to_raise_it() {
    assert_eq!(answer(EXAMPLE, Some(58)), Ok(58));
    let expected = "the herds still move after 57 steps: allow more with --set max-steps=N";
    assert_eq!(answer(EXAMPLE, Some(57)), Err(expected.into()));
}

#[test]
fn coming_to_rest_at_any_step_is_no_cycle() {
    for gap in 0..320 {
        assert_eq!(answer(&format!(">{}v", ".".repeat(gap)), None), Ok(gap as u64 + 1));
    }
}

#[test]
fn engines_follow_the_model_around_every_border() {
    let mut random = fastrand::Rng::with_seed(2021);
    let widths = [1, 2, 23, 24, 25, 63, 64, 65, 143, 144, 145, 191, 192, 193, 288, 289];
    let heights = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 23, 25];
    let some_heights = |width: usize| heights.into_iter().skip(width % 3).step_by(3);
    for width in widths {
        for height in some_heights(width) {
            assert_engines_follow_model(random_floor(&mut random, width, height), &[1, 24, 1, 7]);
        }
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
        assert_engines_follow_model(floor, &[24; 19]);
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

#[test]
fn movers_are_counted() {
    let [before, after] = [">>.v\n....", ">.>.\n...v"].map(|text| parse(text).unwrap());
    assert_eq!(after.moved_since(&before), 2);
    assert_eq!(after.to_string(), ">.>.\n...v");
}
