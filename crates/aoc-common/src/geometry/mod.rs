//! Points, directions, rectangles and cuboids, all in `i64`.

mod cuboid;
mod direction;
mod point;
mod point3;
mod rect;
#[cfg(test)]
mod tests;

use std::fmt;

pub use cuboid::Cuboid;
pub use direction::Direction;
pub use point::Point;
pub use point3::Point3;
pub use rect::Rect;

/// Like `Formatter::debug_struct`, but `{:#?}` does not give each field a line of its own.
fn debug_on_one_line(
    f: &mut fmt::Formatter,
    name: &str,
    fields: &[(&str, &dyn fmt::Debug)],
) -> fmt::Result {
    write!(f, "{name} {{")?;
    for (index, (field, value)) in fields.iter().enumerate() {
        write!(f, "{} {field}: ", if index == 0 { "" } else { "," })?;
        value.fmt(f)?;
    }
    write!(f, " }}")
}
