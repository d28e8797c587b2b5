//! Each input goes to every text importer, those of bandits and MDPs too, to the one that is detected, and to the scenario reader.
#![no_main]

use sightline::import::{Format, Options, Source, meanings, parse_legend};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = parse_legend(&text);
    let Ok(source) = Source::text(&text) else { return };
    let mut options = Options::default();
    if let Ok(imported) = source.read(&options) {
        imported.experiment().expect("what is imported is a valid world");
        options.gridworld = true;
        _ = source.read(&options);
        options.gridworld = false;
        options.wall = imported.wall_choices.last().cloned();
        _ = source.read(&options);
        options.wall = None;
        let symbols = imported.symbols.iter().map(|entry| entry.symbol.clone());
        options.legend = symbols.zip(meanings().into_iter().rev().cycle()).collect();
        _ = source.read(&options);
        options.legend.clear();
    }
    for &(format, ..) in Format::ALL {
        options.format = Some(format);
        if let Ok(imported) = source.read(&options) {
            let cells = imported.rows().concat();
            if format.is_grid() {
                assert!(cells.matches('S').count() == 1 && cells.contains('G'));
            } else {
                assert!(cells.is_empty() && ["bandit", "mdp"].contains(&imported.kind));
                imported.experiment().expect("what is imported is a valid world");
            }
        }
    }
    options.format = None;
    options.scenario = Some(text.into());
    _ = Source::text("...\n.@.").unwrap().read(&options);
});
