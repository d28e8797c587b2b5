//! What a kind of agent declares about itself.

use super::analysis::Analysis;
use super::context::AgentContext;
use super::decision::AlgorithmStep;
use super::diagnosis::{Diagnosis, Ending, Offer, of_slow_learner};
use super::exploration::Exploration;
use super::interface::ResumableAgent;
use super::layer::Layer;
use super::listing::Line;
use super::log::{Log, Progress};
use super::metric_and_features::MetricAndFeatures;
use super::oracle::Oracle;
use super::theorem::{Problem, Theorem};
use crate::display::{Chart, Figure};
use crate::param::{Choice, Facts, Kind, Settings, States};
use crate::space::Space;
use crate::support::error::Result;

/// Makes an agent from its settings. A simple [`Agent`](super::Agent) is boxed in the same way.
pub type AgentBuilder = fn(&Settings, AgentContext) -> Box<dyn ResumableAgent>;

type BuildWithOracle = fn(Box<dyn Oracle>, &Settings, AgentContext) -> Box<dyn ResumableAgent>;
type MakeAnalysis = fn(&Problem<'_>) -> Box<dyn Analysis>;

/// A kind of agent, for [`registry::add_agent`](crate::registry::add_agent).
pub type AgentKind = Kind<Description>;

/// The parts of an [`AgentKind`] that its methods set.
#[derive(Clone, Copy)]
pub struct Description {
    pub(crate) build: AgentBuilder,
    pub(crate) episodes: fn(&Settings, &Facts<'_>) -> usize,
    pub(crate) check: fn(&Settings, &Facts<'_>, &MetricAndFeatures) -> Result<()>,
    pub(crate) check_run: fn(&Settings, &Space, [usize; 2]) -> Result<()>,
    pub(crate) capabilities: fn(&Settings) -> Capabilities,
    pub(crate) uses_metric: fn(&Settings) -> bool,
    pub(crate) diagnose: fn(&Settings, &Ending<'_>) -> Diagnosis,
    pub(crate) under_chance: fn(&Settings, &Facts<'_>) -> Option<Diagnosis>,
    pub(crate) quicker: fn(&Settings, &Facts<'_>) -> Option<Offer>,
    pub(crate) layers: &'static [Layer],
    pub(crate) steps: &'static [AlgorithmStep],
    pub(crate) listing: &'static [Line],
    pub(crate) narrate: fn(&Progress<'_>, &AlgorithmStep) -> Option<String>,
    pub(crate) figures: fn(&Progress<'_>) -> Vec<Figure>,
    pub(crate) charts: fn(&Progress<'_>) -> Vec<Chart>,
    pub(crate) exploration: fn(&Log) -> Option<Exploration>,
    pub(crate) theorem: Option<fn(&Problem<'_>) -> Theorem>,
    pub(crate) analysis: Option<MakeAnalysis>,
    pub(crate) analysis_layers: &'static [Layer],
    pub(crate) has_unit_rewards: bool,
    pub(crate) with_oracle: Option<BuildWithOracle>,
    pub(crate) against_external_metric: fn(&Settings) -> Option<&'static str>,
}

/// How an agent differs from the usual, where the run or the view must know.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Capabilities {
    /// Episodes do not begin at the start, so there is no regret.
    pub has_one_life: bool,
    /// It sees how the ground near it works, without trying it.
    pub has_sensor: bool,
    /// It acted under a metric that the document does not hold, so nothing is drawn or measured in the document's.
    pub has_own_metric: bool,
    /// It answers [`ResumableAgent::explain`].
    pub explains_q: bool,
    /// It answers [`ResumableAgent::beliefs`].
    pub has_beliefs: bool,
    /// The run's cover is of pairs and not of states, and has this many sets, at most 100.
    pub cover_sets: Option<usize>,
    /// The side of the squares that it treats as states, which the map outlines.
    pub grid: Option<f64>,
    /// How it is named, where its settings make its kind's own label untrue.
    pub variant: Option<Choice>,
}

impl AgentKind {
    /// `name` is its `kind` in a document. `label` and `help` describe it to people.
    pub const fn new(name: &'static str, label: &'static str, help: &'static str, build: AgentBuilder) -> Self {
        let description = Description {
            build,
            episodes: |_, _| 1000,
            check: |_, _, _| Ok(()),
            check_run: |_, _, _| Ok(()),
            capabilities: |_| Capabilities::default(),
            uses_metric: |_| true,
            diagnose: of_slow_learner,
            under_chance: |_, _| None,
            quicker: |_, _| None,
            layers: &[],
            steps: &[],
            listing: &[],
            narrate: |_, _| None,
            figures: |_| Vec::new(),
            charts: |_| Vec::new(),
            exploration: |_| None,
            theorem: None,
            analysis: None,
            analysis_layers: &[],
            has_unit_rewards: false,
            with_oracle: None,
            against_external_metric: |_| None,
        };
        Self::of(Choice { name, label, help }, description)
    }

    /// Enough episodes to see it learn, for an experiment that gives none. The default is 1,000.
    pub const fn episodes(mut self, episodes: fn(&Settings, &Facts<'_>) -> usize) -> Self {
        self.builder.episodes = episodes;
        self
    }

    /// Refuses settings that are valid alone but not together.
    pub const fn check(mut self, check: fn(&Settings, &Facts<'_>, &MetricAndFeatures) -> Result<()>) -> Self {
        self.builder.check = check;
        self
    }

    /// Refuses settings that do not suit the world's actions, or the run's horizon and episodes.
    pub const fn check_run(mut self, check: fn(&Settings, &Space, [usize; 2]) -> Result<()>) -> Self {
        self.builder.check_run = check;
        self
    }

    /// Its rewards are rescaled to lie from 0 to 1, and it is refused in a world whose rewards have no bounds. An end is
    /// worth the rescaled 0 for each step left. An agent that [needs full episodes](ResumableAgent::needs_full_episodes) is paid so.
    pub const fn needs_unit_rewards(mut self) -> Self {
        self.against_rewards = |facts| {
            (!facts.has_bounded_rewards())
                .then_some("It needs rewards that can be rescaled to lie from 0 to 1, and this world's have no bounds.")
        };
        self.prefers_unit_rewards()
    }

    /// The same, but rewards that have no bounds reach it as they are.
    pub const fn prefers_unit_rewards(mut self) -> Self {
        self.builder.has_unit_rewards = true;
        self
    }

    /// How to make it with the oracle that [`Run::with_oracle`](crate::Run::with_oracle) is given.
    pub const fn with_oracle(mut self, build: BuildWithOracle) -> Self {
        self.builder.with_oracle = Some(build);
        self
    }

    /// Why these settings cannot take the metric of [`Plugins`](crate::Plugins), if they cannot.
    pub const fn against_external_metric(mut self, objection: fn(&Settings) -> Option<&'static str>) -> Self {
        self.builder.against_external_metric = objection;
        self
    }

    /// How it differs from the usual agent.
    pub const fn capabilities(mut self, capabilities: fn(&Settings) -> Capabilities) -> Self {
        self.builder.capabilities = capabilities;
        self
    }

    /// Whether it ever asks for a distance, as by default. If not, its title leaves the metric out and the page folds that away.
    pub const fn uses_metric(mut self, uses_metric: fn(&Settings) -> bool) -> Self {
        self.builder.uses_metric = uses_metric;
        self
    }

    /// Says why a run ended with nothing. The default blames too few episodes.
    pub const fn diagnose(mut self, diagnose: fn(&Settings, &Ending<'_>) -> Diagnosis) -> Self {
        self.builder.diagnose = diagnose;
        self
    }

    /// What it assumes that a world with chance breaks, if it assumes such a thing. A run in such a world then says so.
    pub const fn under_chance(mut self, under_chance: fn(&Settings, &Facts<'_>) -> Option<Diagnosis>) -> Self {
        self.builder.under_chance = under_chance;
        self
    }

    /// A setting that makes a slow run far quicker, where there is one. Otherwise fewer episodes are offered.
    pub const fn quicker(mut self, quicker: fn(&Settings, &Facts<'_>) -> Option<Offer>) -> Self {
        self.builder.quicker = quicker;
        self
    }

    /// Its layers, besides [`Layer::VALUE`].
    pub const fn layers(mut self, layers: &'static [Layer]) -> Self {
        self.builder.layers = layers;
        self
    }

    /// The steps of its algorithm, in order. A simple [`Agent`](super::Agent) is always at the first.
    pub const fn steps(mut self, steps: &'static [AlgorithmStep]) -> Self {
        self.builder.steps = steps;
        self
    }

    /// Its algorithm as lines to show beside the run. Without this, each of its [`steps`](Self::steps) is a line.
    pub const fn listing(mut self, listing: &'static [Line]) -> Self {
        self.builder.listing = listing;
        self
    }

    /// A sentence about the step at the cursor with the run's own numbers, in place of the step's usual one.
    pub const fn narrate(mut self, narrate: fn(&Progress<'_>, &AlgorithmStep) -> Option<String>) -> Self {
        self.builder.narrate = narrate;
        self
    }

    /// Its own figures, which follow those of every run.
    pub const fn figures(mut self, figures: fn(&Progress<'_>) -> Vec<Figure>) -> Self {
        self.builder.figures = figures;
        self
    }

    /// Its own charts, which follow those of every run.
    pub const fn charts(mut self, charts: fn(&Progress<'_>) -> Vec<Chart>) -> Self {
        self.builder.charts = charts;
        self
    }

    /// What is proved about it. The page makes a card of that, and lays the bounds over the regret.
    pub const fn theorem(mut self, theorem: fn(&Problem<'_>) -> Theorem) -> Self {
        self.builder.theorem = Some(theorem);
        self
    }

    /// In place of [`Self::theorem`], for one that needs measurements of the world or the run. It may draw these layers.
    pub(crate) const fn analysis(mut self, make: MakeAnalysis, layers: &'static [Layer]) -> Self {
        self.builder.analysis = Some(make);
        self.builder.analysis_layers = layers;
        self
    }

    /// The report's counts, for an agent that tells known from unknown.
    pub(crate) const fn exploration(mut self, exploration: fn(&Log) -> Option<Exploration>) -> Self {
        self.builder.exploration = exploration;
        self
    }
}

pub fn has_beliefs(_settings: &Settings) -> Capabilities {
    Capabilities { has_beliefs: true, ..Capabilities::default() }
}

pub fn needs_finite_actions(facts: &Facts<'_>) -> Option<&'static str> {
    facts.is_continuous().then_some(match facts.states {
        States::Maze => "It tries or plans with each action in turn, so world.moves must be a number.",
        _ => "It tries or plans with each action in turn, so world.actions must be a number.",
    })
}

pub fn needs_finite_actions_and_bins(facts: &Facts<'_>) -> Option<&'static str> {
    needs_finite_actions(facts).or(needs_bins(facts))
}

pub fn needs_bins(facts: &Facts<'_>) -> Option<&'static str> {
    let hidden =
        "It sorts states by their true coordinates, which the embedding hides. Set world.ambient to the dimension.";
    match facts.states {
        States::Embedded => Some(hidden),
        States::Wide => Some("It sorts states into bins, and this world has more than four axes."),
        _ => None,
    }
}
