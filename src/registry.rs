//! The kinds of world, metric and agent that documents can name.
//!
//! Add a kind once, before any document that names it is read. From then on it works as the built-in kinds do, in
//! experiments, links, studies, traces and plots. A link to it opens only in a program that has added it too.
//!
//! ```
//! use sightline::metric::{Metric, MetricKind};
//! use sightline::world::Space;
//! use sightline::{Experiment, Run, State, registry};
//!
//! /// The square root of the distance along the first axis.
//! struct Root(Space);
//!
//! impl Metric for Root {
//!     fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
//!         (self.0.coordinates(a)[0] - self.0.coordinates(b)[0]).abs().sqrt()
//!     }
//! }
//!
//! registry::add_metric(MetricKind::new("root", "Root", "The root of the distance.", |_, world| {
//!     Box::new(Root(world.space().clone()))
//! }))?;
//! let experiment = Experiment::from_json(r#"{"world": {"kind": "oil"}, "metric": {"kind": "root"}, "episodes": 20}"#)?;
//! assert_eq!(Run::new(&experiment).finish()?.returns.len(), 20);
//! # Ok::<(), sightline::Error>(())
//! ```

use std::sync::{LazyLock, RwLock};

use crate::agent::{AgentKind, Layer};
use crate::agents;
use crate::metric::{self, MetricKind};
use crate::param::Kind;
use crate::support::error::{Result, refuse};
use crate::world::{self, WorldKind};

/// The layers that every run has, which the view draws without asking the agent.
pub(crate) const COMMON_LAYERS: [&str; 7] = ["cover", "samples", "path", "best", "packing", "bounds", "logLog"];
/// It shows where a change has made the agent's memory wrong.
pub(crate) const STALE_LAYER: &str = "stale";

static WORLDS: LazyLock<KindList<WorldKind>> = LazyLock::new(|| KindList::of("world", world::BUILT_IN.iter().copied()));
static METRICS: LazyLock<KindList<MetricKind>> =
    LazyLock::new(|| KindList::of("metric", metric::BUILT_IN.iter().copied().map(with_common_params)));
static AGENTS: LazyLock<KindList<AgentKind>> =
    LazyLock::new(|| KindList::of("agent", agents::BUILT_IN.iter().copied()));

/// Adds a kind of world. It fails if the name is taken, or two of its parameters share a name.
pub fn add_world(kind: WorldKind) -> Result<()> {
    WORLDS.add(kind)
}

/// Adds a kind of metric. It fails as [`add_world`] does.
pub fn add_metric(kind: MetricKind) -> Result<()> {
    METRICS.add(with_common_params(kind))
}

/// Adds a kind of agent. It fails as [`add_world`] does, and if a layer has the name of a different layer.
pub fn add_agent(kind: AgentKind) -> Result<()> {
    let taken: Vec<_> = agents().into_iter().flat_map(|other| other.builder.layers).collect();
    for layer in kind.builder.layers {
        let is_another = taken.iter().any(|other| other.name == layer.name && other.label != layer.label);
        if is_another || COMMON_LAYERS.contains(&layer.name) {
            refuse!("There is already a different layer named \"{}\".", layer.name);
        }
    }
    AGENTS.add(kind)
}

/// The `kind` of each world.
pub fn world_names() -> Vec<&'static str> {
    worlds().into_iter().map(|kind| kind.about.name).collect()
}

pub(crate) fn worlds() -> Vec<&'static WorldKind> {
    WORLDS.all()
}

pub(crate) fn metrics() -> Vec<&'static MetricKind> {
    METRICS.all()
}

pub(crate) fn agents() -> Vec<&'static AgentKind> {
    AGENTS.all()
}

pub(crate) fn layer_names() -> Vec<&'static str> {
    let mut names = [&COMMON_LAYERS[..], &[STALE_LAYER]].concat();
    let declared = agents().into_iter().flat_map(|kind| kind.builder.layers.iter().chain(kind.builder.analysis_layers));
    names.extend(declared.chain([&Layer::VALUE, &Layer::VISITS]).map(|layer| layer.name));
    names.sort_unstable();
    names.dedup();
    names
}

fn with_common_params(kind: MetricKind) -> MetricKind {
    kind.params([metric::COMMON, kind.params].concat().leak())
}

/// It only grows, so a kind lasts as long as the program.
struct KindList<K: 'static> {
    section: &'static str,
    kinds: RwLock<Vec<&'static K>>,
}

impl<Builder> KindList<Kind<Builder>> {
    fn of(section: &'static str, built_in: impl IntoIterator<Item = Kind<Builder>>) -> Self {
        let list = Self { section, kinds: RwLock::default() };
        built_in.into_iter().for_each(|kind| list.add(kind).expect("built-in kinds are valid"));
        list
    }

    fn add(&self, kind: Kind<Builder>) -> Result<()> {
        let section = self.section;
        let name = kind.about.name;
        for (place, param) in kind.params.iter().enumerate() {
            if param.name == "kind" || kind.params[..place].iter().any(|earlier| earlier.name == param.name) {
                refuse!("The {section} \"{name}\" would have two fields named \"{}\".", param.name);
            }
        }
        let mut kinds = self.kinds.write().expect("no thread panics with the lock");
        if kinds.iter().any(|known| known.about.name == name) {
            refuse!("There is already a kind of {section} named \"{name}\".");
        }
        kinds.push(Box::leak(Box::new(kind)));
        Ok(())
    }

    fn all(&self) -> Vec<&'static Kind<Builder>> {
        self.kinds.read().expect("no thread panics with the lock").clone()
    }
}
