use itertools::Itertools;

use super::*;

#[test]
fn points_turn_as_directions_do() {
    for direction in Direction::ALL {
        assert_eq!((direction * 3).turn_right(), direction.turn_right() * 3);
        assert_eq!((direction * 3).turn_left(), direction.turn_left() * 3);
    }
}

#[test]
fn a_rectangle_contains_its_points_and_no_others() {
    let plane = Rect::new(Point::new(9, -9), Point::new(-9, 9));
    for margin in -3..3 {
        let rect = Rect::new(Point::new(-2, 1), Point::new(3, -1)).grow(margin);
        let inside = plane.points().filter(|&point| rect.contains(point)).collect_vec();
        assert_eq!(rect.points().collect_vec(), inside);
        assert_eq!(rect.area(), inside.len() as i64);
        assert_eq!(Rect::around(&inside), (margin >= -1).then_some(rect));
    }
}

#[test]
fn neighbours_in_space_are_the_near_points_in_order() {
    let centre = Point3::new(5, -7, 0);
    let cube = itertools::iproduct!(-1..=1, -1..=1, -1..=1).map(|offset| centre + offset);
    let touching = cube.filter(|&point| point != centre).collect_vec();
    assert_eq!(touching, centre.neighbours26());
    let facing = touching.into_iter().filter(|point| point.manhattan(centre) == 1).collect_vec();
    assert_eq!(facing, centre.neighbours6());
}

#[test]
fn an_intersection_has_the_points_that_both_have() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || Point::new(random.i64(-4..4), random.i64(-4..4));
    for _ in 0..1000 {
        // The second is often empty.
        let (a, b) = (Rect::new(point(), point()), Rect { min: point(), max: point() });
        let shared = Rect::around(a.points().filter(|&point| b.contains(point)));
        assert_eq!((a.intersection(b), b.intersection(a)), (shared, shared), "{a:?} {b:?}");
    }
}

#[test]
fn debug_takes_one_line() {
    let point = Point::new(1, -2);
    assert_eq!(format!("{point:#?}"), "Point { x: 1, y: -2 }");
    assert_eq!(format!("{point:3?}"), "Point { x:   1, y:  -2 }");
    assert_eq!(format!("{:#?}", Point3::new(1, 2, 3)), "Point3 { x: 1, y: 2, z: 3 }");
    let rect = Rect::new(point, point);
    assert_eq!(format!("{rect:#?}"), format!("Rect {{ min: {point:?}, max: {point:?} }}"));
}
