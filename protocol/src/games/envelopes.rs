//! Makes the enums in which shared messages carry a game's own types, with a variant for each game in the list.

/// Each game gives its name in a sentence, its module, and its types for rules, the public view, its part of `you`,
/// events, a finished round and advice. It may then give:
///
/// - `moves`, each with its command's `type`, and among them the `bets`, which call for a round and have a `seed`;
/// - `grades`, if the trainer judges its moves;
/// - `queries`, the commands that change nothing, and the frames that answer them.
///
/// A command's `type` belongs to one game, but another may take the same move, as the duel takes `hit`.
macro_rules! games {
    ($($Game:ident $title:literal in $game:ident {
        $Rules:ident, $View:ident, $You:ident, $Event:ident, $Past:ident, $Advice:ident;
        $(moves: $Move:ident [$($Action:ident $action:literal),*], bets: [$($Bet:ident),*];)?
        $(grades: $Grade:ident;)?
        $(queries: $Query:ident [$($query:literal),*] -> $Frame:ident;)?
    })*) => {
        use serde_json::{Result, json};

        use other::{Fields, OtherRules, OtherView};
        use crate::derives::*;
        use crate::words::Words;
        use crate::{Command, Event, PlayerSeed, SeatNumber, SeatView, TableRules, TableView, You};

        pub(crate) const WORDS: &[Words] = &[$($($game::$Move::WORDS,)?)*];

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum GameKind { $($Game,)* #[schemars(skip)] Other }

        /// A move, named by its command's `type`.
        #[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[display("{}", self.as_str())]
        pub enum Action { Bet, $($($($Action,)*)?)* TopUp, Again }

        #[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
        #[serde(untagged)]
        #[schemars(inline)]
        pub enum Move { $($($Game($game::$Move),)?)* }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(untagged)]
        #[schemars(inline)]
        pub enum Query { $($($Game($game::$Query),)?)* }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(untagged)]
        #[schemars(inline)]
        pub enum GameFrame { $($($Game($game::$Frame),)?)* }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(untagged)]
        #[schemars(inline)]
        pub enum GameEvent { $($Game($game::$Event),)* #[serde(skip_deserializing)] #[schemars(skip)] Other(Fields) }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(untagged)]
        pub enum Rules { $(#[serde(skip_deserializing)] $Game($game::$Rules),)* #[schemars(skip)] Other(OtherRules) }

        /// A watcher's is an empty `Other`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum GameYou { $(#[serde(skip_deserializing)] $Game($game::$You),)* Other(Fields) }

        /// The schema gives `you` the fields of every game, since none of its fields tells the games apart.
        #[derive(JsonSchema)]
        #[expect(dead_code)]
        pub(crate) struct EveryGameYou { $(#[serde(flatten)] $game: $game::$You,)* }

        /// What everyone at the table may know.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "game", rename_all = "kebab-case")]
        pub enum View { $($Game($game::$View),)* #[schemars(skip)] Other(OtherView) }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "game", rename_all = "kebab-case")]
        pub enum PastGame { $($Game($game::$Past),)* #[schemars(skip)] Other(Fields) }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "game", rename_all = "kebab-case")]
        #[expect(clippy::large_enum_variant, reason = "a frame boxes its advice")]
        pub enum GameAdvice { $($Game($game::$Advice),)* #[schemars(skip)] Other(Fields) }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "game", rename_all = "kebab-case")]
        pub enum GameGrade { $($($Game($game::$Grade),)?)* }

        impl GameKind {
            /// Its name in a sentence.
            pub fn title(self) -> &'static str {
                match self { $(Self::$Game => $title,)* Self::Other => "another game" }
            }
        }

        impl Action {
            /// Whether it is one that no round waits for.
            pub fn is_banking(self) -> bool {
                matches!(self, Self::TopUp | Self::Again)
            }

            pub fn as_str(self) -> &'static str {
                match self {
                    Self::Bet => "bet",
                    $($($(Self::$Action => $action,)*)?)*
                    Self::TopUp => "top_up",
                    Self::Again => "again",
                }
            }
        }

        impl Command {
            /// None if no game has a command of this `type`.
            pub(crate) fn of_a_game(kind: &str, fields: &Fields) -> Option<Result<Self>> {
                match kind {
                    $($($($action)|* => Some($game::$Move::deserialize(fields).map(Self::from)),)?)*
                    $($($($query)|* => Some($game::$Query::deserialize(fields).map(Query::$Game).map(Self::Query)),)?)*
                    _ => None,
                }
            }

            /// Whether it stakes chips and so calls for a round.
            pub fn is_bet(&self) -> bool {
                matches!(self, Self::Bet { .. } $($($(| Self::Move(Move::$Game($game::$Move::$Bet { .. })))*)?)*)
            }

            /// A bet's place for the player's seed.
            pub fn seed_mut(&mut self) -> Option<&mut Option<PlayerSeed>> {
                match self {
                    Self::Bet { seed, .. } $($($(| Self::Move(Move::$Game($game::$Move::$Bet { seed, .. })))*)?)* => Some(seed),
                    _ => None,
                }
            }
        }

        impl GameEvent {
            pub(crate) fn seat(&self) -> Option<SeatNumber> {
                match self { $(Self::$Game(event) => event.seat(),)* Self::Other(_) => None }
            }
        }

        impl Rules {
            pub fn table(&self) -> &TableRules {
                match self { $(Self::$Game(rules) => &rules.table,)* Self::Other(rules) => &rules.table }
            }

            pub(crate) fn read_as(&mut self, game: GameKind) -> Result<()> {
                match game { $(GameKind::$Game => *self = Self::$Game(reread(self)?),)* GameKind::Other => {} }
                Ok(())
            }
        }

        impl GameYou {
            pub(crate) fn read_as(&mut self, game: GameKind) -> Result<()> {
                match game { $(GameKind::$Game => *self = Self::$Game(reread(self)?),)* GameKind::Other => {} }
                Ok(())
            }
        }

        fn reread<T: serde::de::DeserializeOwned>(fields: &impl Serialize) -> Result<T> {
            T::deserialize(json!(fields))
        }

        impl Default for GameYou {
            fn default() -> Self {
                Self::Other(Fields::new())
            }
        }

        impl View {
            pub fn game(&self) -> GameKind {
                match self { $(Self::$Game(_) => GameKind::$Game,)* Self::Other(_) => GameKind::Other }
            }

            pub fn table(&self) -> &TableView {
                match self { $(Self::$Game(view) => &view.table,)* Self::Other(view) => &view.table }
            }

            pub fn seats(&self) -> Vec<&SeatView> {
                match self {
                    $(Self::$Game(view) => view.seats.iter().map(|seat| &seat.sitter).collect(),)*
                    Self::Other(view) => view.seats.iter().map(|seat| &seat.sitter).collect(),
                }
            }
        }

        impl PastGame {
            pub fn game(&self) -> GameKind {
                match self { $(Self::$Game(_) => GameKind::$Game,)* Self::Other(_) => GameKind::Other }
            }
        }

        $(
            impl $game::$You {
                /// Empty for a watcher, and at another game's table.
                pub fn of(you: &You) -> Self {
                    match &you.game {
                        GameYou::$Game(own) => own.clone(),
                        GameYou::Other(fields) => reread(fields).unwrap_or_default(),
                        _ => Self::default(),
                    }
                }
            }

            impl $game::$Event {
                pub fn of(event: &Event) -> Option<&Self> {
                    if let Event::Game(GameEvent::$Game(event)) = event { Some(event) } else { None }
                }
            }

            impl From<$game::$Event> for Event {
                fn from(event: $game::$Event) -> Self {
                    Self::Game(GameEvent::$Game(event))
                }
            }

            $(
                impl $game::$Move {
                    pub fn of(command: &Command) -> Option<&Self> {
                        if let Command::Move(Move::$Game(made)) = command { Some(made) } else { None }
                    }

                    pub fn action(&self) -> Action {
                        match self { $(Self::$Action { .. } => Action::$Action,)* }
                    }
                }

                impl From<$game::$Move> for Command {
                    fn from(made: $game::$Move) -> Self {
                        Self::Move(Move::$Game(made))
                    }
                }
            )?
        )*
    };
}

pub(super) use games;
