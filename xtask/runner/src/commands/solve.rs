//! `cargo xtask solve`

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::{days, login, new};
use crate::flags::{Output, Solve, Source};
use crate::jobs::build;
use crate::session::{self, Settings};
use crate::site::login::Login;
use crate::ui::keys::Keys;
use crate::ui::output;
use crate::workspace::Workspace;
use crate::workspace::cargo::Tool;

pub fn execute(workspace: &Workspace, flags: Solve) -> Result<bool> {
    let day = days::to_solve(workspace, flags.scope)?;
    // All is built before the countdown, so that nothing compiles in the minute of the unlock.
    if let Some(found) = Login::find()? {
        login::connect(workspace, found)?;
    }
    let mut keys = None;
    if io::stdin().is_terminal() && output::is_screen() {
        keys = Some(Keys::start(&build::tool(workspace, Tool::Show)?)?);
    }
    let settings = Settings {
        source: Source::Usual,
        plan: flags.plan,
        profile: flags.profile,
        output: Output::Text,
        uses_site: true,
        keys,
    };
    session::run(workspace, day, &settings, &|day| {
        if !workspace.days()?.contains(&day) {
            new::add(workspace, day)?;
        }
        workspace.ensure_has(day)
    })?;
    Ok(true)
}
