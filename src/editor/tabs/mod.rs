//! The open maps.

pub(crate) mod camera;
pub(crate) mod exchanges;
pub(crate) mod import_export_setup;
pub(crate) mod tab;
pub(crate) mod view_settings;
