//! How xtask talks to `aoc-show`, the program that draws frames and reads keys.

/// The first byte from [`Task::Keys`] and [`Task::Secret`]: the terminal is set up.
pub const READY: u8 = 0;

/// The program's first argument. It exits when its standard input ends, so xtask holds that open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Plays the frames from standard input, under the title in the second argument.
    Play,
    /// Writes those frames to standard output as a GIF, once the last has come.
    Gif,
    /// Discards what was typed before it started, and then writes each [`Key`] that is pressed.
    Keys,
    /// Reads a line without echo, and writes it without its line end.
    Secret,
    /// Reads a `puzzle.md` from standard input to its end, and writes it as styled lines that are
    /// no wider than the second argument. Each line resets its own styles. It needs no terminal.
    Render,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Gif => "gif",
            Self::Keys => "keys",
            Self::Secret => "secret",
            Self::Render => "render",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Play, Self::Gif, Self::Keys, Self::Secret, Self::Render]
            .into_iter()
            .find(|task| task.name() == name)
    }
}

/// A key press, which crosses the pipe as one byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// Printable ASCII.
    Char(char),
    /// Ctrl-C, or another of the keys that leave a program.
    Interrupt,
    Enter,
    Backspace,
    Up,
    Down,
    PageUp,
    PageDown,
    /// Any other key, or pasted text.
    Other,
}

impl Key {
    pub fn to_byte(self) -> u8 {
        match self {
            Self::Char(symbol) => symbol as u8,
            Self::Interrupt => 0x80,
            Self::Enter => 0x81,
            Self::Backspace => 0x82,
            Self::Up => 0x83,
            Self::Down => 0x84,
            Self::PageUp => 0x85,
            Self::PageDown => 0x86,
            Self::Other => 0x87,
        }
    }

    pub fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            b' '..=b'~' => Some(Self::Char(char::from(byte))),
            0x80 => Some(Self::Interrupt),
            0x81 => Some(Self::Enter),
            0x82 => Some(Self::Backspace),
            0x83 => Some(Self::Up),
            0x84 => Some(Self::Down),
            0x85 => Some(Self::PageUp),
            0x86 => Some(Self::PageDown),
            0x87 => Some(Self::Other),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_keeps_its_byte() {
        for byte in 0..=u8::MAX {
            assert!(Key::from_byte(byte).is_none_or(|key| key.to_byte() == byte), "{byte}");
        }
        assert_eq!(Key::from_byte(READY), None);
    }
}
