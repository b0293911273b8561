//! How xtask talks to `aoc-show`, the program that has the terminal.

/// The first byte from [`Task::Keys`] and [`Task::Secret`]: the terminal is set up.
pub const READY: u8 = 0;
/// What [`Task::Keys`] sends for Ctrl-C, and for the other keys that leave a program.
pub const INTERRUPT: u8 = 3;

/// The program's first argument. It gives up when its standard input ends, so xtask holds that open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Plays the frames from standard input, under the title in the second argument.
    Play,
    /// Writes those frames to standard output as a GIF, once the last has come.
    Gif,
    /// Writes each key that is pressed as a byte: printable ASCII, or [`INTERRUPT`].
    Keys,
    /// Reads a line without echo, and writes it without its line end.
    Secret,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Gif => "gif",
            Self::Keys => "keys",
            Self::Secret => "secret",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Play, Self::Gif, Self::Keys, Self::Secret]
            .into_iter()
            .find(|task| task.name() == name)
    }
}
