//! How much one file may hold. Reading stops as soon as a limit is passed.

pub const FILE_BYTES: usize = 256 << 20;
/// Objects in a change set, versions in a look-up, locks in a list or types in a catalogue.
pub const ENTRIES: usize = 500_000;
/// Elements, or arrays and objects, inside each other. NVDB's own formats need about 15.
pub const NESTING: usize = 64;
