//! A child's standard streams. They are files, not pipes: nothing has to drain them, an early
//! exit loses no output, and `/dev/stdin` can be opened.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::system::anonymous_file;
use super::{End, Execution};

/// How much of each end of standard error is kept.
const STDERR_KEPT: u64 = 8 << 10;

pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

impl Streams {
    pub fn new(input: &[u8]) -> io::Result<Streams> {
        let stdin = anonymous_file()?;
        stdin.write_all_at(input, 0)?;
        Ok(Streams {
            stdin,
            stdout: anonymous_file()?,
            stderr: anonymous_file()?,
        })
    }

    /// Readies the same files for a process that is already running.
    pub fn reset(&self, input: &[u8]) -> io::Result<()> {
        [&self.stdin, &self.stdout, &self.stderr]
            .into_iter()
            .try_for_each(clear)?;
        self.stdin.write_all_at(input, 0)
    }

    pub fn largest(&self) -> io::Result<u64> {
        Ok(size(&self.stdout)?.max(size(&self.stderr)?))
    }

    pub fn collect(&self, end: End, cpu: Duration) -> io::Result<Execution> {
        let stdout = if matches!(end, End::LimitExceeded(_)) {
            Vec::new()
        } else {
            contents(&self.stdout)?
        };
        let length = size(&self.stderr)?;
        let mut stderr = read(&self.stderr, 0, length.min(2 * STDERR_KEPT))?;
        if length > 2 * STDERR_KEPT {
            stderr.truncate(STDERR_KEPT as usize);
            stderr.extend("\n…\n".bytes());
            stderr.extend(read(&self.stderr, length - STDERR_KEPT, STDERR_KEPT)?);
        }
        Ok(Execution {
            end,
            stdout,
            stderr: String::from_utf8_lossy(&stderr).into_owned(),
            cpu,
        })
    }
}

pub fn clear(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

pub fn size(file: &File) -> io::Result<u64> {
    Ok(file.metadata()?.len())
}

pub fn contents(file: &File) -> io::Result<Vec<u8>> {
    read(file, 0, size(file)?)
}

fn read(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    if length > 0 {
        // A stray process may have shortened the file meanwhile, and that is no error of ours.
        let read = file.read_at(&mut bytes, offset)?;
        bytes.truncate(read);
    }
    Ok(bytes)
}
