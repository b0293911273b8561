use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::Direction;

#[test]
fn an_x_outside_its_row_is_not_the_next_row() {
    let grid = Grid::parse("ab\ncd").unwrap();
    assert_eq!(grid.get(Point::new(2, 0)), None);
    assert_eq!(grid.get(Point::new(-1, 1)), None);
}

#[test]
#[should_panic(expected = "2,0 is outside the 2 x 2 grid")]
fn indexing_outside_names_the_point() {
    Grid::new(2, 2, 0)[Point::new(2, 0)] = 1;
}

#[test]
fn spaces_are_cells() {
    assert_eq!(Grid::parse("\n a \n   \n\n").unwrap().to_string(), " a \n   ");
}

#[test]
fn ragged_rows_are_located() {
    for (text, expected) in [("ab\nc", (2, 2)), ("ab\ncdé", (2, 3)), ("ab\n\ncd", (2, 1))] {
        let place = Grid::parse(text).unwrap_err().locate(text).unwrap();
        assert_eq!((place.line(), place.column()), expected, "{text:?}");
    }
}

#[test]
fn the_quick_parsers_agree_with_the_general_one() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let (width, height) = (random.usize(1..5), random.usize(1..5));
        let mut text = Grid::from_fn(width, height, |_| random.alphabetic()).to_string();
        let at = random.usize(..text.len());
        let odd = ["", "a", "\n", "\r", "\r\n", "\t", "é"][random.usize(..7)];
        text.replace_range(at..at + random.usize(..2), odd);
        let general = Grid::parse_with(&text, "", Some);
        assert_eq!(Grid::parse(&text), general, "{text:?}");
        let bytes = general.ok().filter(|_| text.is_ascii()).map(|grid| grid.map(|&c| c as u8));
        assert_eq!(Grid::parse_bytes(&text).ok(), bytes, "{text:?}");
    }
}

#[test]
fn turns_and_flips_move_cells_as_points_move() {
    let mut random = Rng::with_seed(2);
    for (width, height) in (0..5).cartesian_product(0..5) {
        let grid = Grid::from_fn(width, height, |_| random.u32(..));
        type Motion = fn(Point) -> Point;
        let moved: [(_, Motion); 5] = [
            (grid.rotate_right(), Point::turn_right),
            (grid.rotate_left(), Point::turn_left),
            (grid.transpose(), |at| Point::new(at.y, at.x)),
            (grid.flip_left_right(), |at| Point::new(-at.x, at.y)),
            (grid.flip_up_down(), |at| Point::new(at.x, -at.y)),
        ];
        for (copy, motion) in moved {
            let places = grid.points().sorted_by_key(|&at| motion(at).reading_order());
            assert!(copy.values().eq(places.map(|at| &grid[at])));
            let size = motion(grid.size());
            assert_eq!(copy.size(), Point::new(size.x.abs(), size.y.abs()));
        }
        assert!(grid.columns().flatten().eq(grid.transpose().values()));
    }
}

#[test]
fn rays_and_neighbours_stay_inside() {
    let mut grid = Grid::parse("abc\ndef\nghi").unwrap();
    grid.swap(Point::ORIGIN, grid.last_corner());
    let cells = |places: Vec<Point>| places.iter().map(|&at| grid[at]).collect::<String>();
    assert_eq!(cells(grid.ray(Point::new(-1, -1), (1, 1)).collect()), "iea");
    assert_eq!(cells(grid.ray(Point::ORIGIN, Direction::West).collect()), "");
    assert_eq!(cells(grid.neighbours4(Point::new(2, 1)).collect()), "cae");
    assert_eq!(cells(grid.neighbours8(Point::new(2, 1)).collect()), "caheb");
}

#[test]
fn debug_shows_rows() {
    let grid = Grid::from_fn(2, 2, |at| at.x + 10 * at.y);
    assert_eq!(format!("{grid:#?}"), "Grid 2 x 2 [\n    [0, 1],\n    [10, 11],\n]");
}

#[test]
fn rows_and_loops_agree_with_indexing() {
    let mut random = Rng::with_seed(3);
    for (width, height) in (1..5).cartesian_product(1..5) {
        let rows = (0..height).map(|_| (0..width).map(|_| random.i64(0..99)).collect_vec());
        let rows = rows.collect_vec();
        let mut grid = Grid::from_fn(width, height, |at| rows[at.y as usize][at.x as usize]);
        assert_eq!(Grid::from_rows(rows.clone()).unwrap(), grid);
        assert_eq!(Grid::from_vec(width, rows.concat()).unwrap(), grid);
        assert!((0..height).all(|y| grid.row(y) == rows[y] && grid.row(y as i64) == rows[y]));

        let plain = grid.points().map(|at| (at, grid[at])).collect_vec();
        assert_eq!(grid.iter().map(|(at, &cell)| (at, cell)).collect_vec(), plain);
        grid.iter_mut().for_each(|(at, cell)| *cell += at.x * at.y);
        grid.values_mut().for_each(|cell| *cell *= 2);
        assert!(grid.into_iter().eq(plain.iter().map(|&(at, old)| (at, (old + at.x * at.y) * 2))));
    }
}

#[test]
fn rows_of_different_lengths_are_an_error() {
    let from_rows = |text: &str| Grid::from_rows(text.split(' ').map(str::chars));
    assert_eq!(from_rows("ab cd e").unwrap_err().to_string(), "expected 2 cells in row 3, found 1");
    assert_eq!(from_rows(" ab").unwrap_err().to_string(), "expected 0 cells in row 2, found 2");
    assert_eq!(from_rows(" ").unwrap().size(), Point::new(0, 2));
    let error = Grid::from_vec(2, vec![0; 3]).unwrap_err();
    assert_eq!(error.to_string(), "3 cells do not fill rows of 2");
    assert!(Grid::from_vec(0, vec![0]).is_err());
    assert_eq!(Grid::from_vec(0, vec![0; 0]).unwrap().size(), Point::ORIGIN);
}

#[test]
#[should_panic(expected = "row -1 is outside the 3 x 2 grid")]
fn a_row_outside_is_named() {
    Grid::new(3, 2, 0).row(-1);
}

#[test]
#[should_panic(expected = "column 3 is outside the 3 x 2 grid")]
fn a_column_outside_is_named() {
    _ = Grid::new(3, 2, 0).column(3);
}

/// A grid of each size up to 6 x 6, the empty ones included.
fn random_grids(seed: u64) -> Vec<Grid<u32>> {
    let mut random = Rng::with_seed(seed);
    let sizes = Rect::of_size(Point::new(7, 7)).points();
    sizes.map(|size| Grid::of_size_with(size, |_| random.u32(..))).collect()
}

#[test]
fn bounds_and_columns_agree_with_indexing() {
    for grid in random_grids(4) {
        assert_eq!(Grid::of_size_with(grid.size(), |at| grid[at]), grid);
        assert_eq!(grid.bounds().points().collect_vec(), grid.points().collect_vec());
        for x in 0..grid.size().x {
            let cells = (0..grid.size().y).map(|y| &grid[Point::new(x, y)]);
            assert_eq!(grid.column(x).collect_vec(), cells.collect_vec());
        }
    }
}

#[test]
fn a_crop_has_the_cells_that_are_in_both() {
    let mut random = Rng::with_seed(5);
    let mut point = || Point::new(random.i64(-3..9), random.i64(-3..9));
    for grid in random_grids(5) {
        let endless = Rect::new(Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX));
        for rect in [Rect::new(point(), point()), Rect { min: point(), max: point() }, endless] {
            let kept = grid.points().filter(|&at| rect.contains(at)).collect_vec();
            let part = grid.crop(rect);
            assert_eq!(part.size(), Rect::around(&kept).map_or(Point::ORIGIN, Rect::size));
            assert_eq!(part.cells, kept.iter().map(|&at| grid[at]).collect_vec());
        }
    }
}

#[test]
fn blocks_hold_every_cell_and_join_again() {
    for grid in random_grids(6) {
        for size in Rect::new(Point::new(-1, -1), Point::new(4, 4)).points() {
            let divides = |part, whole| part > 0 && whole % part == 0;
            let fits = divides(size.x, grid.size().x) && divides(size.y, grid.size().y);
            let blocks = grid.blocks(size);
            assert_eq!(blocks.is_ok(), fits, "{size} in {grid:?}");
            let Ok(blocks) = blocks else { continue };
            for (at, &cell) in &grid {
                let block = &blocks[Point::new(at.x / size.x, at.y / size.y)];
                assert_eq!((block.size(), block[at.rem_euclid(size)]), (size, cell));
            }
            // Without a block, nothing records the length of the other side.
            let expected = if grid.cells.is_empty() { &Grid::new(0, 0, 0) } else { &grid };
            assert_eq!(&Grid::from_blocks(&blocks).unwrap(), expected);
        }
    }
}

#[test]
fn blocks_that_do_not_fit_are_an_error() {
    let (wide, tall) = (Grid::new(3, 2, 0_u32), Grid::new(2, 3, 0));
    let error = wide.blocks(Point::new(2, 2)).unwrap_err();
    assert_eq!(error.to_string(), "the 3 x 2 grid cannot be cut into blocks of 2 x 2");
    let error = Grid::from_blocks(&Grid::from_vec(2, vec![&wide, &tall]).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the block at 1,0 is 2 x 3, but the first is 3 x 2");
}

#[test]
fn the_orientations_are_the_turns_of_a_grid_and_of_its_mirror_image() {
    for grid in random_grids(7) {
        let mut expected = grid.clone();
        for (index, orientation) in grid.orientations().into_iter().enumerate() {
            if index == 4 {
                expected = grid.flip_left_right();
            }
            assert_eq!(orientation, expected);
            expected = expected.rotate_right();
        }
        assert_eq!(grid.orientations().iter().all_unique(), grid.width.min(grid.height) > 1);
    }
}
