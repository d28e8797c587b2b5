//! Long computations that stop and resume, in slices of counted work.
//!
//! A web worker cannot be interrupted, so whatever may take long is an `async fn` that calls
//! [`Meter::spend`]. There is no runtime and no waiting: `await` only marks where a slice may end.
//! Where slices end never affects a result.

use std::cell::{Cell, Ref, RefCell};
use std::future::{Future, poll_fn};
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::support::memory::Budget;

/// About a millisecond, since a unit of work is about ten nanoseconds.
pub const SLICE: usize = 100_000;

/// A resumable computation behind a `dyn` trait.
pub type Job<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Counts down the work left in the current slice, and holds the computation's memory budget. Clones share both.
#[derive(Clone, Default)]
pub struct Meter {
    left: Rc<Cell<usize>>,
    pub(crate) memory: Budget,
}

impl Meter {
    pub(crate) fn refill(&self) {
        self.left.set(SLICE);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.left.get() == 0
    }

    /// Counts work done where the computation cannot stop.
    pub fn charge(&self, units: usize) {
        self.left.set(self.left.get().saturating_sub(units));
    }

    /// Counts work, and ends the slice if it is used up.
    pub async fn spend(&self, units: usize) {
        self.charge(units);
        poll_fn(|_| if self.is_empty() { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    /// Runs a computation that spends from this meter to its end.
    pub(crate) fn finish<T>(&self, computation: impl Future<Output = T>) -> T {
        let mut computation = pin!(computation);
        loop {
            self.refill();
            if let Some(result) = resume(computation.as_mut()) {
                return result;
            }
        }
    }
}

/// Continues a computation until it ends or its meter is empty.
pub fn resume<F: Future + ?Sized>(computation: Pin<&mut F>) -> Option<F::Output> {
    match computation.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// A computation whose answer can be read at any time, and improves until it is done. Clones share it.
#[derive(Clone)]
pub struct Anytime<T> {
    latest: Rc<RefCell<T>>,
    meter: Meter,
    job: Rc<RefCell<Option<Job<'static, ()>>>>,
}

impl<T: Clone> Anytime<T> {
    pub fn new<F: Future<Output = ()> + 'static>(first: T, improve: impl FnOnce(Rc<RefCell<T>>, Meter) -> F) -> Self {
        let latest = Rc::new(RefCell::new(first));
        let meter = Meter::default();
        let job: Job<'static, ()> = Box::pin(improve(latest.clone(), meter.clone()));
        Self { job: Rc::new(RefCell::new(Some(job))), latest, meter }
    }

    pub fn latest(&self) -> Ref<'_, T> {
        self.latest.borrow()
    }

    pub fn is_done(&self) -> bool {
        self.job.borrow().is_none()
    }

    /// Does one slice of work. Returns false if none was left.
    pub fn advance(&mut self) -> bool {
        let is_due = !self.is_done();
        self.meter.refill();
        self.job.borrow_mut().take_if(|job| resume(job.as_mut()).is_some());
        is_due
    }

    pub fn finish(mut self) -> T {
        while self.advance() {}
        self.latest().clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_computation_stops_when_its_slice_is_spent_and_resumes_there() {
        let mut count = Anytime::new(0, |count, meter| async move {
            for _ in 0..25 {
                *count.borrow_mut() += 1;
                meter.spend(SLICE / 10).await;
            }
        });
        count.advance();
        assert_eq!((*count.latest(), count.is_done()), (10, false));
        assert_eq!(count.finish(), 25);
    }
}
