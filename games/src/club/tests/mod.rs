//! Clubs, with real tables under them.
