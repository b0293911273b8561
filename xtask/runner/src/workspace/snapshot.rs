//! Two ways to tell whether a file has changed: its metadata, and a copy of its contents.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's metadata. It is cheap to get, and differs after nearly any write or rename.
#[derive(Clone, Copy, PartialEq)]
pub struct FileStamp {
    pub modified: SystemTime,
    pub length: u64,
    /// On Unix this is the ctime, which `mv` and `cp -p` cannot carry over from another file.
    pub changed: SystemTime,
    /// Tells two files apart that were written within one tick of the clock.
    inode: u64,
}

impl FileStamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let modified = metadata.modified().ok()?;
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            let time = std::time::Duration::new(
                metadata.ctime().max(0) as u64,
                metadata.ctime_nsec() as u32,
            );
            (SystemTime::UNIX_EPOCH + time, metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (metadata.created().unwrap_or(modified).max(modified), 0);
        Some(Self { modified, length: metadata.len(), changed, inode })
    }
}

/// The contents of some files at one moment. Comparing copies is exact, and faster than a hash
/// would be in this unoptimised program.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    /// A file that cannot be read counts as empty.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

impl Snapshot {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut files = Vec::new();
        for path in paths {
            let contents = fs::read(&path).unwrap_or_default();
            files.push((path, contents));
        }
        Self { files }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    /// Reads the files again, and gives the first whose contents are different now.
    pub fn first_change(&self) -> Option<&Path> {
        for (path, contents) in &self.files {
            if fs::read(path).unwrap_or_default() != *contents {
                return Some(path);
            }
        }
        None
    }

    /// Paths are stored relative to `root`, so another copy of the workspace checks its own files.
    pub fn to_bytes(&self, root: &Path) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (path, contents) in &self.files {
            let path = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
            for field in [path.as_bytes(), contents] {
                bytes.extend_from_slice(&(field.len() as u64).to_le_bytes());
                bytes.extend_from_slice(field);
            }
        }
        bytes.push(END);
        bytes
    }

    /// `None` if the bytes are damaged or cut short.
    pub fn from_bytes(mut bytes: &[u8], root: &Path) -> Option<Self> {
        let mut files = Vec::new();
        while bytes != [END] {
            let path = str::from_utf8(take_field(&mut bytes)?).ok()?;
            files.push((root.join(path), take_field(&mut bytes)?.to_vec()));
        }
        Some(Self { files })
    }
}

/// Without a last byte, a record that was cut between two files would look whole.
const END: u8 = b'.';

fn take_field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?);
    bytes.split_off(..usize::try_from(length).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_is_read_back_whole_or_not_at_all() {
        let in_root = |root: &str| Snapshot {
            files: vec![
                (Path::new(root).join("a.rs"), b"one".into()),
                (Path::new(root).join("b"), Vec::new()),
            ],
        };
        let bytes = in_root("first").to_bytes(Path::new("first"));
        assert!(Snapshot::from_bytes(&bytes, Path::new("second")) == Some(in_root("second")));
        for end in 0..bytes.len() {
            assert!(Snapshot::from_bytes(&bytes[..end], Path::new("first")).is_none(), "{end}");
        }
    }
}
