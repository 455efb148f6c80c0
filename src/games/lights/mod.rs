//! Lights Out: press lights until all of them are lit.
