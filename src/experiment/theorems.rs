//! An experiment's settings, as the symbols of its agent's theorem.

use super::Experiment;
use crate::agent::ucrl_fa::{self, params};
use crate::cover::Net;
use crate::theory::metric_e3::Theorem;
use crate::theory::ucrl_fa::{Constants, Guarantee, Method};
use crate::work::Meter;
use crate::world::tree;

impl Experiment {
    /// Metric-E³'s theorem for this experiment, given the upper figure of the packing number of states.
    pub(crate) fn theorem(&self, packing: Option<u64>) -> Theorem {
        let ball = self.build_metric(Meter::default()).ball(self.cover_radius());
        Theorem::new(&self.agent.settings, &*self.built, ball, self.horizon(), packing)
    }

    /// `None` unless the agent is of the UCRL-FA paper.
    pub(crate) fn guarantee(&self) -> Option<Guarantee> {
        let world = &*self.built;
        let metric = self.build_metric(Meter::default());
        let horizon = self.horizon();
        let actions = world.space().actions();
        let depth = self.world.settings.count(&tree::DEPTH);
        Some(Guarantee {
            method: self.method()?,
            horizon,
            actions,
            is_noisy: world.is_noisy(),
            has_triangle_inequality: metric.has_triangle_inequality(),
            smoothness: world.smoothness(),
            proved: Constants::proved(world, &metric, horizon),
            nets: Net::family(&world.ground(), &metric),
            tree: depth.map(|depth| (actions << depth, horizon.saturating_sub(depth))),
        })
    }

    fn method(&self) -> Option<Method> {
        let settings = &self.agent.settings;
        let world = &self.built;
        if self.agent_name() == ucrl_fa::TABULAR.about.name {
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
                slack: params::spline(settings, self.equipment(&Meter::default()).senses).ok()?.slack(),
            }
        } else {
            Method::Nearest { lipschitz, interpolates: settings.is_on(&params::INTERPOLATE) }
        })
    }
}
