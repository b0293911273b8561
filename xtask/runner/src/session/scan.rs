//! Reads what the machine needs to know from the day's files.

use std::ops::ControlFlow;
use std::path::PathBuf;

use aoc_answers::known::Param;
use aoc_wire::{ByPart, Part};

use super::context::Context;
use crate::calendar::Day;
use crate::cargo::snapshot::FileStamp;
use crate::flags::Source;
use crate::jobs::choose;
use crate::run::job::Job;
use crate::run::judge::Judge;
use crate::run::plan::Plan;
use crate::site::login::Login;
use crate::store::answers_file::AnswersFile;
use crate::store::attempts::{Attempts, Wait};
use crate::store::inputs::{self, Input};
use crate::store::puzzle::{Articles, PuzzleFile};
use crate::store::stars;
use crate::system::files;
use crate::workspace::Workspace;

#[derive(Clone, Default)]
pub(crate) struct Scan {
    /// The examples, and then the input.
    pub inputs: Vec<ScannedInput>,
    pub site: SiteState,
    /// For each part, whether some example has a guess that is not confirmed yet.
    pub has_guess: ByPart<bool>,
}

#[derive(Clone)]
pub(crate) struct ScannedInput {
    pub input: Input,
    pub role: Role,
    /// The only part to run on it.
    pub part: Option<Part>,
    pub judge: Judge,
    pub contents: Contents,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Example,
    OwnInput,
    /// A sample, or the file of `--input`. Its answers are never sent.
    OtherInput,
}

/// All that a run reads, apart from the code.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Contents {
    pub name: String,
    /// Shows a file that was swapped for a moment, and has its old text again.
    pub stamp: Option<FileStamp>,
    pub text: Vec<u8>,
    pub params: Vec<Param>,
    /// The part that the user has asked for alone. Without part 1, part 2 may give another answer.
    pub only_part: Option<Part>,
    /// Why its `.toml` cannot be read.
    pub error: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct SiteState {
    pub has_login: bool,
    /// The first part that is not yet right.
    pub open_part: Option<Part>,
    pub has_stars: bool,
    pub wait: Wait,
    /// Whether the page may tell what became of an answer that got no verdict.
    pub has_lost_reply: bool,
    pub lacks_input: bool,
    /// Whether the text of any part is missing. The user may have opened part 2 in the browser.
    pub lacks_text: bool,
    /// Whether the input or the text of an open part is missing, or a reply was lost.
    pub needs_download: bool,
}

impl Context<'_> {
    pub(crate) fn scan(self, only_part: Option<Part>) -> Scan {
        let Self { workspace, day, settings, .. } = self;
        let examples = inputs::examples(workspace, day).unwrap_or_default();
        let mut inputs = Vec::new();
        let plan = self.plan_for(Role::Example, only_part);
        for job in
            choose::select_examples(choose::on_examples(workspace, day, &examples, &plan), &plan)
        {
            if !job.input.is_empty_example() {
                inputs.push(scan_input(job, Role::Example));
            }
        }
        if !matches!(settings.source, Source::Examples) {
            let input = Input::choose(workspace, day, settings.source.named());
            let job = Job { workspace, day, input, plan: self.plan_for(Role::OwnInput, only_part) };
            let role = if job.is_on_own_input() { Role::OwnInput } else { Role::OtherInput };
            inputs.push(scan_input(job, role));
        }
        if !settings.uses_site {
            return Scan { inputs, ..Scan::default() };
        }
        let mut has_guess = ByPart([false; 2]);
        for known in
            examples.iter().filter(|example| !example.is_empty_example()).flat_map(Input::known)
        {
            for part in Part::BOTH {
                has_guess[part] |= known.guess(part).is_some();
            }
        }
        Scan { inputs, site: scan_site(workspace, day), has_guess }
    }

    pub(crate) fn plan_for(self, role: Role, only_part: Option<Part>) -> Plan {
        let mut plan = Plan {
            part: only_part,
            is_part_named: only_part.is_some(),
            ..self.settings.plan.clone()
        };
        if role == Role::Example && !matches!(self.settings.source, Source::Examples) {
            // `--set` is meant for the input, and the examples keep their own parameters.
            plan.params.clear();
        }
        plan
    }

    /// The files whose change calls for a new scan, including those that are not there yet.
    pub(crate) fn files_scanned(self) -> Vec<PathBuf> {
        let Self { workspace, day, settings, .. } = self;
        let mut paths = inputs::example_files(workspace, day).unwrap_or_default();
        if !matches!(settings.source, Source::Examples) {
            let input = Input::choose(workspace, day, settings.source.named());
            paths.extend(input.file().map(PathBuf::from));
        }
        let answers: Vec<_> = paths.iter().map(|path| AnswersFile::beside(path)).collect();
        paths.extend(answers.into_iter().map(|file| file.shared.unwrap_or(file.path)));
        if settings.wants_keys {
            paths.push(Attempts::path(workspace, day));
        }
        paths
    }
}

fn scan_input(job: Job, role: Role) -> ScannedInput {
    let stamp = job.input.file().and_then(FileStamp::of);
    let text = match (job.input.case(), job.input.file()) {
        (Some(case), _) => case.text.clone().into_bytes(),
        // A FIFO can be read only once, and a file that is too large is refused by the run.
        (_, Some(path)) if path.is_file() => files::read(path).ok().flatten().unwrap_or_default(),
        _ => Vec::new(),
    };
    let (mut judge, error) = match job.judge(&mut |_| ControlFlow::Continue(())) {
        Ok(judge) => (judge, None),
        Err(error) => (Judge::default(), Some(format!("{error:#}"))),
    };
    if role == Role::OwnInput {
        judge.equal_example = inputs::example_equal_to_own(job.workspace, job.day);
    }
    let only_part = job.plan.part.filter(|_| job.plan.is_part_named);
    let contents = Contents {
        name: job.input.name(),
        stamp,
        text,
        params: judge.known.params.clone(),
        only_part,
        error,
    };
    ScannedInput { input: job.input, role, part: job.plan.part, judge, contents }
}

fn scan_site(workspace: &Workspace, day: Day) -> SiteState {
    // A file that cannot be read is reported by the run, or by the request.
    let open_part = stars::open_part(workspace, day);
    let has_stars = matches!(open_part, Ok(None));
    let open_part = open_part.unwrap_or(Some(Part::One));
    let text = PuzzleFile::read(workspace, day);
    let articles = Articles::read(workspace, day).unwrap_or_default();
    let lacks = |part| text.as_ref().is_ok_and(|text| !text.has(part)) || !articles.has(part);
    let lacks_input = inputs::lacks_own(workspace, day);
    let attempts = Attempts::read(workspace, day);
    let has_lost_reply = attempts.as_ref().is_ok_and(Attempts::needs_page);
    SiteState {
        has_login: !matches!(Login::find(), Ok(None)),
        open_part,
        has_stars,
        wait: attempts.as_ref().map(Attempts::wait).unwrap_or_default(),
        has_lost_reply,
        lacks_input,
        lacks_text: day.parts().iter().any(|&part| lacks(part)),
        needs_download: lacks_input
            || has_lost_reply
            || lacks(Part::One)
            || open_part.is_some_and(lacks),
    }
}
