//! Sharing work among cores, where that changes no bit of the result. A thread uses one core unless it is given more.

use std::cell::Cell;
use std::thread;

/// Fewer items than this for each core are not worth a thread.
const LEAST_SHARE: usize = 256;

thread_local! {
    static CORES: Cell<usize> = const { Cell::new(1) };
}

pub fn with_cores<T>(cores: usize, work: impl FnOnce() -> T) -> T {
    let before = CORES.replace(cores);
    let result = work();
    CORES.set(before);
    result
}

pub fn count() -> usize {
    CORES.get()
}

/// Cuts the items into parts, and gives the parts' results in order.
// Not rayon: its waiting threads steal tasks, and in a study a stolen task may wait for this work and deadlock.
pub fn in_parts<Item: Sync, T: Send>(items: &[Item], work: impl Fn(&[Item]) -> T + Sync) -> Vec<T> {
    let share = items.len().div_ceil(count()).max(LEAST_SHARE);
    if cfg!(target_arch = "wasm32") || share >= items.len() {
        return vec![work(items)];
    }
    let (own, rest) = items.split_at(share);
    thread::scope(|scope| {
        let others: Vec<_> = rest.chunks(share).map(|part| scope.spawn(|| work(part))).collect();
        let others = others.into_iter().map(|other| other.join().expect("the work does not panic"));
        [work(own)].into_iter().chain(others).collect()
    })
}
