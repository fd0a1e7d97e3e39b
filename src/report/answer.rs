//! All that the reports know of one answer.

use crate::answer::Answer;
use crate::judge::Judgement;
use crate::puzzle::Freedom;

/// An answer and its judgement, with what the command line adds.
pub struct AnswerReport {
    /// With the form and the flags that it was judged with.
    pub answer: Answer,
    pub judgement: Judgement,
    /// The command that shows its failure again.
    pub repeat: Option<String>,
}

impl AnswerReport {
    /// The answer's convention in a sentence. `None` for a puzzle of text, which leaves no choice.
    pub fn convention(&self) -> Option<String> {
        let puzzle = &self.answer.puzzle;
        if puzzle.freedom == Freedom::None {
            return None;
        }
        Some(
            self.judgement
                .convention
                .as_ref()?
                .describe(puzzle.first_values()?),
        )
    }

    /// The same, but `None` too where the answer takes the input just as the puzzle has it.
    pub fn chosen_convention(&self) -> Option<String> {
        let has_chosen = self.judgement.convention.as_ref()?.passing.is_some()
            || self.answer.puzzle.pasted.is_some();
        if has_chosen { self.convention() } else { None }
    }
}
