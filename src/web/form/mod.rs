//! Forms and queries, read into serde structs. A refusal names its field and its cause.

mod body;
mod extract;
mod fields;
mod value;

pub use body::SMALL_BYTES;
pub use extract::{Form, Query, UploadLimit};
pub use fields::{Fields, NoFields, excerpt};
pub use value::{Cell, Clamped, Decimal, Line, Ply, Within, one_of};
