use super::*;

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
