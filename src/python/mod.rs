//! `malpan._native`: the only place that knows Python. It converts, and calls the core.

mod convert;
mod host;
mod memory;
mod mistakes;
mod tiles;
mod yut;

use pyo3::prelude::*;

pyo3::import_exception!(malpan._errors, InputError);
pyo3::import_exception!(malpan._errors, SearchTimeout);

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::convert::value::integer_in;
    #[pymodule_export]
    use super::host::check_seconds;
    #[pymodule_export]
    use super::mistakes::{Change, Models};
    #[pymodule_export]
    use super::tiles::{
        check_board, max_tile, max_tile_batch, max_tile_by_move, play_2048, slide, solve_2048, trace_slide,
        vector_path,
    };
    #[pymodule_export]
    use super::yut::{
        fill_yut_table, max_score, max_score_batch, max_score_by_move, play_yut, solve_yut, track,
        why_illegal,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_SIDE: usize = crate::tiles::MAX_SIDE;
    #[pymodule_export]
    const MAX_MOVES: usize = crate::tiles::MAX_MOVES;
    #[pymodule_export]
    const FACES: usize = crate::yut::Die::ALL.len();
    #[pymodule_export]
    const MAX_DICE: usize = crate::yut::MAX_DICE;
    #[pymodule_export]
    const MAX_PIECES: usize = crate::yut::Pieces::MAX;
    #[pymodule_export]
    const JUDGE_DICE: usize = crate::yut::JUDGE_DICE;
    #[pymodule_export]
    const JUDGE_PIECES: usize = crate::yut::Pieces::JUDGE.count();
}
