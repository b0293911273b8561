//! Places, headings and rectangles, all in `i64`.

mod direction;
mod point;
mod point3;
mod rect;
#[cfg(test)]
mod tests;

pub use direction::Direction;
pub use point::Point;
pub use point3::Point3;
pub use rect::Rect;
