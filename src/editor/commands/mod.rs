//! The commands of the menus and the keys.

pub(crate) mod dispatch;
pub(crate) mod help;
pub(crate) mod menus;
pub(crate) mod obstacles;
pub(crate) mod table;
