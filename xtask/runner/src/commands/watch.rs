//! `cargo xtask run --watch`

use anyhow::Result;

use super::days;
use crate::flags::Watch;
use crate::session::{self, Settings};
use crate::workspace::Workspace;

pub fn execute(workspace: &Workspace, flags: Watch) -> Result<bool> {
    let Watch { date, source, plan, profile, output } = flags;
    let day = days::existing(workspace, date)?;
    let settings = Settings { source, plan, profile, output, uses_site: false, keys: None };
    session::run(workspace, day, &settings, &|_| Ok(()))?;
    Ok(true)
}
