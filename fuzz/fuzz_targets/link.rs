//! The input as a link, as a link's payload, and as the document inside one, which gets past the checksum.
//! Each is tried as an experiment's and as a study's.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sightline::Experiment;
use sightline::study::Study;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let link_of = |payload: &[u8]| format!("#v1.{}", URL_SAFE_NO_PAD.encode(payload));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0);
    for link in [String::from_utf8_lossy(bytes).into_owned(), link_of(bytes), link_of(&packed)] {
        if let Ok(study) = Study::from_link(&link.replacen("#v", "#s", 1)) {
            assert!(study.runs().into_iter().take(4).all(|run| study.experiment(run).is_some()));
        }
        if let Ok(experiment) = Experiment::from_link(&link) {
            assert_eq!(Experiment::from_link(&experiment.to_link()).unwrap().to_json(), experiment.to_json());
        }
    }
});
