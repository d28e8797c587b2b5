//! How many of a study's runs may go at once, given that each may use its whole budget of memory.

use std::num::NonZeroUsize;

use sightline::study::Study;
use sightline::text::counted;
use sysinfo::System;

/// `asked` overrules the size of the machine's memory, since most runs need little. It does not overrule
/// `ulimit -v`, against which even a thread that needs little counts for tens of megabytes.
pub fn jobs_for(study: &Study, runs: usize, asked: Option<NonZeroUsize>) -> usize {
    // Rayon reads this only if it is left to choose.
    let in_environment = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let asked = asked.or_else(in_environment);
    let wanted = asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(runs.max(1));
    let limits = [
        (address_space(), "ulimit -v allows", "Raise it to run more."),
        (installed().filter(|_| asked.is_none()), "the machine has", "If the runs are small, --jobs runs more."),
    ];
    let known = limits.into_iter().filter_map(|(bytes, source, advice)| Some((bytes?, source, advice)));
    let Some((bytes, source, advice)) = known.min() else { return wanted };
    let jobs = study.runs_at_once(bytes).min(wanted);
    if jobs < wanted {
        let gigabytes = bytes as f64 / 1e9;
        eprintln!(
            "{} at a time, to be sure of fitting in the {gigabytes:.1} GB that {source}. {advice}",
            counted(jobs, "run")
        );
    }
    jobs
}

/// The machine's memory, or a container's share of it.
fn installed() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (bytes > 0).then_some(bytes)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn address_space() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn address_space() -> Option<u64> {
    None
}
