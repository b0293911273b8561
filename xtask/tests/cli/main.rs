//! Uses xtask as a user would, in temporary copies of the workspace.

mod bench;
mod contract;
mod fetch;
mod isolation;
mod known_answers;
mod mock;
mod new;
mod run;
mod sandbox;
mod show;
mod submit;
mod watch;
