//! Clubs, with real tables under them.

mod absence;
mod duplicate;
mod members;
mod night;
mod organising;
mod properties;
mod stored;

use night::Night;
