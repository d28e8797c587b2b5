//! The page's commands, under a made-up clock.

use std::cell::Cell;

use serde_json::{Value, json};

use super::Playback;
use crate::testing;

#[derive(Default)]
struct Page {
    playback: Playback,
    now: Cell<f64>,
    latest: Value,
}

impl Page {
    /// With 6 episodes of 10 steps.
    fn opening(at: usize) -> Self {
        let document = json!({"world": {"rows": ["S..G"]}, "agent": {"kind": "ucrl-fa"}, "horizon": 10, "episodes": 6});
        let links = [testing::experiment(document).to_link()];
        let mut page = Self::default();
        page.send(
            json!({"type": "load", "generation": 1, "links": links, "at": at, "mode": "paused", "isFollowing": false}),
        );
        page
    }

    fn send(&mut self, command: Value) {
        self.playback.obey(serde_json::from_value(command).unwrap(), self.now.get()).unwrap();
    }

    /// Ticks for this long, or until it asks for no more. Work takes no time. Returns the cursor that is shown.
    fn wait(&mut self, milliseconds: f64) -> u64 {
        let until = self.now.get() + milliseconds;
        while self.now.get() <= until {
            let tick = self.playback.tick(&|| self.now.replace(self.now.get() + 1e-3)).unwrap();
            if let Some(update) = tick.update {
                self.latest = json!(update);
                self.send(json!({"type": "drawn"}));
            }
            let Some(wait) = tick.wait else { break };
            self.now.set(self.now.get() + wait);
        }
        self.latest["snapshot"]["cursor"].as_u64().unwrap()
    }
}

#[test]
fn presses_add_up_and_each_stride_goes_both_ways() {
    let mut page = Page::opening(3);
    assert_eq!(page.wait(1000.0), 3);
    let mut press = |times, by, is_back| {
        (0..times).for_each(|_| page.send(json!({"type": "move", "by": by, "isBack": is_back})));
        page.wait(1000.0)
    };
    let moves =
        [(2, "step", false), (2, "episode", false), (1, "step", true), (1, "episode", true), (1, "decision", false)];
    assert_eq!(moves.map(|(times, by, is_back)| press(times, by, is_back)), [5, 20, 19, 10, 20]);
    assert_eq!([press(9, "episode", false), press(1, "decision", true), press(99, "step", true)], [60, 50, 0]);
}

#[test]
fn playing_keeps_its_speed_and_pauses_at_the_end() {
    let mut page = Page::opening(0);
    page.send(json!({"type": "speed", "speed": 4}));
    page.send(json!({"type": "mode", "mode": "playing"}));
    assert_eq!((page.wait(2100.0), &page.latest["mode"]), (8, &json!("playing")));
    page.send(json!({"type": "speed", "speed": "auto"}));
    assert_eq!((page.wait(60_000.0), &page.latest["mode"]), (60, &json!("paused")));
    assert_eq!((&page.latest["modeCommands"], page.latest["snapshot"]["digest"].is_string()), (&json!(2), true));
}

#[test]
fn no_snapshot_is_sent_while_the_page_draws_the_last() {
    let mut page = Page::opening(0);
    let has_update = |page: &mut Page| page.playback.tick(&|| 0.0).unwrap().update.is_some();
    assert!(has_update(&mut page));
    page.send(json!({"type": "seek", "steps": 7}));
    assert!(!has_update(&mut page));
    page.send(json!({"type": "drawn"}));
    assert!(has_update(&mut page));
}
