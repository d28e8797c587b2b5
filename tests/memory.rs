//! The memory budget holds: what a run really allocates stays within it, whichever table grows.
//!
//! The allocator's count is of the whole process, so this file has one test.

use peak_alloc::PeakAlloc;
use serde_json::{Value, json};
use sightline::{Experiment, Run};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const BUDGET: usize = 3_000_000;

/// Experiments in which one table grows without end, each with words from the message that names the table.
fn heavy_runs() -> Vec<(&'static str, Value)> {
    let room = [format!("S{}", ".".repeat(11)), ".".repeat(12), ".".repeat(12), format!("{}G", ".".repeat(11))];
    let noisy = json!({"rows": room, "move_noise": 0.2});
    let in_noise = |agent: Value| json!({"world": noisy, "agent": agent, "horizon": 100, "episodes": 1000});
    let long = |world: Value, agent: Value| json!({"world": world, "agent": agent, "horizon": 2000, "episodes": 20});
    let ambulance = json!({"kind": "ambulance"});
    let small_steps = json!({"rows": room, "step": 0.1});
    vec![
        (
            "cover",
            json!({"world": noisy, "agent": {"kind": "random"}, "cover_radius": 0, "horizon": 100, "episodes": 1000}),
        ),
        ("log", in_noise(json!({"kind": "random"}))),
        ("Kernel-UCBVI", long(ambulance.clone(), json!({"kind": "kernel-ucbvi", "alpha": 0}))),
        ("real-time UCRL", in_noise(json!({"kind": "ucrl-realtime"}))),
        ("Kernel-UCBVI", in_noise(json!({"kind": "kernel-ucbvi", "alpha": 0.2}))),
        ("values", in_noise(json!({"kind": "q-learning", "cell": 0.01, "epsilon": 0.5}))),
        ("values", in_noise(json!({"kind": "net-q", "alpha": 0}))),
        ("values", in_noise(json!({"kind": "adaptive-q", "radius": 0.001}))),
        ("values", in_noise(json!({"kind": "r-max", "alpha": 0}))),
        ("values", in_noise(json!({"kind": "e3", "cell": 0.01}))),
        ("Q at every step", in_noise(json!({"kind": "ucrl-tabular"}))),
        ("Q at every step", in_noise(json!({"kind": "ucrl-fa"}))),
        ("Q at every step", long(ambulance, json!({"kind": "ucrl-fa"}))),
        ("Q at every step", long(json!({"kind": "oil"}), json!({"kind": "ucrl-fa", "oracle": "regression"}))),
        ("experiences", in_noise(json!({"model": "learned", "alpha": 0, "m": 1}))),
        ("search planner", long(small_steps.clone(), json!({"alpha": 20, "bins": 100}))),
        ("sampled points", long(small_steps.clone(), json!({"alpha": 20, "planner": "value-iteration"}))),
        ("sampled points", long(small_steps, json!({"alpha": 20, "planner": "cpi"}))),
    ]
}

#[test]
fn a_heavy_run_stops_within_its_budget_and_names_the_table() {
    for (table, document) in heavy_runs() {
        let experiment = Experiment::from_json(&document.to_string()).unwrap();
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let mut run = Run::new(&experiment).with_memory_budget(BUDGET as u64);
        let error = loop {
            match run.step() {
                Ok(step) => assert!(step.is_some(), "{document} never met the budget"),
                Err(error) => break error.to_string(),
            }
        };
        let peak = ALLOCATOR.peak_usage() - before;
        assert!(error.contains("memory budget of 3 MB") && error.contains(table), "{document}: {error}");
        assert!((BUDGET / 8..BUDGET * 5 / 4).contains(&peak), "{document} took {peak} bytes");
        assert_eq!(run.step().unwrap_err().to_string(), error);
    }
}
