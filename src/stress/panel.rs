//! Runs all the answers on one input, for one worker.

use anyhow::Result;

use super::jury::{Jury, Reason, Ruling, Testimony};
use crate::domain::Size;
use crate::executor::{Executor, Response};
use crate::process::{Cancelled, End, Limit, NEVER};
use crate::puzzle::Case;

/// How an input is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// By the active answers, in the fastest way.
    Quick,
    /// By all the answers, each in a new process.
    Confirming,
}

/// An executor for each entrant.
pub struct Panel<'a> {
    jury: &'a Jury<'a>,
    executors: Vec<Box<dyn Executor>>,
}

impl<'a> Panel<'a> {
    pub fn new(jury: &'a Jury<'a>) -> Result<Panel<'a>> {
        let executors = jury
            .entrants
            .iter()
            .map(|entrant| entrant.contestant.executor());
        Ok(Panel {
            jury,
            executors: executors.collect::<Result<_>>()?,
        })
    }

    /// Only the `active` answers have a say in the ruling.
    pub fn examine(&mut self, case: &Case, active: &[bool], care: Care) -> Result<Ruling> {
        // A reference or a checker need not cope with an input that is only a guess.
        match self.hear_all(case, active, care) {
            Err(error) if self.jury.may_blame_input(&error) => {
                Cancelled::check(NEVER)?;
                tracing::debug!("fallback: pass over `{}`, since {error:#}", case.name);
                Ok(Ruling::PassedOver(Reason::NoResult))
            }
            ruling => ruling,
        }
    }

    /// The case with the first answer's result as the expected one. `None` if it gives none, or if
    /// the puzzle's own checker or reference does not take it.
    pub fn solve(&mut self, case: &Case) -> Result<Option<Case>> {
        match self.hear_first(case) {
            Err(error) if self.jury.may_blame_input(&error) => {
                Cancelled::check(NEVER)?;
                Ok(None)
            }
            solved => solved,
        }
    }

    fn hear_first(&mut self, case: &Case) -> Result<Option<Case>> {
        let case = self.jury.with_expected(case)?;
        match self.hear(0, &case, &size_of(&case), Care::Quick)? {
            Some(response) => self.jury.take_first_answers_word(case, &response),
            None => Ok(None),
        }
    }

    fn hear_all(&mut self, case: &Case, active: &[bool], care: Care) -> Result<Ruling> {
        let case = self.jury.with_expected(case)?;
        let size = size_of(&case);
        let mut testimonies = Vec::new();
        for (index, &is_active) in active.iter().enumerate() {
            let is_called = is_active || care == Care::Confirming;
            let response = is_called.then(|| self.hear(index, &case, &size, care));
            testimonies.push(Testimony {
                response: response.transpose()?.flatten(),
                is_active,
            });
        }
        self.jury.rule(case, &size, &testimonies)
    }

    /// `None` if the input is too hard for the answer.
    fn hear(
        &mut self,
        index: usize,
        case: &Case,
        size: &Size,
        care: Care,
    ) -> Result<Option<Response>> {
        let entrant = &self.jury.entrants[index];
        let executor = &mut self.executors[index];
        if entrant.is_spared(size) {
            return Ok(None);
        }
        let usual_time = entrant.time_while_searching();
        let response = match care {
            Care::Quick => {
                executor.execute(&entrant.contestant.invocation(case, usual_time)?, NEVER)?
            }
            Care::Confirming => {
                let invocation = entrant
                    .contestant
                    .invocation(case, entrant.time_for_a_hang())?;
                executor.execute_in_new_process(&invocation, NEVER)?
            }
        };
        if !self.jury.is_guessed {
            return Ok(Some(response));
        }
        let is_excused = self.jury.excuses(entrant, size, &response);
        if !response.is_error() {
            entrant.note_managed(size);
        }
        let is_only_slow = response.execution.end != End::LimitExceeded(Limit::Time)
            && usual_time.is_some_and(|time| response.execution.cpu > time);
        if is_excused {
            executor.forget_earlier_calls();
        }
        if is_excused || is_only_slow {
            entrant.spare_from(size);
        }
        Ok((!is_excused).then_some(response))
    }

    pub fn forget_earlier_calls(&mut self) {
        for executor in &mut self.executors {
            executor.forget_earlier_calls();
        }
    }
}

fn size_of(case: &Case) -> Size {
    Size::of(case.values.as_ref().map_or(&[], |values| &values.arguments))
}
