//! The two tasks for which xtask starts itself as a child.

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::site::submission;
#[cfg(unix)]
use crate::workspace::process;

/// `None` if this is an ordinary command.
pub fn run_if_asked() -> Option<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let result = match &arguments[..] {
        [task, rest @ ..] if task == submission::SEND => submission::send_and_store(rest),
        #[cfg(unix)]
        [task, program, rest @ ..] if task == process::NEW_SESSION => {
            Err(process::run_in_new_session(program, rest).into())
        }
        _ => return None,
    };
    let Err(error) = result else { return Some(ExitCode::SUCCESS) };
    let _ = writeln!(io::stderr(), "{error:#}");
    Some(ExitCode::FAILURE)
}
