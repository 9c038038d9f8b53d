//! Plans against known answers.
