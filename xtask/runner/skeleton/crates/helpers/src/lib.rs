//! Code that your days share. To use it in a day, add `helpers.workspace = true` to the
//! dependencies in that day's `Cargo.toml`, or in the template's for all new days.
