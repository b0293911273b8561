//! `cargo xtask solve`

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use anyhow::Result;

use super::{days, login, new};
use crate::flags::{Output, Solve, Source};
use crate::session::{self, Exit, Keyboard, Settings};
use crate::site::login::Login;
use crate::ui::keys::Keys;
use crate::ui::output;
use crate::workspace::Workspace;
use crate::workspace::cargo::{self, Tool};

pub fn execute(workspace: &Workspace, flags: Solve) -> Result<bool> {
    let mut day = days::to_solve(workspace, flags.scope)?;
    // All is built before the countdown, so that nothing compiles in the minute of the unlock.
    let site = Login::find()?.map(|found| login::connect(workspace, found)).transpose()?;
    let mut keyboard = None;
    if io::stdin().is_terminal() && output::is_screen() {
        let viewer = cargo::build_tool(workspace, Tool::Show)?;
        keyboard = Some(Keyboard { keys: Keys::start(&viewer)?, viewer });
    }
    let settings = Settings {
        source: Source::Usual,
        plan: flags.plan,
        profile: flags.profile,
        output: Output::Text,
        site: Some(Mutex::new(site)),
        keyboard,
    };
    loop {
        if !workspace.days()?.contains(&day) {
            new::add(workspace, day)?;
            workspace.ensure_has(day)?;
        }
        match session::run(workspace, day, &settings) {
            Exit::Quit => return Ok(true),
            Exit::GoTo(next) => day = next,
        }
    }
}
