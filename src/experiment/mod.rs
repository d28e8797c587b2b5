//! The JSON document that decides a run: its defaults, limits and errors.

#[cfg(test)]
mod change_tests;
mod changes;
pub(crate) mod code;
mod edit;
mod examples;
mod facts;
mod judging;
pub mod link;
mod mazes;

mod phases;

pub(crate) mod renames;
mod revision;
mod section;
#[cfg(test)]
mod sharing_tests;
#[cfg(test)]
mod tests;
mod vectors;

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::agent::Diagnosis;
use crate::agent::{AgentContext, Capabilities, Description, Layer, MetricAndFeatures, ResumableAgent};
use crate::agents::usual;
use crate::cover::Packing;
use crate::geometry::Grid;
use crate::metric::{self, Metric, MetricBuilder, PairMetric};
use crate::optimum::{self, MAX_HORIZON};
use crate::param::{Choice, Facts, Param, Role, Settings, States};
use crate::registry;
use crate::support::error::{Error, Result, refuse};
use crate::support::text;
use crate::support::work::{Anytime, Meter};
use crate::world::maze::{self, MazeGrid};
use crate::world::{Maze, World, WorldBuilder};

pub use changes::MAX_CHANGES;
pub(crate) use changes::{Change, SECTIONS};
pub use examples::{EXAMPLES, Example};
pub use judging::{Judged, QValues};
pub(crate) use mazes::Mazes;
pub(crate) use phases::Rebuild;
pub(crate) use section::Section;

/// The most bytes in a document, whether from a file or unpacked from a link.
pub const MAX_DOCUMENT_BYTES: usize = 8_000_000;
pub(crate) const MAX_STEPS: usize = 10_000_000;
const MAX_EPISODES: usize = 1_000_000;
/// The optimum of a table holds a value for each state and step.
const MAX_TABLE_VALUES: usize = 20_000_000;
pub(crate) const LINK_LETTER: char = 'v';
const VERSION: u64 = 1;

pub(crate) const HORIZON: Param = Param::whole("horizon", "Steps per episode", 1, MAX_HORIZON as u32, 1)
    .symbol("H")
    .slider(1.0, 20.0, 1.0)
    .stretched(|facts| if facts.states == States::Maze { 10.0 } else { ((facts.horizon)() as f64 / 10.0).ceil() })
    .prominent()
    .derived("the world's own; in a maze, 1.5 times the steps to the nearest goal, plus 12", |_, facts| {
        (facts.horizon)().into()
    })
    .help("How long each attempt lasts.");
pub(crate) const EPISODES: Param = Param::whole("episodes", "Episodes", 1, MAX_EPISODES as u32, 1)
    .symbol("K")
    .slider(10.0, 2000.0, 10.0)
    .derived("enough for the agent to learn", |run, facts| facts.episodes.min(MAX_STEPS / run.whole(&HORIZON)).into())
    .help("How many attempts the run has.");
pub(crate) const SEED: Param =
    Param::whole("seed", "Seed", 0, u32::MAX, 1).prominent().help("Decides every chance event.");
pub(crate) const COVER_RADIUS: Param = Param::number("cover_radius", "Cover radius", 0.0, 1000.0, 2.0)
    .slider(0.5, 6.0, 0.1)
    .stretched(|facts| facts.unit())
    .prominent()
    .derived("2 units, and at least a patch", |_, facts| facts.patch().max(2.0 * facts.unit()).into())
    .help("The radius of the drawn cover, for an agent with no α. The agent never sees it.");

pub(crate) const POINTS: Param = Param::points("points", "Your packing")
    .help("Points placed in an attempt to beat the packing that Sightline finds. The agent never sees them.");
pub(crate) const PARAMS: &[Param] = &[HORIZON, EPISODES, SEED, COVER_RADIUS, POINTS];
const OTHER_FIELDS: &[&str] = &["version", "world", "metric", "agent", "changes", "view"];

/// A checked experiment with every field filled in. It decides a run, bit for bit.
#[derive(Clone)]
pub struct Experiment {
    pub(crate) world: Section<WorldBuilder>,
    pub(crate) metric: Section<MetricBuilder>,
    pub(crate) agent: Section<Description>,
    pub(crate) run: Settings,
    built: Arc<dyn World>,
    pub(crate) changes: Vec<Change>,
    /// What the receiver of a link sees. `screens` checks it, and here it is only carried along.
    pub(crate) view: Map<String, Value>,
}

impl Experiment {
    pub(crate) fn parse(json: &str) -> Result<Map<String, Value>> {
        if json.len() > MAX_DOCUMENT_BYTES {
            refuse!("The experiment is larger than the limit of {} bytes.", text::whole(MAX_DOCUMENT_BYTES));
        }
        match serde_json::from_str(json) {
            Ok(Value::Object(document)) => Ok(document),
            Ok(_) => refuse!("An experiment must be a JSON object, such as {{\"world\": {{\"rows\": [\"S..G\"]}}}}."),
            Err(error) => refuse!("The experiment is not valid JSON: {error}."),
        }
    }

    /// Whether a text is meant as a document or a link, as against a maze to be imported.
    pub fn is_in(text: &str) -> bool {
        link::is_in(LINK_LETTER, text)
            || text.split_once('{').is_some_and(|(before, rest)| {
                rest.contains("\"world\"") || (before.trim().is_empty() && rest.contains("world"))
            })
    }

    /// Checks a document, and fills in what it leaves out. Its view is dropped.
    pub(crate) fn resolve(document: &Map<String, Value>) -> Result<Self> {
        Self::resolve_among(document, &Mazes::default())
    }

    /// The same as [`Self::resolve`], but quick if `mazes` has met the maze before.
    pub(crate) fn resolve_among(document: &Map<String, Value>, mazes: &Mazes) -> Result<Self> {
        let mut experiment = Self::resolve_phase(document, mazes)?;
        if experiment.forget().is_some() {
            experiment = experiment.adapting(mazes)?;
        }
        match document.get("changes") {
            Some(changes) => experiment.changed(changes, document.get("agent"), mazes),
            None => Ok(experiment),
        }
    }

    /// Leaves out the document's changes and its view.
    fn resolve_phase(document: &Map<String, Value>, mazes: &Mazes) -> Result<Self> {
        if let Some(version) = document.get("version").filter(|version| version.as_f64() != Some(VERSION as f64)) {
            refuse!("version must be {VERSION}, not {version:.20}. A higher one needs a newer Sightline.");
        }
        Settings::check_names("", document, PARAMS, OTHER_FIELDS)?;
        if !document.contains_key("world") {
            refuse!("world is missing. The least is {{\"world\": {{\"rows\": [\"S..G\"]}}}}.");
        }
        let world = Section::resolve("world", document, &registry::worlds(), maze::KIND.about.name, &Facts::NONE)?;
        let seed = Settings::resolve(
            "",
            &document.get(SEED.name).map(|seed| (SEED.name.into(), seed.clone())).into_iter().collect(),
            &[SEED],
            &[],
            &Facts::NONE,
        )?;
        let made = mazes.build(&world, seed.number(&SEED) as u32)?;
        let built = made.world.clone();
        let given_horizon =
            document.get(HORIZON.name).and_then(Value::as_f64).map(|steps| steps.clamp(1.0, 1e9) as usize);
        let horizon = LazyCell::new(|| given_horizon.unwrap_or_else(|| made.default_horizon()));
        let horizon = || *horizon;
        let facts = facts::of_world(&built, &horizon);
        let metric = Section::resolve("metric", document, &registry::metrics(), metric::usual(&facts), &facts)?;
        let distances = Rc::new(PairMetric::new(metric.kind, &metric.settings, &*built, Meter::default()));
        distances.check()?;
        let facts = facts::with_metric(facts, &built, &distances);
        let has_settings = document.get("agent").and_then(Value::as_object).is_some_and(|agent| !agent.is_empty());
        let usual = if has_settings { usual::implied(&facts) } else { usual::suited(&facts) }.about.name;
        let agent = Section::resolve("agent", document, &registry::agents(), usual, &facts)?;
        (agent.kind.builder.check)(&agent.settings, &facts, &MetricAndFeatures::new(distances, built.clone()))?;
        let episodes = (agent.kind.builder.episodes)(&agent.settings, &facts);
        let run = Settings::resolve("", document, PARAMS, OTHER_FIELDS, &Facts { episodes, ..facts })?;
        let steps = run.number(&HORIZON) * run.number(&EPISODES);
        if steps > MAX_STEPS as f64 {
            let steps = text::fixed(steps, 0);
            let limit = text::whole(MAX_STEPS);
            refuse!("horizon × episodes is {steps} steps, and the limit is {limit}.");
        }
        let states = built.finite().map_or(0, |finite| finite.states().len());
        if states * run.whole(&HORIZON) > MAX_TABLE_VALUES {
            let [states, longest] = [states, MAX_TABLE_VALUES / states].map(text::whole);
            refuse!("With {states} states, the horizon can be at most {longest} steps.");
        }
        (agent.kind.builder.check_run)(&agent.settings, built.space(), [run.whole(&HORIZON), run.whole(&EPISODES)])?;
        Ok(Self { world, metric, agent, run, built: built.clone(), changes: Vec::new(), view: Map::new() })
    }

    pub(crate) fn document(&self) -> Map<String, Value> {
        let mut document = self.run_document();
        document.extend((!self.view.is_empty()).then(|| ("view".into(), self.view.clone().into())));
        document
    }

    /// The document without its view.
    pub(crate) fn run_document(&self) -> Map<String, Value> {
        self.document_with(self.changes_to(&SECTIONS, self.episodes()))
    }

    /// The same with other changes.
    pub(crate) fn document_with(&self, changes: Vec<Value>) -> Map<String, Value> {
        let mut document = self.first_document();
        document.extend((!changes.is_empty()).then(|| ("changes".into(), changes.into())));
        document
    }

    /// The experiment as it would be if nothing changed.
    pub(crate) fn first_phase(&self) -> Self {
        let Self { world, metric, agent, run, built, .. } = self;
        Self {
            world: world.clone(),
            metric: metric.clone(),
            agent: agent.clone(),
            run: run.clone(),
            built: built.clone(),
            changes: Vec::new(),
            view: Map::new(),
        }
    }

    /// This phase's metric and agent in another's world.
    pub(crate) fn in_world_of(&self, other: &Self) -> Self {
        Self { world: other.world.clone(), built: other.built.clone(), ..self.first_phase() }
    }

    /// The document before any change.
    pub(crate) fn first_document(&self) -> Map<String, Value> {
        let sections = [VERSION.into(), self.world.to_value(), self.metric.to_value(), self.agent.to_value()];
        OTHER_FIELDS.iter().map(|&name| name.into()).zip(sections).chain(self.run.fields().clone()).collect()
    }

    /// The document with every field filled in, indented.
    pub fn to_json(&self) -> String {
        pretty(self.document().into())
    }

    /// The link's part from `#` on.
    pub fn to_link(&self) -> String {
        link::encode(LINK_LETTER, &Value::Object(self.document()).to_string())
    }

    /// The most steps in an episode.
    pub fn horizon(&self) -> usize {
        self.run.whole(&HORIZON)
    }

    /// The episodes in a run.
    pub fn episodes(&self) -> usize {
        self.run.whole(&EPISODES)
    }

    /// One line, such as `Metric-E³ · Euclidean`. An agent that uses no metric is named alone.
    pub fn title(&self) -> String {
        self.title_parts()[..1 + usize::from(self.uses_metric())].join(" · ")
    }

    /// Whether any of the run's agents asks for distances.
    pub(crate) fn uses_metric(&self) -> bool {
        self.phases().any(|phase| (phase.agent_description().uses_metric)(&phase.agent.settings))
    }

    /// The labels of the agent and of the metric.
    pub(crate) fn title_parts(&self) -> [&str; 2] {
        let metric = if self.knows_metric() { self.metric.kind.about.label } else { "Metric not recorded" };
        [self.own_name().unwrap_or(self.about_agent().label), metric]
    }

    /// The name that the document gives its agent, if it gives one. It is the user's text.
    pub(crate) fn own_name(&self) -> Option<&str> {
        self.agent.settings.with_role(Role::Name)?.1.as_str().filter(|name| !name.trim().is_empty())
    }

    pub(crate) fn about_agent(&self) -> Choice {
        self.capabilities().variant.unwrap_or(self.agent.kind.about)
    }

    /// The bracket on how many states can be pairwise more than `alpha` apart.
    pub fn packing(&self, alpha: f64) -> Result<Packing> {
        if !(0.0..=1000.0).contains(&alpha) {
            refuse!("alpha must be {}, not {alpha}.", COVER_RADIUS.domain.describe());
        }
        self.search_packing(alpha).finish().ok_or_else(|| Error::new("The packing search gave no result."))
    }

    /// The agent's α, or else the radius chosen for drawing.
    pub fn cover_radius(&self) -> f64 {
        let own = self.radius_field().and_then(|(_, radius)| radius.as_f64());
        own.unwrap_or_else(|| self.run.number(&COVER_RADIUS))
    }

    /// The name and value of the agent's parameter that is the cover's radius, if it has one.
    fn radius_field(&self) -> Option<(&String, &Value)> {
        [Role::Radius, Role::CarriedRadius].into_iter().find_map(|role| self.agent.settings.with_role(role))
    }

    pub(crate) fn seed(&self) -> u32 {
        self.run.number(&SEED) as u32
    }

    pub(crate) fn world(&self) -> &Arc<dyn World> {
        &self.built
    }

    pub(crate) fn maze(&self) -> Option<Arc<Maze>> {
        self.built.clone().maze()
    }

    pub(crate) fn maze_grid(&self) -> Option<MazeGrid> {
        Some(MazeGrid::from_rows(&self.rows()?.as_array()?.iter().filter_map(Value::as_str).collect::<Vec<_>>()))
    }

    /// The walls of a maze or a gridworld.
    pub(crate) fn grid(&self) -> Option<Arc<Grid>> {
        self.built.grid()
    }

    fn rows(&self) -> Option<&Value> {
        self.grid().and(self.world.settings.fields().get(maze::ROWS.name))
    }

    pub(crate) fn with_facts<T>(&self, read: impl FnOnce(&Facts<'_>) -> T) -> T {
        let horizon = || self.horizon();
        let facts = facts::of_world(&self.built, &horizon);
        let facts = facts::with_metric(facts, &self.built, &self.build_metric(Meter::default()));
        read(&Facts { episodes: (self.agent.kind.builder.episodes)(&self.agent.settings, &facts), ..facts })
    }

    /// The limit on episodes of this horizon.
    pub(crate) fn most_episodes(&self) -> usize {
        MAX_EPISODES.min(MAX_STEPS / self.horizon())
    }

    /// What the agent's kind declares.
    pub(crate) fn agent_description(&self) -> &'static Description {
        &self.agent.kind.builder
    }

    /// What the agent assumes that chance would break, whether or not this world has any.
    pub(crate) fn assumption_of_no_chance(&self) -> Option<Diagnosis> {
        let under_chance = self.agent_description().under_chance;
        self.with_facts(|facts| under_chance(&self.agent.settings, &Facts { noisy: true, ..*facts }))
    }

    /// What the agent assumes that chance would break, in a sentence. It is for a program whose world may have chance that
    /// the world has not declared.
    pub fn caution_under_chance(&self) -> Option<String> {
        self.assumption_of_no_chance().map(|diagnosis| diagnosis.cause)
    }

    /// The agent's own layers, under its present settings.
    pub(crate) fn agent_layers(&self) -> impl Iterator<Item = &'static Layer> {
        self.agent_description().layers.iter().filter(|layer| (layer.applies)(&self.agent.settings))
    }

    pub(crate) fn world_settings(&self) -> &Settings {
        &self.world.settings
    }

    pub(crate) fn agent_name(&self) -> &'static str {
        self.agent.kind.about.name
    }

    pub(crate) fn agent_settings(&self) -> &Settings {
        &self.agent.settings
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        (self.agent.kind.builder.capabilities)(&self.agent.settings)
    }

    /// Whether each episode begins at the start.
    pub(crate) fn resets(&self) -> bool {
        !self.capabilities().has_one_life
    }

    /// False for a recording that was made under an external metric. It has no balls, cover or packing.
    pub fn knows_metric(&self) -> bool {
        !self.capabilities().has_own_metric
    }

    pub(crate) fn has_optimum(&self) -> bool {
        optimum::exists(&self.built)
    }

    pub(crate) fn has_regret(&self) -> bool {
        self.resets() && self.has_optimum()
    }

    pub(crate) fn points(&self) -> Vec<[f64; 2]> {
        self.run.points(&POINTS)
    }

    /// Whether the two differ only in what is shown beside the run.
    pub fn has_same_run(&self, other: &Self) -> bool {
        let essence = |experiment: &Self| {
            let mut document = experiment.run_document();
            document.shift_remove(POINTS.name);
            for (name, _) in
                [Role::TheoremOnly, Role::Name].into_iter().filter_map(|role| experiment.agent.settings.with_role(role))
            {
                document["agent"][name] = Value::Null;
            }
            document
        };
        self.world == other.world && essence(self) == essence(other)
    }

    /// The same for two experiments in one kind of world and, if that is drawn in cells, with the same rows.
    pub(crate) fn layout_key(&self) -> String {
        key_of(&json!([self.world.kind.about.name, self.rows()]))
    }

    /// The same for two experiments that [have the same optimum](Self::has_same_optimum).
    pub(crate) fn optimum_key(&self) -> String {
        key_of(&json!([self.world.to_value(), self.horizon(), self.built.depends_on_seed().then(|| self.seed())]))
    }

    pub(crate) fn has_same_optimum(&self, other: &Self) -> bool {
        self.horizon() == other.horizon() && self.has_same_world(other)
    }

    /// Whether the two begin in the same world, laid out in the same way.
    pub fn has_same_world(&self, other: &Self) -> bool {
        self.world == other.world && (self.seed() == other.seed() || !self.world().depends_on_seed())
    }

    pub(crate) fn has_same_metric_space(&self, other: &Self) -> bool {
        self.metric == other.metric && self.has_same_world(other)
    }

    pub(crate) fn build_metric(&self, meter: Meter) -> PairMetric {
        PairMetric::new(self.metric.kind, &self.metric.settings, &*self.built, meter)
    }

    /// With `distance` in place of the experiment's own distance between states, if it is given.
    pub(crate) fn metric_with(&self, distance: Option<Rc<dyn Metric>>, meter: &Meter) -> Rc<PairMetric> {
        Rc::new(self.pair_metric(distance, meter.clone()))
    }

    fn pair_metric(&self, distance: Option<Rc<dyn Metric>>, meter: Meter) -> PairMetric {
        let world = &*self.built;
        match distance {
            Some(distance) => PairMetric::of(metric::off_walls(distance, world), &self.metric.settings, world, meter),
            None => self.build_metric(meter),
        }
    }

    pub(crate) fn build_agent(&self, context: AgentContext) -> Box<dyn ResumableAgent> {
        (self.agent.kind.builder.build)(&self.agent.settings, context)
    }

    pub(crate) fn search_packing(&self, alpha: f64) -> Anytime<Option<Packing>> {
        Packing::start_measuring(self.built.clone(), alpha, |meter| self.build_metric(meter))
    }
}

pub(crate) fn key_of(value: &Value) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(value.to_string().as_bytes(), 0))
}

fn is_numbers(value: &Value) -> bool {
    (value.is_array() && !value[0].is_string()) || value.get("0").is_some_and(|actions| actions.get("reward").is_none())
}

/// Indented, but with each list of numbers, and each table, on one line, which keeps a file within its limit.
pub(crate) fn pretty(mut document: Value) -> String {
    let mut lists = Vec::new();
    for section in ["/world", "/metric", "/agent", "/view/beside/agent", "/view/task/start/world"] {
        let fields = document.pointer_mut(section).and_then(Value::as_object_mut);
        for (name, list) in fields.into_iter().flatten().filter(|field| is_numbers(field.1)) {
            lists.push((format!("\"{name}\": []"), format!("\"{name}\": {list}")));
            *list = Value::Array(Vec::new());
        }
    }
    lists.into_iter().fold(format!("{document:#}"), |text, (stand_in, list)| text.replacen(&stand_in, &list, 1))
}
