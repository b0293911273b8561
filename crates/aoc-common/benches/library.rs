//! Times the library against plain code that uses only std, on generated inputs.
//!
//! ```text
//! cargo bench -p aoc-common
//! ```

use std::hint::black_box;
use std::time::{Duration, Instant};

use aoc_common::prelude::*;
use fastrand::Rng;

const TURNS: usize = 31;
const SIDE: usize = 141;

fn main() {
    let random = &mut Rng::with_seed(1);
    println!("{:<10}{:<22}{:>10}{:>8}", "Work", "Way", "Median", "Speed");
    integers(random);
    grids(random);
    fewest_steps(random);
    least_cost(random);
}

/// Times the implementations in turns, and prints each one's speed relative to the first. Their
/// results must agree.
fn compare<T: PartialEq>(work: &str, ways: &[(&str, &dyn Fn() -> T)]) {
    assert!(ways.iter().map(|(_, way)| way()).all_equal(), "{work}: the results differ");
    let mut times = vec![Vec::new(); ways.len()];
    for turn in 0..TURNS {
        // The order rotates, because each run affects the caches and the heap of the next.
        for index in (0..ways.len()).map(|index| (index + turn) % ways.len()) {
            let start = Instant::now();
            black_box(ways[index].1());
            times[index].push(start.elapsed());
        }
    }
    let median = |index: usize| -> Duration {
        times[index].iter().copied().sorted().collect_vec()[TURNS / 2]
    };
    for (index, (name, _)) in ways.iter().enumerate() {
        let speed = median(0).div_duration_f64(median(index));
        println!("{work:<10}{name:<22}{:>10.1?}{speed:>7.1}x", median(index));
    }
}

fn integers(random: &mut Rng) {
    let mut number = |most: i64| random.i64(-most..=most);
    let line = |_| format!("p={},{} v={}", number(99), number(99_999), number(1 << 48));
    let text = (0..5000).map(line).join("\n");
    compare(
        "Integers",
        &[
            ("split and parse", &|| split_and_parse(black_box(&text))),
            ("parse::ints", &|| parse::ints::<i64>(black_box(&text)).unwrap()),
        ],
    );
    let by_line = |read: fn(&str) -> Vec<i64>| black_box(&text).lines().map(read).collect_vec();
    compare(
        "By line",
        &[
            ("split and parse", &|| by_line(split_and_parse)),
            ("parse::ints", &|| by_line(|line| parse::ints(line).unwrap())),
        ],
    );
}

fn split_and_parse(text: &str) -> Vec<i64> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}

fn grids(random: &mut Rng) {
    let text = Grid::from_fn(SIDE, SIDE, |_| random.alphabetic()).to_string();
    let plain = || black_box(&text).lines().map(|row| row.as_bytes().to_vec()).collect_vec();
    compare(
        "Grid",
        &[
            ("a Vec for each row", &|| black_box(plain()).len()),
            ("Grid::parse", &|| black_box(Grid::parse(black_box(&text)).unwrap()).height()),
            ("Grid::parse_bytes", &|| {
                black_box(Grid::parse_bytes(black_box(&text)).unwrap()).height()
            }),
        ],
    );
}

/// The steps to the farthest place in a cave.
fn fewest_steps(random: &mut Rng) {
    let walls = &Grid::from_fn(SIDE, SIDE, |at| at.x > 0 && random.u8(..10) < 3);
    let open = |&at: &Point| walls.neighbours4(at).filter(|&to| !walls[to]);
    let plain = || {
        let mut seen = HashSet::from([Point::ORIGIN]);
        let mut queue = VecDeque::from([(Point::ORIGIN, 0)]);
        let mut farthest = None;
        while let Some((at, steps)) = queue.pop_front() {
            farthest = Some(steps);
            queue.extend(open(&at).filter(|&to| seen.insert(to)).map(|to| (to, steps + 1)));
        }
        farthest
    };
    let search = || search::bfs([Point::ORIGIN], open);
    compare(
        "BFS",
        &[
            ("HashSet, VecDeque", &plain),
            ("search::bfs", &|| search().last().map(|(_, steps)| steps)),
            ("on_grid", &|| search().on_grid(walls.size()).last().map(|(_, steps)| steps)),
        ],
    );
}

/// The least toll from corner to corner, for a cart that also pays to turn.
fn least_cost(random: &mut Rng) {
    let tolls = &Grid::from_fn(SIDE, SIDE, |_| random.u32(1..10));
    let start = (Point::ORIGIN, Direction::East);
    let is_goal = |&(at, _): &(Point, Direction)| at == tolls.last_corner();
    let moves = |&(at, facing): &(Point, Direction)| {
        let ways = [(facing, 0), (facing.turn_left(), 20), (facing.turn_right(), 20)];
        ways.into_iter()
            .filter_map(move |(to, fee)| Some(((at + to, to), tolls.get(at + to)? + fee)))
    };
    let plain = || {
        let mut best = HashMap::from([(start, 0)]);
        let mut queue = BinaryHeap::from([(Reverse(0), start)]);
        while let Some((Reverse(cost), state)) = queue.pop() {
            if is_goal(&state) {
                return Some(cost);
            }
            if cost > best[&state] {
                continue;
            }
            for (next, step) in moves(&state) {
                let known = best.entry(next).or_insert(u32::MAX);
                if cost + step < *known {
                    *known = cost + step;
                    queue.push((Reverse(cost + step), next));
                }
            }
        }
        None
    };
    let search = || search::dijkstra([start], moves);
    compare(
        "Dijkstra",
        &[
            ("HashMap, BinaryHeap", &plain),
            ("search::dijkstra", &|| search().cost_to(is_goal)),
            ("on_grid", &|| search().on_grid(tolls.size()).cost_to(is_goal)),
        ],
    );
}
