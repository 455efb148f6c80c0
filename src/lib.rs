//! Lights Out, Minesweeper and Xiangqi, played in any browser over a shared link.

#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod uci;
