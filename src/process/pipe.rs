//! Standard input as a real pipe, for programs that can tell a pipe from a file.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::thread::{self, JoinHandle};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

/// A pipe that yields an input and then ends. Dropping it gives up on what has not been read.
pub struct InputPipe {
    /// It stays open here too, so that writing never raises `SIGPIPE`.
    reader: PipeReader,
    /// `None` where the whole input fitted in the pipe at once.
    feeder: Option<Feeder>,
}

/// A thread that writes the rest of an input as the pipe makes room for it.
struct Feeder {
    thread: JoinHandle<io::Result<()>>,
    /// Closing this tells the thread to stop.
    keep_going: PipeWriter,
}

impl InputPipe {
    pub fn holding(input: &[u8]) -> io::Result<InputPipe> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        let rest = write_what_fits(&writer, input)?;
        if rest.is_empty() {
            return Ok(InputPipe {
                reader,
                feeder: None,
            });
        }
        let rest = rest.to_vec();
        let (stop_notice, keep_going) = io::pipe()?;
        let thread = thread::Builder::new().spawn(move || feed(&writer, &rest, &stop_notice))?;
        Ok(InputPipe {
            reader,
            feeder: Some(Feeder { thread, keep_going }),
        })
    }

    /// Stops feeding. An error means that the reader may have seen the input end early.
    pub fn stop(&mut self) -> io::Result<()> {
        let Some(Feeder { thread, keep_going }) = self.feeder.take() else {
            return Ok(());
        };
        drop(keep_going);
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl AsFd for InputPipe {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

impl Drop for InputPipe {
    fn drop(&mut self) {
        // A run whose result matters has called `stop` already.
        let _ = self.stop();
    }
}

fn feed(writer: &PipeWriter, mut rest: &[u8], stop_notice: &PipeReader) -> io::Result<()> {
    while !rest.is_empty() {
        let mut files = [
            PollFd::new(stop_notice, PollFlags::IN),
            PollFd::new(writer, PollFlags::OUT),
        ];
        match poll(&mut files, None) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [stop_notice, _] = files;
        if !stop_notice.revents().is_empty() {
            break;
        }
        rest = write_what_fits(writer, rest)?;
    }
    Ok(())
}

/// Returns the bytes that did not fit.
fn write_what_fits<'a>(mut writer: &PipeWriter, bytes: &'a [u8]) -> io::Result<&'a [u8]> {
    match writer.write(bytes) {
        Ok(count) => Ok(&bytes[count..]),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(bytes),
        Err(error) => Err(error),
    }
}
