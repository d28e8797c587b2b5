//! Writes `docs/parameters.md` from the declarations, and checks that the committed page is current.

use crate::agent::AgentKind;
use crate::experiment::PARAMS;
use crate::param::{Domain, Kind, Param, Preset};
use crate::registry;

fn row(param: &Param) -> String {
    let preset = match param.preset {
        Preset::Required => "required".into(),
        Preset::Off => "`null`".into(),
        Preset::Empty => "`[]`".into(),
        Preset::Number(number) => number.to_string(),
        Preset::Switch(on) => format!("`{on}`"),
        Preset::Choice(name) | Preset::Json(name) => format!("`{name}`"),
        Preset::Derived { rule, .. } => rule.into(),
    };
    let values = match param.domain {
        Domain::Choice { options } => {
            options.iter().map(|option| format!("`{}`: {}", option.name, option.help)).collect::<Vec<_>>().join("<br>")
        }
        domain => domain.describe(),
    };
    let condition =
        param.condition.map(|(choice, values)| format!(" Only if `{choice}` is `{}`.", values.join("` or `")));
    let exception = param.exception.map(|(choice, value)| format!(" Not if `{choice}` is `{value}`."));
    let label = format!("{} {}", param.label, param.symbol);
    format!(
        "| `{}` | {} | {values} | {preset} | {}{}{} |\n",
        param.name,
        label.trim(),
        param.help,
        condition.unwrap_or_default(),
        exception.unwrap_or_default()
    )
}

fn table(params: &[Param]) -> String {
    let rows: String = params.iter().map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| Field | In the page | Values | Default | Meaning |\n|---|---|---|---|---|\n{rows}")
    }
}

/// Neighbouring kinds with the same parameters share a table.
fn section<Builder>(name: &str, usual: &str, kinds: &[&'static Kind<Builder>]) -> String {
    let groups = kinds.chunk_by(|a, b| table(a.params) == table(b.params)).map(|group| {
        let line = |kind: &&Kind<Builder>| {
            format!("- **`{}`** ({}). {}\n", kind.about.name, kind.about.label, kind.about.help)
        };
        format!("\n{}{}", group.iter().map(line).collect::<String>(), table(group[0].params))
    });
    format!("\n## `{name}`\n\nUnless given, `kind` is {usual}.\n{}", groups.collect::<String>())
}

fn shown_by(kind: &AgentKind) -> String {
    let steps: Vec<_> = kind.builder.steps.iter().map(|step| step.name).collect();
    let layers: Vec<_> = kind.builder.layers.iter().map(|layer| format!("`{}`", layer.name)).collect();
    format!("| `{}` | {} | {} |\n", kind.about.name, steps.join("; "), layers.join(", "))
}

#[test]
fn the_parameter_reference_is_current() {
    let page = [
        "# Parameters\n\nWritten from the declarations in the source, by `UPDATE=1 cargo test --lib reference`.\n",
        "\nA *unit* is a cell in a maze, 1 where the states are listed, and 0.05 in a cube: 0.1 in three dimensions, and 0.2 in four. \
         A *patch* is a unit, except in the smooth cube, whose moves are long. There it is a tenth of the dimension.\n",
"\n## Top level\n",
        &table(PARAMS),
        &section("world", "`maze`", &registry::worlds()),
        &section("metric", "the first of these that suits the world", &registry::metrics()),
        &section("agent", "`metric-e3` in a maze with finitely many moves, `ucb` in a bandit, `ucbvi` in RiverSwim and a finite MDP, and otherwise `ucrl-fa`. With no `agent` at all, `kernel-ucbvi` takes the place of `ucrl-fa` in a noisy world", &registry::agents()),
        "\n## `view`\n\nEach field is optional. [Experiments](experiments.md#the-view) also has `layers`, `speed`, `beside`, `moves`, `task` and `code`.\n",
&table(crate::screens::link_view::PARAMS),
"\n## What each agent shows\n\n| Agent | The steps of its algorithm | Its own layers |\n|---|---|---|\n",
        &registry::agents().into_iter().map(shown_by).collect::<String>(),
    ]
    .concat();
    crate::testing::assert_current("docs/parameters.md", &page);
}
