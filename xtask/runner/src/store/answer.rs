//! An answer as text.

/// The two forms that one part's answer can be stored in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// As the site takes it.
    Line,
    /// As a day draws it.
    Picture,
}

impl Form {
    pub fn of(answer: &str) -> Self {
        if answer.contains('\n') { Self::Picture } else { Self::Line }
    }
}

/// Without the white space that an editor or a stray line end would change.
pub fn tidy(answer: &str) -> String {
    let lines: Vec<_> = answer.lines().map(str::trim_end).collect();
    let text = lines.join("\n");
    let text = text.trim_matches('\n');
    match Form::of(text) {
        Form::Line => text.trim_start().into(),
        Form::Picture => text.into(),
    }
}
