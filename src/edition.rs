//! The browser gets this crate twice. Built with `--cfg lean`, it is small enough to open the page with: it checks
//! and draws any experiment, but runs only Metric-E³ in a maze. Every other build is complete.

/// Has no values in the lean build, so whatever holds or awaits one is compiled out of it.
#[derive(Clone, Copy)]
pub enum Complete {
    #[cfg(not(lean))]
    Build,
}

#[cfg(not(lean))]
pub const COMPLETE: Option<Complete> = Some(Complete::Build);
#[cfg(lean)]
pub const COMPLETE: Option<Complete> = None;
