//! Bandits and MDPs. Each reader of an MDP gives one [`listing::Listing`] of transitions, which becomes the world.

mod arms;
mod bare_means;
mod cassandra;
mod columns;
mod edges;
mod env_p;
mod listing;
mod literal;
mod means;
mod names;
mod num_states;
pub(super) mod numbers;
mod sheet;

use serde_json::Value;

use super::lines::Line;
use super::{Format, Imported, Options};
use crate::support::error::{Result, refuse};
use arms::Evidence;
use literal::Literal;

/// A world's section of a document, and its size in words.
struct Section {
    kind: &'static str,
    fields: Value,
    summary: String,
}

/// Reads a file that says what it holds, by its keywords or its header, or whose format the user chose.
pub fn read_labelled(lines: &[Line], options: &Options) -> Result<Option<Imported>> {
    let mut notes = Vec::new();
    let literal = Literal::parse(lines);
    let is_meant = |format: Format, is_in: &dyn Fn() -> bool| options.format.map_or_else(is_in, |own| own == format);
    cassandra::refuse_pomdp(lines)?;
    let (format, listing) = if is_meant(Format::Cassandra, &|| cassandra::is_in(lines)) {
        (Format::Cassandra, cassandra::read(lines, &mut notes)?)
    } else if is_meant(Format::NumStates, &|| num_states::is_in(lines)) {
        (Format::NumStates, num_states::read(lines, &mut notes)?)
    } else if is_meant(Format::EnvP, &|| env_p::is_in(lines, literal.as_ref().ok())) {
        (Format::EnvP, env_p::read(&literal?, &mut notes)?)
    } else if is_meant(Format::Edges, &|| edges::is_in(lines)) {
        (Format::Edges, edges::read(lines, &mut notes)?)
    } else {
        let evidence = if options.format.is_some() { Evidence::Choice } else { Evidence::Name };
        let bandit = read_means(lines, literal.ok(), evidence, options)?;
        if bandit.is_none() && options.format.is_some() {
            refuse!("No list of means was found. Give one number on each line, or a column with the header \"mean\".");
        }
        return Ok(bandit);
    };
    let section = listing.into_section(options.start_state.as_deref(), &mut notes)?;
    imported(format, section, notes).map(Some)
}

/// Reads bare numbers as the means of a bandit's arms. `None` if they are not one list.
pub fn read_bare_means(lines: &[Line], options: &Options) -> Result<Option<Imported>> {
    read_means(lines, Literal::parse(lines).ok(), Evidence::Numbers, options)
}

fn read_means(
    lines: &[Line],
    literal: Option<Literal>,
    evidence: Evidence,
    options: &Options,
) -> Result<Option<Imported>> {
    let mut notes = Vec::new();
    let Some(arms) = means::read(lines, literal.as_ref(), evidence, &mut notes)? else { return Ok(None) };
    let section = arms.into_section(options.deviation, &mut notes)?;
    imported(Format::Means, section, notes).map(Some)
}

fn imported(format: Format, Section { kind, fields, summary }: Section, notes: Vec<String>) -> Result<Imported> {
    Imported::new(format, Default::default(), summary, Vec::new(), notes).in_world(kind, fields)
}
