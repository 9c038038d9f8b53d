//! Indices against the published ones, and against real shoes.
