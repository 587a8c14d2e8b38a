//! Maps each kind of job to its experiment.

use wavebreak_params::InputError;

use super::challenge::Challenge;
use super::compare::Compare;
use super::experiment::Experiment;
use super::rumble::Rumble;
use super::sweep::Sweep;
use super::tune::Tune;
use crate::spec::{JobKind, JobSpec};

pub(crate) fn create_experiment(spec: &JobSpec) -> Result<Box<dyn Experiment>, InputError> {
    Ok(match spec.kind {
        JobKind::Rumble => Box::new(Rumble::new(spec)?),
        JobKind::Challenge => Box::new(Challenge::new(spec)?),
        JobKind::Compare => Box::new(Compare::new(spec)?),
        JobKind::Sweep => Box::new(Sweep::new(spec)?),
        JobKind::Tune => Box::new(Tune::new(spec)?),
    })
}
