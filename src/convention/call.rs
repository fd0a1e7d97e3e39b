//! What a function is given for one case.

use crate::process::Limits;
use crate::program::Invocation;
use crate::value::Value;

/// A function's arguments, and how its result is taken.
pub struct Call {
    /// Each group goes to what the call before it returned.
    pub groups: Vec<Vec<Value>>,
    /// The index of the argument that holds the result, if that is not returned.
    pub result_argument: Option<usize>,
    /// How many terms are taken from an endless result.
    pub enough_terms: Option<usize>,
}

impl Call {
    /// The arguments of all groups, in order.
    pub fn arguments(&self) -> Vec<Value> {
        self.groups.concat()
    }

    pub fn into_invocation(self, limits: Limits) -> Invocation {
        let mut invocation = Invocation::without_input(limits);
        invocation.groups = self.groups;
        invocation.result_argument = self.result_argument;
        invocation.limits.enough_numbers = self.enough_terms;
        invocation
    }
}
