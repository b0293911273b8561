use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::{Direction, Point, Rect};

/// A small graph whose nodes are the points of one row, so that `on_grid` applies.
#[derive(Debug)]
struct Puzzle {
    size: Point,
    edges: Vec<(Point, Point, u64)>,
    starts: Vec<Point>,
    goals: Vec<Point>,
}

impl Puzzle {
    fn random(seed: u64, nodes: i64, cost: impl Fn(&mut Rng) -> u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let node = |random: &mut Rng| Point::new(random.i64(0..nodes), 0);
        let edge = |random: &mut Rng| (node(random), node(random), cost(random));
        Self {
            size: Point::new(nodes, 1),
            edges: (0..random.i64(0..3 * nodes)).map(|_| edge(random)).collect(),
            starts: (0..random.usize(..4)).map(|_| node(random)).collect(),
            goals: (0..random.usize(1..3)).map(|_| node(random)).collect(),
        }
    }

    fn steps(&self, at: &Point) -> Vec<(Point, u64)> {
        self.edges.iter().filter(|edge| edge.0 == *at).map(|&(_, to, cost)| (to, cost)).collect()
    }

    /// Bellman and Ford's way: try every edge until nothing improves.
    fn plain_costs(&self) -> Vec<(Point, u64)> {
        let mut costs = vec![u64::MAX; self.size.x as usize];
        for start in &self.starts {
            costs[start.x as usize] = 0;
        }
        for _ in 0..self.size.x {
            for (from, to, step) in &self.edges {
                let total = costs[from.x as usize].saturating_add(*step);
                costs[to.x as usize] = total.min(costs[to.x as usize]);
            }
        }
        Rect::of_size(self.size).points().zip(costs).filter(|&(_, cost)| cost < u64::MAX).collect()
    }

    /// Tries every walk that meets no node more than twice, and keeps the cheapest.
    fn plain_best_walks(&self) -> Vec<(Vec<Point>, u64)> {
        let least = self.plain_costs();
        let mut walks = self.starts.iter().map(|&start| (vec![start], 0)).collect_vec();
        let mut finished = Vec::new();
        while let Some((walk, cost)) = walks.pop() {
            let at = walk[walk.len() - 1];
            if self.goals.contains(&at) {
                finished.push((walk, cost));
                continue;
            }
            for (to, step) in self.steps(&at).into_iter().unique() {
                let visits = walk.iter().filter(|&&node| node == to).count();
                if visits < 2 && least.contains(&(to, cost + step)) {
                    walks.push(([&walk[..], &[to]].concat(), cost + step));
                }
            }
        }
        finished.into_iter().unique().min_set_by_key(|&(_, cost)| cost)
    }

    #[track_caller]
    fn check_costs(&self, found: Vec<(Point, u64)>) {
        assert!(found.is_sorted_by_key(|&(_, cost)| cost), "{self:?}");
        assert_eq!(found.into_iter().sorted().collect_vec(), self.plain_costs(), "{self:?}");
    }

    #[track_caller]
    fn check_paths(&self, path: Option<(Vec<Point>, u64)>, best: Option<(&[Point], Option<u64>)>) {
        let walks = self.plain_best_walks();
        if walks.is_empty() {
            return assert_eq!((path, best), (None, None), "{self:?}");
        }
        assert!(walks.contains(&path.unwrap()), "{self:?}");
        let (states, count) = best.unwrap();
        let used = walks.iter().flat_map(|(walk, _)| walk).unique();
        assert!(states.iter().sorted().eq(used.sorted()), "{self:?}");
        let is_finite = walks.iter().all(|(walk, _)| walk.iter().all_unique());
        assert_eq!(count, is_finite.then_some(walks.len() as u64), "{self:?}");
    }
}

#[test]
fn dijkstra_finds_the_least_costs_of_any_size() {
    for seed in 0..200 {
        let bits = seed % 58;
        let puzzle = Puzzle::random(seed, 30, |random| random.u64(..=1 << bits) >> random.u8(..8));
        let search = || dijkstra(puzzle.starts.clone(), |at| puzzle.steps(at));
        puzzle.check_costs(search().collect());
        puzzle.check_costs(search().on_grid(puzzle.size).collect());
    }
}

#[test]
fn dijkstra_finds_the_best_paths_also_with_free_steps() {
    for seed in 0..1000 {
        let puzzle = Puzzle::random(seed, 7, |random| random.u64(..3));
        let search = || dijkstra(puzzle.starts.clone(), |at| puzzle.steps(at));
        let is_goal = |at: &Point| puzzle.goals.contains(at);
        let best = search().best_paths(is_goal);
        assert_eq!(best.as_ref().map(BestPaths::cost), search().cost_to(is_goal));
        let best = best.as_ref().map(|best| (best.states(), best.count().ok()));
        puzzle.check_paths(search().path_to(is_goal), best);
    }
}

/// The estimates are random parts of the true cost, so many fall by more than a step costs.
#[test]
fn astar_finds_a_best_path_with_any_estimate_that_is_not_too_high() {
    for seed in 0..300 {
        let most = [3, 50, 1 << 40][seed as usize % 3];
        let puzzle = Puzzle::random(seed, 12, |random| random.u64(..most));
        let backwards = Puzzle {
            size: puzzle.size,
            edges: puzzle.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect(),
            starts: puzzle.goals.clone(),
            goals: Vec::new(),
        };
        let mut random = Rng::with_seed(seed);
        let mut estimates = [(); 12].map(|()| random.u64(..9 * most));
        for (at, remaining) in backwards.plain_costs() {
            estimates[at.x as usize] = [0, remaining, random.u64(..=remaining)][random.usize(..3)];
        }
        let search =
            || astar(puzzle.starts.clone(), |at| puzzle.steps(at), |at| estimates[at.x as usize]);
        let is_goal = |at: &Point| puzzle.goals.contains(at);
        let walks = puzzle.plain_best_walks();
        let least = walks.first().map(|&(_, cost)| cost);
        assert_eq!(search().cost_to(is_goal), least, "{puzzle:?}");
        assert_eq!(search().on_grid(puzzle.size).cost_to(is_goal), least, "{puzzle:?}");
        let path = search().path_to(is_goal);
        assert!(path.map_or(walks.is_empty(), |path| walks.contains(&path)), "{puzzle:?}");
    }
}

#[test]
fn astar_expands_a_state_again_when_it_finds_a_cheaper_way_there() {
    // The exact estimate of state 1 delays it, so state 2 is first reached directly.
    let steps = [vec![(1, 1), (2, 5)], vec![(2, 1)], vec![(3, 100)]];
    let search = astar([0], |&at: &usize| steps[at].clone(), |&at| [0, 101, 0, 0][at]);
    assert_eq!(search.path_to(|&at| at == 3), Some((vec![0, 1, 2, 3], 102)));
}

#[test]
fn astar_with_an_exact_estimate_expands_only_one_path() {
    let (goal, mut expanded) = (Point::new(30, -20), 0);
    let steps = |at: &Point| {
        expanded += 1;
        at.neighbours4().map(|to| (to, 1))
    };
    let cost = astar([Point::ORIGIN], steps, |at| at.manhattan(goal)).cost_to(|&at| at == goal);
    assert_eq!((cost, expanded), (Some(50), 50));
}

#[test]
#[should_panic(expected = "the estimate of a search cannot be negative")]
fn a_negative_estimate_panics() {
    _ = astar([0], |n| [(n + 1, 1)], |_| -1);
}

#[test]
fn bfs_finds_the_least_steps_and_their_paths() {
    for seed in 0..400 {
        let puzzle = Puzzle::random(seed, 12, |_| 1);
        let next = |at: &Point| puzzle.steps(at).into_iter().map(|(to, _)| to);
        let search = || bfs(puzzle.starts.clone(), next);
        let is_goal = |at: &Point| puzzle.goals.contains(at);
        assert!(search().eq(search().on_grid(puzzle.size)));
        puzzle.check_costs(search().map(|(at, steps)| (at, steps as u64)).collect());
        let path = search().path_to(is_goal).map(|(path, steps)| (path, steps as u64));
        let best = search().best_paths(is_goal);
        puzzle.check_paths(path, best.as_ref().map(|best| (best.states(), best.count().ok())));
    }
}

#[test]
fn regions_and_disjoint_sets_agree_with_a_plain_search() {
    for seed in 0..100 {
        let mut puzzle = Puzzle::random(seed, 12, |_| 1);
        puzzle.edges.truncate(10);
        let mut sets = DisjointSets::new(12);
        for (from, to, cost) in puzzle.edges.clone() {
            puzzle.edges.push((to, from, cost));
            sets.join(from.x as usize, to.x as usize);
        }
        let next = |at: &Point| puzzle.steps(at).into_iter().map(|(to, _)| to);
        let found = regions(Rect::of_size(puzzle.size).points(), next);
        assert_eq!(sets.count(), found.len());
        assert!(sets.sizes().sorted().eq(found.iter().map(Vec::len).sorted()));
        for region in found {
            puzzle.starts = vec![region[0]];
            let reached = puzzle.plain_costs().into_iter().map(|(at, _)| at);
            assert!(region.iter().copied().sorted().eq(reached));
            assert!(region.iter().map(|at| sets.root(at.x as usize)).all_equal());
        }
    }
}

#[test]
fn an_endless_plane_is_searched_only_as_far_as_asked() {
    let near = bfs([Point::ORIGIN], |at| at.neighbours4()).take_while(|&(_, steps)| steps <= 60);
    let near = near.collect_vec();
    assert_eq!(near.len(), 2 * 60 * 61 + 1);
    assert!(near.iter().all(|&(at, steps)| at.manhattan(Point::ORIGIN) == steps as i64));
}

#[test]
fn states_with_one_hash_are_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Clashing(u32);

    impl std::hash::Hash for Clashing {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    let ring = bfs([Clashing(0)], |Clashing(n)| [Clashing((n + 1) % 300), Clashing(n / 2)]);
    assert_eq!(ring.count(), 300);
}

#[test]
fn every_layer_of_a_grid_is_kept_apart() {
    let turn = |&(at, facing): &(Point, Direction)| [(at, facing.turn_left())];
    assert_eq!(bfs([(Point::ORIGIN, Direction::East)], turn).on_grid((1, 1).into()).count(), 4);
    let flip = |&(at, lit): &(Point, bool)| [(at, !lit)];
    assert_eq!(bfs([(Point::ORIGIN, true)], flip).on_grid((1, 1).into()).count(), 2);
}

#[test]
fn a_path_is_whole_even_if_the_search_had_begun() {
    let mut search = bfs([0], |n| [n + 1]);
    search.nth(5);
    assert_eq!(search.path_to(|&n| n == 2), Some((vec![0, 1, 2], 2)));
}

#[test]
fn cost_to_goes_on_from_where_the_search_is() {
    let (mut steps, mut costs) = (bfs([0], |n| [n + 1]), dijkstra([0], |n| [(n + 1, 1)]));
    assert_eq!((steps.nth(5), costs.nth(5)), (Some((5, 5)), Some((5, 5))));
    assert_eq!((steps.cost_to(|n| n % 2 == 0), costs.cost_to(|n| n % 2 == 0)), (Some(6), Some(6)));
}

#[test]
fn too_many_paths_are_an_error() {
    let ladder = |rungs| {
        let climb = bfs([(0, false)], |&(rung, _)| [(rung + 1, false), (rung + 1, true)]);
        climb.best_paths(|&(rung, _)| rung == rungs).unwrap().count().ok()
    };
    assert_eq!((ladder(63), ladder(64)), (Some(1 << 63), None));
}

#[test]
fn only_the_costs_that_are_given_need_fit_their_type() {
    assert_eq!(dijkstra([0], |n| [(n + 1, 85_u8), (n + 9, 200)]).cost_to(|&n| n == 3), Some(255));
}

#[test]
#[should_panic(expected = "does not fit in u8")]
fn a_cost_that_outgrows_its_type_panics() {
    dijkstra([0], |n| [(n + 1, 85_u8)]).nth(4);
}

#[test]
#[should_panic(expected = "cannot have a negative cost")]
fn a_negative_step_panics() {
    dijkstra([0], |n| [(n + 1, -1)]).nth(1);
}

#[test]
#[should_panic(expected = "0,-1 is outside the 2 x 2 grid")]
fn leaving_the_grid_panics() {
    bfs([Point::ORIGIN], |at| at.neighbours4()).on_grid(Point::new(2, 2)).nth(1);
}
