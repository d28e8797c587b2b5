//! UCRL-FA's parameters, and the learner that they choose.

use super::learner::Cap;
use super::oracle::{Linear, Network, Oracle, Penalised, Spline, Training};
use crate::agent::{AgentContext, MetricAndFeatures};
use crate::param::{Choice, Facts, Param, Role, Settings, States};
use crate::support::error::{Error, Result};

pub const ORACLE: Param = Param::choice(
    "oracle",
    "Oracle",
    &[
        Choice {
            name: "nearest",
            label: "Nearest neighbour",
            help: "The highest Q that the samples and the slope allow.",
        },
        Choice {
            name: "linear",
            label: "Linear",
            help: "Least squares within the span of the samples' features, and H outside it.",
        },
        Choice { name: "regression", label: "Regression", help: "A spline on a grid of knots, fitted to the samples." },
        Choice {
            name: "network",
            label: "Neural network",
            help: "A small network for each step, trained after every episode. It need not be optimistic.",
        },
    ],
)
.prominent()
.derived("`nearest`, or `linear` in a world with features", |_, facts| {
    if facts.has_features { "linear" } else { "nearest" }.into()
})
.objecting(|oracle, facts| match oracle {
    "linear" if !facts.has_features => {
        Some("It needs features in which Q is linear, and only the world \"linear\" has them.")
    }
    "regression" if facts.states == States::Embedded => {
        Some("Its grid would have to fill all the embedding's dimensions.")
    }
    "regression" if facts.states == States::Wide => Some("Its grid has at most four axes of states."),
    "regression" if !facts.has_norm => Some("Its grid needs the metric \"euclid\", \"manhattan\" or \"chebyshev\"."),
    _ => None,
})
.help("How Q is extended from the samples to everywhere else.");

pub const FIT: Param = Param::choice(
    "fit",
    "Fit",
    &[
        Choice { name: "above", label: "From above", help: "Stays above the nearest oracle, by at most Δ." },
        Choice {
            name: "penalised",
            label: "Penalised least squares",
            help: "Closer to the samples, but without the paper's Lipschitz constraint, and not guaranteed optimistic.",
        },
    ],
)
.prominent()
.when("oracle", &["regression"])
.help("How the spline's knots get their values.");

pub const KNOTS: Param = Param::whole("knots", "Knots along each axis", 2, 1000, 2)
    .slider(3.0, 129.0, 1.0)
    .prominent()
    .when("oracle", &["regression"])
    .derived("about 4,200 knots for each grid, or 170 if penalised", |settings, facts| {
        let axes = facts.dimension + usize::from(facts.is_continuous());
        let in_all = if settings.is(&FIT, "above") { 4225.0 } else { 169.0 };
        let affordable = f64::min(in_all, 100_000.0 / facts.actions.max(1) as f64);
        (libm::pow(affordable, 1.0 / axes.max(2) as f64) + 1e-9).floor().into()
    })
    .help("More knots follow the samples more closely, and take longer.");

pub const PENALTY: Param = Param::number("penalty", "Reward for height", 0.0, 1000.0, 10.0)
    .symbol("δ")
    .slider(0.0, 50.0, 0.5)
    .prominent()
    .when("fit", &["penalised"])
    .help("The weight of Q's mean against the squared errors. Higher explores more.");

pub const LIFT: Param = Param::number("lift", "Reward for height", 0.0, 100.0, 0.02)
    .symbol("δ")
    .slider(0.0, 0.5, 0.01)
    .prominent()
    .when("oracle", &["network"])
    .help("The weight of Q's mean against the mean squared error. Higher explores more.");

pub const HIDDEN: Param = Param::whole("hidden", "Hidden units", 1, 256, 32)
    .slider(8.0, 128.0, 8.0)
    .when("oracle", &["network"])
    .help("The size of each network's one hidden layer.");

pub const TRAINING_STEPS: Param = Param::whole("training_steps", "Training steps", 1, 200, 10)
    .slider(1.0, 50.0, 1.0)
    .when("oracle", &["network"])
    .help("How many of Adam's steps each network takes after an episode.");

pub const RATE: Param = Param::number("rate", "Learning rate", 0.00001, 0.1, 0.01)
    .slider(0.001, 0.05, 0.001)
    .when("oracle", &["network"])
    .help("The size of Adam's steps.");

pub const SLOPE: Param = Param::number("lipschitz", "Lipschitz constant", 0.001, 1000.0, 1.5)
    .role(Role::Slope)
    .symbol("L₁")
    .slider(0.1, 5.0, 0.1)
    .stretched(|facts| (facts.lipschitz / 2.5).ceil())
    .prominent()
    .derived("the world's own: a proved L₁ where there is one, and 1.5 in a maze", |_, facts| facts.lipschitz.into())
    .help("How fast Q may rise with distance from a sample. Higher explores more.");
pub const LIPSCHITZ: Param = SLOPE.when("oracle", &["nearest", "regression", "network"]).unless("fit", "penalised");

pub const CAP: Param = Param::choice(
    "cap",
    "Cap on Q",
    &[
        Choice { name: "remaining", label: "Steps remaining", help: "Q is at most the number of steps left." },
        Choice { name: "horizon", label: "Horizon", help: "Q is at most H, and at most 1 at the last step." },
    ],
)
.when("oracle", &["nearest", "regression", "network"])
.help("The value of a pair that is far from every sample.");

pub const INTERPOLATE: Param = Param::switch("interpolate", "Trust tried moves", true)
    .prominent()
    .when("oracle", &["nearest"])
    .derived("on in a maze", |_, facts| (facts.states == States::Maze).into())
    .help("Q at a tried pair is its own target. Our addition: off is the paper's form.");

pub const TIES: Param = Param::choice(
    "ties",
    "Ties",
    &[
        Choice { name: "random", label: "At random", help: "Any of the equally good actions." },
        Choice { name: "first", label: "First action", help: "The lowest-numbered of the equally good actions." },
    ],
)
.help("Which action to take among those within 0.00001 of the best.");

pub(super) fn cap(settings: &Settings) -> Cap {
    match (settings.is(&CAP, "remaining"), settings.is(&CAP, "horizon")) {
        (true, _) => Cap::Remaining,
        (_, true) => Cap::Horizon,
        _ => Cap::Flat,
    }
}

/// The oracle, unless it is the nearest, which has learners of its own. It must not be the network.
pub fn fitted_afresh(settings: &Settings, metric_and_features: MetricAndFeatures) -> Result<Option<Box<dyn Oracle>>> {
    Ok(match settings.choice(&ORACLE) {
        "nearest" => None,
        "linear" => Some(Box::new(Linear::new(metric_and_features))),
        _ if settings.is(&FIT, "above") => Some(Box::new(spline(settings, metric_and_features)?)),
        _ => Some(Box::new(Penalised::new(&metric_and_features, settings.whole(&KNOTS), settings.number(&PENALTY))?)),
    })
}

pub(super) fn network(settings: &Settings, context: &AgentContext) -> Network {
    let training = Training {
        hidden: settings.whole(&HIDDEN),
        steps: settings.whole(&TRAINING_STEPS),
        rate: settings.number(&RATE),
        lift: settings.number(&LIFT),
        lipschitz: settings.number(&LIPSCHITZ),
    };
    // Not the stream that breaks ties, so a second agent that only observes learns the same.
    Network::new(context.metric_and_features.clone(), training, context.random_at(0), context.meter.clone())
}

pub fn spline(settings: &Settings, metric_and_features: MetricAndFeatures) -> Result<Spline> {
    Spline::new(metric_and_features, settings.number(&LIPSCHITZ), settings.whole(&KNOTS))
}

/// Half as many again as there are pairs, in round hundreds.
pub fn for_every_pair(facts: &Facts<'_>) -> usize {
    (1.5 * facts.area * facts.actions as f64 / 100.0).ceil() as usize * 100
}

pub fn episodes(settings: &Settings, facts: &Facts<'_>) -> usize {
    // Where no state comes twice, time and memory grow with the square of their number.
    match facts.states {
        States::Listed if settings.is(&ORACLE, "linear") => 100,
        States::Listed => for_every_pair(facts),
        States::Maze if facts.is_continuous() => 100,
        _ if facts.noisy => 150,
        States::Maze if settings.is(&ORACLE, "nearest") => 1000,
        _ => (2500 / (facts.horizon)() / 50 * 50).clamp(100, 500),
    }
}

pub fn check(settings: &Settings, facts: &Facts<'_>, metric_and_features: &MetricAndFeatures) -> Result<()> {
    if facts.is_continuous() && !facts.links_actions {
        let why = "Otherwise no sample says anything about any other action.";
        return Err(Error::mismatch(format!("Continuous actions need a number for metric.action_weight. {why}")));
    }
    if settings.is(&ORACLE, "regression") {
        fitted_afresh(settings, metric_and_features.clone()).map_err(|error| Error::mismatch(error.to_string()))?;
    }
    Ok(())
}
