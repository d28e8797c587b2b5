//! An experiment's settings, as the symbols of the UCRL-FA paper's theorems.

use crate::agents::ucrl_fa::params;
use crate::agents::ucrl_tabular;
use crate::cover::Net;
use crate::experiment::Experiment;
use crate::support::work::Meter;
use crate::theory::ucrl_fa::{Constants, Guarantee, Method};
use crate::world::tree;

impl Experiment {
    /// `None` unless the agent is of the UCRL-FA paper.
    pub(crate) fn guarantee(&self) -> Option<Guarantee> {
        let world = &**self.world();
        let metric = self.build_metric(Meter::default());
        let horizon = self.horizon();
        let actions = world.space().actions();
        let depth = self.world_settings().count(&tree::DEPTH);
        Some(Guarantee {
            method: self.method()?,
            horizon,
            actions,
            is_noisy: world.is_noisy(),
            has_triangle_inequality: metric.has_triangle_inequality(),
            smoothness: world.smoothness(),
            proved: Constants::proved(world, &metric, horizon),
            nets: Net::family(&world.geometry(), &metric),
            tree: depth.map(|depth| (actions << depth, horizon.saturating_sub(depth))),
        })
    }

    fn method(&self) -> Option<Method> {
        let settings = self.agent_settings();
        let world = self.world();
        if self.agent_name() == ucrl_tabular::KIND.about.name {
            return Some(Method::Table);
        }
        if settings.is(&params::ORACLE, "linear") {
            return Some(Method::Linear { features: world.features(world.start(), 0.into()).len() });
        }
        if settings.is(&params::FIT, "penalised") {
            return Some(Method::Penalised);
        }
        let lipschitz = settings.optional(&params::LIPSCHITZ)?;
        Some(if settings.is(&params::FIT, "above") {
            Method::Spline {
                lipschitz,
                slack: params::spline(settings, self.agent_context(&Meter::default()).metric_and_features)
                    .ok()?
                    .slack(),
            }
        } else {
            Method::Nearest { lipschitz, interpolates: settings.is_on(&params::INTERPOLATE) }
        })
    }
}
