//! All that the reports know of one answer.

use crate::answer::Answer;
use crate::judge::Judgement;

/// An answer and its judgement, with what the command line adds.
pub struct AnswerReport {
    pub answer: Answer,
    pub judgement: Judgement,
    /// The flags that it was judged with.
    pub flags: Vec<String>,
    /// The command that shows its failure again.
    pub repeat: Option<String>,
}
