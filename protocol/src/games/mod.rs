//! The list of games. It is the only file here that names them all.

pub mod blackjack;
pub mod cows_and_bulls;
pub mod duel;
mod envelopes;
pub mod other;
pub mod video_poker;

envelopes::games! {
    Blackjack "blackjack" in blackjack {
        BlackjackRules, BlackjackView, BlackjackYou, BlackjackEvent, BlackjackPast, BlackjackAdvice;
        moves: BlackjackMove [Hit "hit", Stand "stand", Double "double", Split "split", Surrender "surrender", Insure "insure"],
        bets: [];
        grades: BlackjackGrade;
    }
    Duel "the duel" in duel {
        DuelRules, DuelView, DuelYou, DuelEvent, DuelPast, DuelAdvice;
    }
    VideoPoker "video poker" in video_poker {
        PokerRules, PokerView, PokerYou, PokerEvent, PokerPast, PokerAdvice;
        moves: PokerMove [Deal "deal", Draw "draw"],
        bets: [Deal];
        grades: PokerGrade;
    }
    CowsAndBulls "Cows & Bulls" in cows_and_bulls {
        ArenaRules, ArenaView, ArenaYou, ArenaEvent, ArenaPast, ArenaAdvice;
        moves: ArenaMove [Guess "guess"],
        bets: [];
        queries: ArenaQuery ["board", "review"] -> ArenaFrame;
    }
}

/// The games' part of a seat in a finished round. The protocol promises `hands` for every seat, so a game that has
/// none leaves that list empty, and tells how each player did in its own part of the round.
pub type GameSeat = blackjack::PastHands;

impl PastGame {
    /// Leaves all but the first players out of any list that can run to thousands.
    pub(crate) fn keep_first(&mut self, players: usize) {
        match self {
            Self::CowsAndBulls(past) => past.ranking.truncate(players),
            Self::Blackjack(_) | Self::Duel(_) | Self::VideoPoker(_) | Self::Other(_) => {}
        }
    }
}
