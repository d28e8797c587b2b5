//! Naming runs by what differs among them. Curves, lanes, a study's rows and the chips of changes all get their names here.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Form;
use crate::experiment::{Change, EPISODES, Experiment, SECTIONS, key_of};
use crate::param::{Domain, Param, Preset, Role};
use crate::support::text::{counted, whole};

/// One field that can change a run, or what one change does to one section.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    /// Such as `agent.alpha`, or `changes.21.agent`.
    pub path: String,
    /// Such as `α = 2`. For a value that is too long to be said, only what it is, such as `another maze`.
    pub words: String,
    /// Tells two values apart where the words cannot. It is never shown.
    #[serde(default)]
    key: String,
    /// Whether it stands at a default that follows from other settings.
    #[serde(default)]
    is_derived: bool,
}

impl Setting {
    fn new(path: &str, words: &str) -> Self {
        Self { path: path.into(), words: words.into(), key: String::new(), is_derived: false }
    }

    fn of(path: &str, param: &Param, value: &Value) -> Self {
        let bulky = |words: &str| Self { key: key_of(value), ..Self::new(path, words) };
        match param.domain {
            Domain::Rows => bulky("another maze"),
            _ if param.is_bulky() => bulky(&format!("other {}", param.short_name())),
            _ if path == EPISODES.name => Self::new(path, &counted(value.as_u64().unwrap_or(0) as usize, "episode")),
            _ => Self::new(path, &param.setting_in_words(value)),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        (&self.words, &self.key) == (&other.words, &other.key)
    }

    pub fn is_change(&self) -> bool {
        self.path.starts_with("changes.")
    }

    /// The path of the kind that this setting belongs to. Runs of different kinds are told apart by that alone.
    fn kind(&self) -> Option<&'static str> {
        match self.path.split_once('.') {
            None => (self.path == "cover_radius").then_some("agent.kind"),
            Some((_, "kind") | ("changes", _)) => None,
            Some(("world", _)) => Some("world.kind"),
            Some(("metric", _)) => Some("metric.kind"),
            Some(_) => Some("agent.kind"),
        }
    }
}

fn at<'a>(run: &'a [Setting], path: &str) -> Option<&'a Setting> {
    run.iter().find(|setting| setting.path == path)
}

/// For each run, those of its settings that some other does not share. Two runs get the same words only if they are alike.
/// A value that is too long to be said goes unnamed in the first run, and is "another" in the rest.
pub fn differences(runs: &[Vec<Setting>]) -> Vec<Vec<Setting>> {
    let of_run = |own: &Vec<Setting>| {
        let mut found: Vec<_> = own.iter().filter_map(|setting| difference(setting, own, runs)).collect();
        let lacks = |other: &Setting| other.is_change() && at(own, &other.path).is_none();
        if found.is_empty() && runs.iter().flatten().any(lacks) {
            let has_changes = own.iter().any(Setting::is_change);
            found.push(Setting::new("changes", if has_changes { "no other change" } else { "no change" }));
        }
        found
    };
    runs.iter().map(of_run).collect()
}

fn difference(setting: &Setting, own: &[Setting], runs: &[Vec<Setting>]) -> Option<Setting> {
    let kind_of = |run: &[Setting]| Some(at(run, setting.kind()?)?.words.clone());
    // A curve shows its own length, so that is named only where nothing else differs.
    let has_all_of = |run: &[Setting], other: &[Setting]| {
        let mut rest = other.iter().filter(|each| each.path != EPISODES.name);
        rest.all(|each| at(run, &each.path).is_some_and(|found| found.is_like(each)))
    };
    let is_peer = |run: &&Vec<Setting>| match setting.path == EPISODES.name {
        true => has_all_of(run, own) && has_all_of(own, run),
        false => kind_of(run) == kind_of(own),
    };
    let peers: Vec<_> = runs.iter().filter(is_peer).map(|run| at(run, &setting.path)).collect();
    // A run that lacks a field has made another choice, which is named instead.
    let may_lack = !setting.is_change() && !setting.path.ends_with(".kind");
    let is_shared = peers.iter().all(|peer| peer.map_or(may_lack, |peer| peer.is_like(setting)));
    // What the default follows from is named instead.
    let only_follows = peers.iter().flatten().all(|peer| peer.is_derived);
    if is_shared || only_follows {
        return None;
    }
    let mut keys = Vec::new();
    for peer in peers.iter().flatten().filter(|peer| peer.words == setting.words) {
        keys.extend((!keys.contains(&&peer.key)).then_some(&peer.key));
    }
    let place = keys.iter().position(|&key| *key == setting.key)?;
    let number = if setting.key.is_empty() || setting.is_change() { place + 1 } else { place };
    match number {
        0 => None,
        1 => Some(setting.clone()),
        _ => Some(Setting { words: format!("{} ({number})", setting.words), ..setting.clone() }),
    }
}

/// The kinds, each field that can change the run, and then the changes.
pub fn settings_in_words(experiment: &Experiment) -> Vec<Setting> {
    let [agent, metric] = experiment.title_parts();
    let kinds = [("agent.kind", agent), ("metric.kind", metric), ("world.kind", experiment.world.kind.about.label)];
    let mut settings = Vec::from(kinds.map(|(path, label)| Setting::new(path, label)));
    let chosen = Value::Object(experiment.with_facts(|facts| experiment.without_defaults(facts)));
    for (path, param, value) in fields_that_matter(experiment) {
        let is_chosen = chosen.pointer(&format!("/{}", path.replace('.', "/"))).is_some();
        let is_derived = matches!(param.preset, Preset::Derived { .. }) && !is_chosen;
        settings.push(Setting { is_derived, ..Setting::of(&path, &param, &value) });
    }
    if !experiment.uses_metric() {
        // Then the metric is only for the pictures, and sets this run apart only from others of its agent.
        for setting in settings.iter_mut().filter(|setting| setting.path.starts_with("metric.")) {
            setting.path.insert_str(0, "agent.");
        }
    }
    for (change, before) in experiment.changes.iter().zip(experiment.phases()) {
        for section in SECTIONS {
            let (words, episode) = (change.in_words(before, section).join(", "), change.after + 1);
            let path = format!("changes.{episode}.{section}");
            let setting = Setting::new(&path, &format!("{words} at episode {}", whole(episode)));
            let key = key_of(change.fields.get(section).unwrap_or(&Value::Null));
            settings.extend((!words.is_empty()).then_some(Setting { key, ..setting }));
        }
    }
    settings
}

/// Those of the form, and those that are drawn or recorded.
fn fields_that_matter(experiment: &Experiment) -> Vec<(String, Param, Value)> {
    let unlisted = [
        ("world", experiment.world.kind.params, &experiment.world.settings),
        ("agent", experiment.agent.kind.params, &experiment.agent.settings),
    ];
    let unlisted = unlisted.into_iter().flat_map(|(section, params, settings)| {
        let bulky = params.iter().filter(|param| matches!(param.domain, Domain::Rows | Domain::Numbers));
        bulky.filter_map(move |param| {
            Some((format!("{section}.{}", param.name), *param, settings.value(param)?.clone()))
        })
    });
    let form = Form::of(experiment);
    let listed = form.fields().filter(|field| ![Role::TheoremOnly, Role::Name].contains(&field.param.role));
    unlisted.chain(listed.map(|field| (field.path.clone(), field.param, field.value.clone()))).collect()
}

/// For each change, a few words on what it does, such as `new maze, L₁ 1.5 → 3`.
pub fn each_change_in_words(experiment: &Experiment) -> Vec<String> {
    let describe = |(change, before): (&Change, &Experiment)| {
        let words: Vec<_> = SECTIONS.into_iter().flat_map(|section| change.in_words(before, section)).collect();
        if words.is_empty() { "nothing".into() } else { words.join(", ") }
    };
    experiment.changes.iter().zip(experiment.phases()).map(describe).collect()
}

impl Change {
    /// What it does to one section of the phase before it.
    fn in_words(&self, before: &Experiment, section: &str) -> Vec<String> {
        let Some(given) = self.fields.get(section) else { return Vec::new() };
        let after = &self.phase;
        let mut words = Vec::new();
        let mut old = before.section(section);
        let is_new_kind = old["kind"] != after.section(section)["kind"];
        if is_new_kind {
            let part = usize::from(section == "metric");
            words.push(format!("{} → {}", before.title_parts()[part], after.title_parts()[part]));
            let mut usual = after.first_document();
            usual[section] = json!({"kind": given["kind"]});
            old = Experiment::resolve(&usual).map(|usual| usual.section(section)).unwrap_or_default();
        }
        let params = match section {
            "world" => after.world.kind.params,
            "metric" => after.metric.kind.params,
            _ => after.agent.kind.params,
        };
        // A default that only follows the rest of the change is not worth a name's room.
        let following = |phase: &Experiment| {
            phase.with_facts(|facts| phase.agent.settings.following_defaults(phase.agent.kind.params, facts))
        };
        let [was_following, is_following] =
            [before, after].map(|phase| if section == "agent" { following(phase) } else { Vec::new() });
        let only_follows = |name| !is_new_kind && was_following.contains(&name) && is_following.contains(&name);
        for param in params.iter().filter(|param| !only_follows(param.name)) {
            // A field that the phase before lacks came with a choice, which is named.
            let (Some(was), Some(is)) = (old.get(param.name), given.get(param.name)) else { continue };
            words.extend((was != is).then(|| match param.domain {
                Domain::Rows => "new maze".into(),
                _ if param.is_bulky() => format!("new {}", param.short_name()),
                _ if is_new_kind => param.setting_in_words(is),
                _ => format!("{} {} → {}", param.short_name(), param.value_in_words(was), param.value_in_words(is)),
            }));
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    fn names(documents: &[Value]) -> Vec<String> {
        let complete = |given: &Value| {
            let mut document =
                json!({"world": {"rows": ["S..G", "...."]}, "agent": {"kind": "ucrl-fa"}, "episodes": 300});
            document.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
            settings_in_words(&testing::experiment(document))
        };
        let words =
            |found: Vec<Setting>| found.into_iter().map(|setting| setting.words).collect::<Vec<_>>().join(" · ");
        differences(&documents.iter().map(complete).collect::<Vec<_>>()).into_iter().map(words).collect()
    }

    #[test]
    fn a_change_is_named_by_what_it_does() {
        let steeper = |lipschitz: f64| json!({"changes": [{"episode": 201, "agent": {"lipschitz": lipschitz}}]});
        assert_eq!(
            names(&[steeper(4.1), steeper(3.0), json!({})]),
            ["L₁ 1.5 → 4.1 at episode 201", "L₁ 1.5 → 3 at episode 201", "no change"]
        );
        let slip = json!({"agent": {"kind": "metric-e3"}, "changes": [{"episode": 4, "world": {"slip": 0.2}}]});
        assert_eq!(names(&[slip, json!({})])[0], "Metric-E³ · slip 0 → 0.2 at episode 4");
        let heir = json!({"changes": [{"episode": 9, "agent": {"kind": "r-max", "m": 4}}]});
        assert_eq!(names(&[heir, json!({})])[0], "UCRL-FA → R-max on a cover, m = 4 at episode 9");
    }

    #[test]
    fn what_is_too_long_to_say_is_numbered_and_never_hashed() {
        let maze = |row: &str| json!({"rows": [row, "...."]});
        let [open, left, right] = ["S..G", "S#.G", "S.#G"].map(|row| json!({"world": maze(row), "horizon": 9}));
        assert_eq!(names(&[open, left, right]), ["", "another maze", "another maze (2)"]);
        let walled = ["S#.G", "S.#G"].map(|row| json!({"changes": [{"episode": 5, "world": maze(row)}]}));
        assert_eq!(names(&walled), ["new maze at episode 5", "new maze at episode 5 (2)"]);
        let paying =
            |reward: f64| json!({"world": {"kind": "mdp", "transitions": [[[1], [1]]], "rewards": [[0, reward]]}});
        assert_eq!(names(&[paying(1.0), paying(0.5)]), ["", "other rewards"]);
    }

    #[test]
    fn what_is_shared_or_only_follows_is_left_out() {
        let e3 = |model: &str| json!({"agent": {"kind": "metric-e3", "model": model}});
        assert_eq!(
            names(&[e3("sensor"), e3("learned")]),
            ["local model: Vision sensor", "local model: Learned from experience"]
        );
        assert_eq!(names(&[json!({}), e3("sensor")]), ["UCRL-FA", "Metric-E³"]);
        let longer = json!({"episodes": 2000, "seed": 2});
        assert_eq!(
            names(&[json!({}), json!({"episodes": 2000}), longer]),
            ["300 episodes · seed 1", "2,000 episodes · seed 1", "seed 2"]
        );
        let walker = json!({"agent": {"kind": "random"}, "metric": {"kind": "euclid"}});
        assert_eq!(names(&[json!({}), walker]), ["UCRL-FA · Line of sight + Euclidean", "Random"]);
    }
}
