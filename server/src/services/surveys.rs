//! The simulations behind recent betting plans. All who plan for the same game and count share one.

use std::convert::Infallible;
use std::sync::Arc;

use cardroom_games::planning::{PlanTerms, Survey, SurveyKey};
use parking_lot::Mutex;
use quick_cache::sync::Cache;

/// Each takes about 100 kB.
const SURVEYS_KEPT: usize = 64;
/// That of `cardroom plan`, so that both give the same figures.
const SEED: u64 = 0;

pub(crate) struct Surveys(Cache<SurveyKey, Arc<SharedSurvey>>);

#[derive(Default)]
pub(crate) struct SharedSurvey {
    latest: Mutex<Arc<Survey>>,
    extending: Mutex<()>,
}

impl Default for Surveys {
    fn default() -> Self {
        Self(Cache::new(SURVEYS_KEPT))
    }
}

impl Surveys {
    pub(crate) fn of(&self, terms: &PlanTerms) -> Arc<SharedSurvey> {
        let Ok(survey) = self.0.get_or_insert_with(&terms.key(), || Ok::<_, Infallible>(Arc::default()));
        survey
    }
}

impl SharedSurvey {
    /// It never waits for `extend`.
    pub(crate) fn latest(&self) -> Arc<Survey> {
        self.latest.lock().clone()
    }

    /// Plays on until it has this many blocks. It is CPU-heavy.
    pub(crate) fn extend(&self, terms: &PlanTerms, blocks: u64) -> Arc<Survey> {
        let _turn = self.extending.lock();
        let done = self.latest();
        if done.blocks() < blocks {
            let mut survey = terms.survey(SEED, done.blocks()..blocks);
            survey += Survey::clone(&done);
            *self.latest.lock() = Arc::new(survey);
        }
        self.latest()
    }
}
