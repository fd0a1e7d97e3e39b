//! A child's standard streams. They are files: nothing has to drain them, and an early exit loses
//! no output. Standard input can be a pipe instead.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::pipe::InputPipe;
use super::system::anonymous_file;
use super::{End, Execution, KB};

/// How many bytes are kept from the start of standard error, and how many from its end.
const STDERR_KEPT: u64 = 8 * KB;

/// A nameless file that is shared with a child, position and all.
pub struct Stream(File);

/// The standard input of one run.
pub enum Input {
    File(Stream),
    Pipe(InputPipe),
}

/// A child's standard output and standard error.
pub struct Outputs {
    pub stdout: Stream,
    pub stderr: Stream,
}

/// How many bytes [`Outputs`] held at one moment.
#[derive(Debug, Clone, Copy, Default)]
pub struct OutputSizes {
    pub stdout: u64,
    pub stderr: u64,
}

impl Stream {
    pub fn empty() -> io::Result<Stream> {
        anonymous_file().map(Stream)
    }

    pub fn holding(contents: &[u8]) -> io::Result<Stream> {
        let file = anonymous_file()?;
        write_input(&file, contents)?;
        Ok(Stream(file))
    }

    /// Replaces the contents, and moves the child's position back to the start.
    pub fn refill(&self, contents: &[u8]) -> io::Result<()> {
        let Stream(file) = self;
        write_input(file, contents)?;
        file.set_len(contents.len() as u64)?;
        let mut file = file;
        file.rewind()
    }

    pub fn clear(&self) -> io::Result<()> {
        self.refill(b"")
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(rustix::fs::fstat(self)?.st_size as u64)
    }

    /// Reads at most `length` bytes: a stray process may have shortened the file meanwhile.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let Stream(file) = self;
        let mut bytes = vec![0; length as usize];
        if length > 0 {
            let count = file.read_at(&mut bytes, offset)?;
            bytes.truncate(count);
        }
        Ok(bytes)
    }
}

fn write_input(file: &File, input: &[u8]) -> io::Result<()> {
    file.write_all_at(input, 0)
        .map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                io::Error::other("the input is larger than `ulimit -f` allows; raise that limit")
            }
            _ => error,
        })
}

impl AsFd for Stream {
    fn as_fd(&self) -> BorrowedFd<'_> {
        let Stream(file) = self;
        file.as_fd()
    }
}

impl Input {
    /// Closes the input after a run, and reports any failure to deliver it.
    pub fn close(self) -> io::Result<()> {
        match self {
            Input::File(_) => Ok(()),
            Input::Pipe(mut pipe) => pipe.stop(),
        }
    }
}

impl AsFd for Input {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self {
            Input::File(file) => file.as_fd(),
            Input::Pipe(pipe) => pipe.as_fd(),
        }
    }
}

impl Outputs {
    pub fn new() -> io::Result<Outputs> {
        Ok(Outputs {
            stdout: Stream::empty()?,
            stderr: Stream::empty()?,
        })
    }

    pub fn sizes(&self) -> io::Result<OutputSizes> {
        Ok(OutputSizes {
            stdout: self.stdout.size()?,
            stderr: self.stderr.size()?,
        })
    }

    /// Reads what was written. Standard output is left out after an exceeded limit.
    pub fn collect(&self, sizes: OutputSizes, end: End, cpu: Duration) -> io::Result<Execution> {
        let stdout = match end {
            End::LimitExceeded(_) => Vec::new(),
            _ => self.stdout.read(0, sizes.stdout)?,
        };
        let stderr = self.shortened_stderr(sizes.stderr)?;
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        Ok(Execution {
            end,
            stdout,
            stderr,
            cpu,
        })
    }

    fn shortened_stderr(&self, size: u64) -> io::Result<Vec<u8>> {
        if size <= 2 * STDERR_KEPT {
            return self.stderr.read(0, size);
        }
        let mut bytes = self.stderr.read(0, STDERR_KEPT)?;
        bytes.extend("\n…\n".bytes());
        bytes.extend(self.stderr.read(size - STDERR_KEPT, STDERR_KEPT)?);
        Ok(bytes)
    }
}

impl OutputSizes {
    pub fn largest(self) -> u64 {
        self.stdout.max(self.stderr)
    }
}
