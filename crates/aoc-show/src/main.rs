//! Shows the frames that come on standard input. xtask is its only caller.

mod animation;
mod frame;
mod palette;
mod player;
mod raster;
mod screen;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let shown = match &arguments[..] {
        [mode, title] if mode == "play" => player::play(&title.to_string_lossy()),
        [mode, path] if mode == "gif" => animation::save(Path::new(path)),
        _ => Err(anyhow!("this program is run by `cargo xtask show`")),
    };
    let Err(error) = shown else { return ExitCode::SUCCESS };
    if !error.is::<frame::CutOff>() {
        let _ = writeln!(io::stderr(), "error: {error:#}");
    }
    ExitCode::FAILURE
}
