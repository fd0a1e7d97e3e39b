//! Makes the link of a post. It must run as it is, so each candidate is run here first, with
//! nothing but what the link holds.

mod calls;

use std::sync::Arc;

use anyhow::Result;

use crate::answer::Answer;
use crate::build::Build;
use crate::convention::{Convention, Reading};
use crate::executor::{self, Forking, Response};
use crate::link::table::{Hosted, Setting};
use crate::link::{Contents, Site};
use crate::process::{Limits, NEVER};
use crate::program::{Form, Invocation, Recipe};
use crate::puzzle::{Case, CheckerFailed, Sampling};
use crate::text;

/// A function is shown on this many pasted cases, or on fewer of a puzzle whose outputs may be long.
const MOST_PASTED_CASES: usize = 10;
const MOST_OTHER_CASES: usize = 3;
/// So many of them are checked one by one.
const CHECKED_CASES: usize = 3;

/// A link, and the site that it leads to.
pub struct Link {
    pub site: Site,
    pub address: String,
}

/// An accepted answer that is to be shown at work.
pub struct Demonstration<'a> {
    /// With the flags that it was judged with.
    pub answer: &'a Answer,
    pub convention: &'a Convention,
    pub confined: bool,
}

impl Demonstration<'_> {
    /// `None` where no site has the language, or no link was found that gives the right results.
    pub fn link(&self) -> Result<Option<Link>> {
        let language = &self.answer.language;
        let Some(hosted) = Hosted::of(language) else {
            return Ok(None);
        };
        let Some(destination) = hosted.destination() else {
            return Ok(None);
        };
        let found = match self.convention.form {
            Form::Program => self.show_program(hosted)?,
            Form::Function => self.show_function(hosted)?,
        };
        let Some(mut contents) = found.filter(is_text) else {
            return Ok(None);
        };
        contents.language = destination.language.to_owned();
        contents.flags.splice(..0, hosted.flags.clone());
        if contents.flags.is_empty() {
            contents.flags.clone_from(&hosted.no_flags);
        }
        if destination.site == Site::TryItOnline
            && hosted.takes_flags_as_arguments(destination.language)
        {
            contents
                .arguments
                .splice(..0, std::mem::take(&mut contents.flags));
        }
        let list_of_flags = if language.build.is_some() {
            "cflags"
        } else {
            "options"
        };
        Ok(Some(Link {
            site: destination.site,
            address: destination.site.write(&contents, list_of_flags)?,
        }))
    }

    fn limits(&self) -> Limits {
        let limits = self.answer.puzzle.limits;
        Limits::new(limits.time, limits.memory)
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let puzzle = &self.answer.puzzle;
        let mut cases = puzzle.corpus(Sampling::default())?;
        // An error would end the run.
        if let Reading::Error { swapped } = self.convention.reading {
            cases.retain(|case| {
                case.values.as_ref().and_then(|values| values.decision()) != Some(swapped)
            });
        }
        cases.truncate(if puzzle.pasted.is_some() {
            MOST_PASTED_CASES
        } else {
            MOST_OTHER_CASES
        });
        Ok(cases)
    }

    fn show_program(&self, hosted: &Hosted) -> Result<Option<Contents>> {
        let case = &self.cases()?[0];
        let invocation = self
            .convention
            .invocation(self.answer, case, self.limits())?;
        let as_it_is = Setting::default();
        for setting in [&as_it_is].into_iter().chain(&hosted.programs) {
            let mut contents = self.contents(&setting.header, &setting.footer);
            contents.flags.extend(setting.flags.clone());
            contents.input = invocation.stdin.clone();
            let arguments = invocation.words.iter().chain(&invocation.arguments);
            contents.arguments = arguments
                .map(|argument| argument.to_string_lossy().into_owned())
                .collect();
            if self.gives_result(hosted, &contents, &invocation, case)? {
                return Ok(Some(contents));
            }
        }
        Ok(None)
    }

    fn show_function(&self, hosted: &Hosted) -> Result<Option<Contents>> {
        let cases = self.cases()?;
        let no_input = Invocation::without_input(self.limits());
        'candidates: for candidate in calls::candidates(self.answer, hosted)? {
            let contents_for = |cases: &[Case]| -> Result<Option<Contents>> {
                let frame = candidate.frame(self.answer, self.convention, cases)?;
                Ok(frame.map(|frame| self.contents(&frame.header, &frame.footer)))
            };
            for case in cases.chunks(1).take(CHECKED_CASES) {
                match contents_for(case)? {
                    Some(contents)
                        if self.gives_result(hosted, &contents, &no_input, &case[0])? => {}
                    _ => continue 'candidates,
                }
            }
            return match contents_for(&cases)? {
                Some(all)
                    if self
                        .run(hosted, &all, &no_input)?
                        .is_some_and(|response| !response.is_error()) =>
                {
                    Ok(Some(all))
                }
                // A function may end the process once it has printed its result.
                _ => contents_for(&cases[..1]),
            };
        }
        Ok(None)
    }

    /// The answer, with more around it. The sites give the code as a file, so no flag can take it.
    fn contents(&self, header: &str, footer: &str) -> Contents {
        let Answer {
            language,
            source,
            flags,
            ..
        } = self.answer;
        let mut effects = language.flag_effects(flags);
        if effects.passes_code {
            effects.flags.pop();
        }
        let header = [&source.frame.header, header.as_bytes()].concat();
        let own_footer = source.frame.footer.strip_prefix(b"\n").unwrap_or_default();
        let footers: Vec<&[u8]> = [own_footer, footer.as_bytes()]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        Contents {
            flags: effects.flags,
            header: text::without_final_newline(&header).to_vec(),
            code: source.bytes.clone(),
            footer: footers.join(&b'\n'),
            ..Contents::default()
        }
    }

    fn gives_result(
        &self,
        hosted: &Hosted,
        contents: &Contents,
        invocation: &Invocation,
        case: &Case,
    ) -> Result<bool> {
        let Some(response) = self.run(hosted, contents, invocation)? else {
            return Ok(false);
        };
        let has_printed = !response.execution.stdout.is_empty();
        if response.is_error() && !has_printed {
            return Ok(false);
        }
        let mut as_program = self.convention.clone();
        as_program.form = Form::Program;
        if self.convention.form == Form::Function
            && matches!(as_program.reading, Reading::Fixed { .. })
        {
            // The two results are known only as the function returned them, and not as they print.
            return Ok(has_printed);
        }
        match as_program.check(self.answer, case, &response) {
            Err(error) if error.is::<CheckerFailed>() => Ok(false),
            faults => Ok(faults?.is_empty()),
        }
    }

    /// `None` if it does not compile.
    fn run(
        &self,
        hosted: &Hosted,
        contents: &Contents,
        invocation: &Invocation,
    ) -> Result<Option<Response>> {
        let language = &self.answer.language;
        // A row's build command has the site's flags in it already.
        let sites_flags = if language.build.is_none() {
            &hosted.flags[..]
        } else {
            &[]
        };
        let recipe = Recipe {
            language,
            source: &contents.program(),
            path: &self.answer.path,
            form: Form::Program,
            shapes: &[],
            companions: &[],
            flags: [sites_flags, &contents.flags].concat(),
            golf_rules: true,
            is_posted: false,
            function_name: None,
            confined: self.confined,
            cached: false,
        };
        let Build::Ready(program) = recipe.prepare(NEVER)? else {
            return Ok(None);
        };
        let mut executor =
            executor::for_program(&Arc::new(program), Forking::Never, invocation.limits)?;
        executor.execute(invocation, NEVER).map(Some)
    }
}

fn is_text(contents: &Contents) -> bool {
    str::from_utf8(&contents.program()).is_ok() && str::from_utf8(&contents.input).is_ok()
}
