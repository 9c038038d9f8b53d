//! Follows a trainee from round to round: which rounds count towards their luck.

use cardroom_games::Observation;
use cardroom_protocol::Chips;

/// A fairly dealt round that the trainee bet on, on this connection, and played by themselves.
pub(super) struct PlayedRound {
    /// The table before the deal.
    pub before: Box<Observation>,
    pub bet: Chips,
    pub net: Chips,
}

#[derive(Default)]
pub(super) struct RoundTracker {
    /// The table as the trainee's latest bet found it.
    bet_on: Option<Box<Observation>>,
}

impl RoundTracker {
    pub(super) fn note_bet(&mut self, before: Observation) {
        self.bet_on = Some(Box::new(before));
    }

    /// Returns the round that has just ended, if it counts.
    pub(super) fn follow(&mut self, now: &Observation) -> Option<PlayedRound> {
        self.bet_on.take_if(|before| now.autopilot || now.stacked || before.table != now.table);
        let interval = now.interval?;
        let before = self.bet_on.take_if(|before| before.round < now.round)?;
        let (bet, net) = interval.played.filter(|_| before.round + 1 == now.round)?;
        self.bet_on = interval.carried.then(|| Box::new(now.clone()));
        Some(PlayedRound { before, bet, net })
    }
}

#[cfg(test)]
mod tests {
    use cardroom_games::{Interval, Opening, Table};
    use cardroom_protocol::{Overrides, PlayerId};

    use super::*;

    /// The table after this round, which the trainee played for 10 chips.
    fn after(round: u64, carried: bool) -> Observation {
        let (code, rules) = ("TEST".parse().unwrap(), &Overrides::new());
        let opening = Opening {
            code,
            preset: "classic",
            rules,
            stack: &[],
            drill: None,
            private: false,
            creator: None,
            replaces: None,
        };
        let now = Table::open(&opening, &mut || [0; 32]).unwrap().observation(PlayerId::from_random([0; 16]));
        let mut now = now.unwrap();
        (now.round, now.interval) =
            (round, Some(Interval { played: Some((Chips::whole(10), Chips::ZERO)), carried }));
        now
    }

    #[test]
    fn a_redeal_counts_towards_luck_and_a_round_bet_on_elsewhere_does_not() {
        let mut tracker = RoundTracker::default();
        tracker.note_bet(after(1, false));
        let counted = [after(1, false), after(2, true), after(2, true), after(3, false), after(4, false)]
            .map(|now| tracker.follow(&now).map(|round| round.before.round));
        assert_eq!(counted, [None, Some(1), None, Some(2), None]);
    }

    #[test]
    fn a_round_that_the_autopilot_had_a_hand_in_does_not_count() {
        let (mut tracker, mut flying) = (RoundTracker::default(), after(2, false));
        (flying.autopilot, flying.interval) = (true, None);
        tracker.note_bet(after(1, false));
        assert!(tracker.follow(&flying).is_none() && tracker.follow(&after(2, false)).is_none());
    }
}
