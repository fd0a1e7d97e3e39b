//! Keeps track of the quick checks that are under way.

use std::collections::HashMap;

use anyhow::{Context, Result};

use crate::oracle::{Check, CheckQueue, Reply};

/// The checks that have had no reply yet. `T` is what a stage needs to act on one.
pub struct RunningChecks<'q, T> {
    queue: &'q mut dyn CheckQueue,
    by_id: HashMap<usize, T>,
    next_id: usize,
}

impl<'q, T> RunningChecks<'q, T> {
    pub fn new(queue: &'q mut dyn CheckQueue) -> Self {
        RunningChecks {
            queue,
            by_id: HashMap::new(),
            next_id: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.by_id.len() < self.queue.capacity()
    }

    pub fn submit(&mut self, subject: T, check: Check) -> Result<()> {
        self.queue.submit(self.next_id, check)?;
        self.by_id.insert(self.next_id, subject);
        self.next_id += 1;
        Ok(())
    }

    /// Waits for one of them to end. `None` if there are none.
    pub fn next_reply(&mut self) -> Result<Option<(T, Reply)>> {
        if self.by_id.is_empty() {
            return Ok(None);
        }
        let reply = self.queue.next_reply()?;
        let subject = self
            .by_id
            .remove(&reply.id)
            .context("a reply has no candidate")?;
        Ok(Some((subject, reply)))
    }
}
