//! `[limits]`: how much the server takes from one connection, one address and everyone.

use std::time::Duration;

use cardroom_protocol::{ChatText, Name};
use serde::Deserialize;

use super::values::{positive, wait, whole};

const MOST_CONNECTIONS: usize = 10_000_000;

/// So many at once, and then so many a second.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a rate, like { burst = 10, per_second = 0.5 }")]
pub(crate) struct Rate {
    #[serde(deserialize_with = "whole::<1, 1_000_000, _>")]
    pub burst: usize,
    #[serde(deserialize_with = "positive")]
    pub per_second: f64,
}

/// Each line is a variant of `Limited`, its key, what a refusal calls it, and its default rate.
macro_rules! limits {
    ($($variant:ident, $key:ident, $noun:literal, $burst:literal, $per_second:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Limits {
            #[serde(deserialize_with = "whole::<256, 65_536, _>")]
            pub message_bytes: usize,
            #[serde(deserialize_with = "whole::<5, { Name::LONGEST }, _>")]
            pub name_length: usize,
            #[serde(deserialize_with = "whole::<1, { ChatText::LONGEST }, _>")]
            pub chat_length: usize,
            #[serde(deserialize_with = "wait")]
            pub handshake: Duration,
            #[serde(deserialize_with = "whole::<1, MOST_CONNECTIONS, _>")]
            pub connections: usize,
            #[serde(deserialize_with = "whole::<1, MOST_CONNECTIONS, _>")]
            pub connections_per_address: usize,
            /// At a public table: how many seats one address must leave for others.
            #[serde(deserialize_with = "whole::<0, 6, _>")]
            pub seats_left_for_others: usize,
            $($key: Rate,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self {
                    message_bytes: 16 * 1024,
                    name_length: Name::LONGEST,
                    chat_length: ChatText::LONGEST,
                    handshake: Duration::from_secs(10),
                    connections: 100_000,
                    connections_per_address: 256,
                    seats_left_for_others: 1,
                    $($key: Rate { burst: $burst, per_second: $per_second },)*
                }
            }
        }

        /// What may be done only so often.
        #[derive(Clone, Copy)]
        pub(crate) enum Limited {
            $($variant,)*
        }

        impl Limited {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn key(self) -> &'static str {
                [$(stringify!($key),)*][self as usize]
            }

            pub(crate) fn noun(self) -> &'static str {
                [$($noun,)*][self as usize]
            }
        }

        impl Limits {
            pub(crate) fn rate(&self, limited: Limited) -> Rate {
                match limited {
                    $(Limited::$variant => self.$key,)*
                }
            }
        }
    };
}

limits! {
    Commands, commands, "commands", 500, 100.0;

    Chat, chat, "chat lines", 10, 1.0;
    NewBots, new_bots, "new bots", 30, 0.5;
    Advice, advice, "requests for advice", 200, 20.0;
    Renames, renames, "changes of name", 10, 0.1;

    Requests, requests, "requests from your address", 5000, 100.0;
    AddressCommands, commands_per_address, "commands from your address", 10000, 1000.0;
    AddressChat, chat_per_address, "chat lines from your address", 100, 10.0;
    AddressBots, new_bots_per_address, "new bots from your address", 2000, 2.0;
    AddressRenames, renames_per_address, "changes of name from your address", 600, 1.0;
    NewPlayers, new_players, "new players from your address", 300, 0.1;
    NewTables, new_tables, "new tables from your address", 100, 0.2;
    WrongCodes, wrong_codes, "wrong table codes from your address", 50, 0.2;
    WrongSecrets, wrong_secrets, "wrong secrets from your address", 5, 0.1;
    WrongPasswords, wrong_passwords, "wrong passwords from your address", 10, 0.1;
    Exports, exports, "exports from your address", 30, 0.05;
    Erasures, erasures, "deleted players from your address", 30, 0.01;
    DeviceCodes, device_codes, "codes for other devices from your address", 60, 0.2;
    Lookups, lookups, "lookups from your address", 1000, 50.0;
    Downloads, downloads, "downloads from your address", 10000, 100.0;
    CpuSeconds, cpu_seconds, "odds and automatic moves for your address", 10, 0.25;
    StoredKilobytes, stored_kilobytes, "rounds and seats stored for your address", 50000, 85.0;
}

impl Limited {
    /// This many, from the first, are counted for each connection, and all but `Commands` for each player too. The
    /// rest are counted for each address.
    pub(crate) const FOR_A_CONNECTION: usize = Self::Requests as usize;

    /// The limit that counts the same thing for a whole address. Advice is bounded there by its CPU time.
    pub(crate) fn for_an_address(self) -> Option<Self> {
        match self {
            Self::Chat => Some(Self::AddressChat),
            Self::NewBots => Some(Self::AddressBots),
            Self::Renames => Some(Self::AddressRenames),
            _ => None,
        }
    }
}
