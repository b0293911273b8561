//! `cargo xtask solve`, and `run --watch`, which is the same without the site and the keys.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::{days, login, new};
use crate::flags::{Output, Source};
use crate::jobs::build;
use crate::run::job::Plan;
use crate::session::{self, Settings};
use crate::site::login::Login;
use crate::ui::keys::Keys;
use crate::ui::output;
use crate::workspace::Workspace;
use crate::workspace::cargo::{Profile, Tool};
use crate::workspace::choice::{Date, Scope};

pub fn execute(workspace: &Workspace, scope: Scope, plan: Plan, profile: Profile) -> Result<bool> {
    let day = days::to_solve(workspace, scope)?;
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
        plan,
        profile,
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

pub fn watch(workspace: &Workspace, date: Date, settings: &Settings) -> Result<bool> {
    session::run(workspace, days::existing(workspace, date)?, settings, &|_| Ok(())).map(|()| true)
}
