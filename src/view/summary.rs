//! The run's figures so far.

use super::run_so_far::RunSoFar;
use crate::agent::analysis::Analysis;
use crate::display::Figure;
use crate::score::{MEASURES, Measure};
use crate::support::text::{figure, short, whole};
use crate::world::Rescaling;

pub(super) fn figures(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>) -> Vec<Figure> {
    let mut figures = Vec::new();
    if run.experiment.has_regret() {
        figures.push(if run.experiment.world().is_noisy() {
            let help = "The most that an episode can earn on average. A lucky one earns more.";
            Figure::new("Optimum on average", run.optimum_in_words(), help)
        } else {
            Figure::new("Optimum", run.optimum_in_words(), "The most that one episode can earn.")
        });
    }
    figures.extend(MEASURES.iter().filter_map(|measure| of_measure(run, measure)));
    figures.extend(run.experiment.capabilities().explains_q.then(|| first_q(run)));
    let Rescaling { low, width } = run.rescaling();
    if run.rescaling() != Rescaling::NONE {
        let help = "This agent needs rewards from 0 to 1. Its values, and its theorem's figures, are in those units.";
        figures.push(Figure::new(
            "Rewards",
            format!("{} to {}, rescaled for the agent", short(low), short(low + width)),
            help,
        ));
    }
    // Tables have no geometry to pack or to cover.
    if !run.experiment.world().is_tabular() && run.experiment.knows_metric() {
        let help = "The most states that can be pairwise farther apart than the radius.";
        figures.push(Figure::new("Packing number", run.packing_in_words(), help));
        figures.push(cover_size(run));
    }
    figures.extend(analysis.into_iter().flat_map(Analysis::figures));
    figures.extend((run.experiment.agent_description().figures)(&run.progress()));
    figures
}

fn of_measure(run: &RunSoFar<'_>, measure: &Measure) -> Option<Figure> {
    let score = run.score();
    (measure.by_episode)(score).filter(|_| !(measure.is_redundant)(score))?;
    let value = measure.of(score).map_or("none yet".into(), |measured| run.in_words(measure, measured));
    Some(Figure::new(measure.label, value, measure.help))
}

fn first_q(run: &RunSoFar<'_>) -> Figure {
    let believed =
        run.timeline.episodes_done().checked_sub(1).map(|last| run.history.chosen_q(last * run.timeline.horizon));
    let value = believed.map_or("none yet".into(), |q| format!("{} (exact)", figure(q)));
    Figure::new("Q at the start", value, "The most that the agent thought the latest finished episode could earn.")
}

fn cover_size(run: &RunSoFar<'_>) -> Figure {
    let cursor = run.timeline.cursor;
    // Between episodes, the next one's first state has not been reached.
    let latest = cursor - usize::from(cursor > 0 && cursor.is_multiple_of(run.timeline.horizon));
    let centres = run.centres().partition_point(|centre| centre.step <= latest);
    Figure::new("Cover size", format!("{} (exact)", whole(centres)), "The centres of the run's cover so far.")
}
