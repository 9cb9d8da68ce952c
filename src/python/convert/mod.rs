//! Python values to checked Rust types, and back.

mod array;
mod cases;
mod message;
// Without the GIL another thread could free a borrowed item, so such a build reads everything the safe way.
#[cfg(not(Py_GIL_DISABLED))]
mod plain;
pub(super) mod value;

pub(super) use cases::{Case, append_dice, read_board, read_dice, read_direction, read_moves, read_pieces};
pub(super) use value::Value;
