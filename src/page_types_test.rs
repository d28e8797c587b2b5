//! Writes the types of the data that crosses to the page, and checks that the committed file is current.

use std::collections::BTreeMap;

use ts_rs::{TS, TypeVisitor};

use crate::{Example, draw, form, homework, import, score, screens, study, testing, view};

/// By name, each type that has been visited and all that it holds.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like need no declaration, and have no path.
        if T::output_path().is_some() && !self.0.contains_key(&T::ident()) {
            self.0.insert(T::ident(), format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl()));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_reference_types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<view::Snapshot>();
    declarations.visit::<view::ViewOptions>();
    declarations.visit::<view::LayerSwitch>();
    declarations.visit::<view::MetricCard>();
    declarations.visit::<form::Form>();
    declarations.visit::<form::names::Setting>();
    declarations.visit::<Example>();
    declarations.visit::<homework::Verdict>();
    declarations.visit::<screens::front_door::Racer>();
    declarations.visit::<view::PlayStatus>();
    declarations.visit::<draw::Reading>();
    declarations.visit::<import::Imported>();
    declarations.visit::<score::Measure>();
    declarations.visit::<study::Row>();
    declarations.visit::<study::Standing>();
    let types: String = declarations.0.into_values().collect();
    let lines = types.lines().map(|line| format!("{}\n", line.trim_end()));
    let heading = "// Written from the Rust types, by `UPDATE=1 cargo test --lib reference`.\n".to_owned();
    testing::assert_current("www/js/engine/core.d.ts", &(heading + &lines.collect::<String>()));
}
