//! Xiangqi, or Chinese chess.
