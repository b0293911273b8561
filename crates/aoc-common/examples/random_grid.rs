//! Prints a seeded random grid. The samples under `inputs/` are made with this.
//!
//! ```text
//! cargo run -p aoc-common --example random_grid -- '..>v' 139 137 2021
//! ```

use anyhow::{Context, Result, ensure};
use aoc_common::Grid;
use itertools::Itertools;

fn main() -> Result<()> {
    let (symbols, width, height, seed) = std::env::args()
        .skip(1)
        .collect_tuple()
        .context("usage: random_grid SYMBOLS WIDTH HEIGHT SEED (repeat a symbol to favour it)")?;
    let symbols = symbols.chars().collect_vec();
    ensure!(!symbols.is_empty(), "there are no symbols to choose from");
    let mut random = fastrand::Rng::with_seed(seed.parse()?);
    let cell = |_| symbols[random.u32(..symbols.len() as u32) as usize];
    println!("{}", Grid::from_fn(width.parse()?, height.parse()?, cell));
    Ok(())
}
