//! The tools. Each is one file here, with its options, its hint, its effect on the map and its tests.
//!
//! A tool is a struct that holds its own options and implements [`Behaviour`]. Its row in `tools!` gives it a
//! command, a place in the menus and a button in the tool strip. `common` has what the tools share, and `toolbox`
//! turns pointer events into calls of the current tool.
//!
//! Tools get hexes, never pixels. A tool changes only a draft, which becomes one undo step when the gesture ends.

pub(crate) mod brush;
pub(crate) mod cavern_network;
pub(crate) mod common;
pub(crate) mod cross_section;
pub(crate) mod eraser;
pub(crate) mod fill;
pub(crate) mod line;
pub(crate) mod picker;
pub(crate) mod scatter;
pub(crate) mod select_lasso;
pub(crate) mod select_network;
pub(crate) mod select_objects;
pub(crate) mod select_rectangle;
pub(crate) mod select_same;
pub(crate) mod select_wand;
pub(crate) mod shaft;
pub(crate) mod shape;
pub(crate) mod stamp;
pub(crate) mod toolbox;
pub(crate) mod transform_terrain;
pub(crate) mod winding_path;

use common::behaviour::Behaviour;
use common::tool_info::ToolInfo;

macro_rules! tools {
    ($($name:ident => $field:ident: $behaviour:ty,)*) => {
        /// Key bindings store the names of these variants, so none may be renamed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tool {
            $($name,)*
        }

        /// The options and the state of every tool.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct ToolOptions {
            $(pub $field: $behaviour,)*
        }

        impl Tool {
            /// Every tool, in the order of the menus and the tool strip.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn info(self) -> ToolInfo {
                match self {
                    $(Self::$name => <$behaviour as Behaviour>::info(),)*
                }
            }
        }

        impl ToolOptions {
            pub fn of(&self, tool: Tool) -> &dyn Behaviour {
                match tool {
                    $(Tool::$name => &self.$field,)*
                }
            }

            pub fn of_mut(&mut self, tool: Tool) -> &mut dyn Behaviour {
                match tool {
                    $(Tool::$name => &mut self.$field,)*
                }
            }
        }
    };
}

tools! {
    Brush => brush: brush::BrushTool,
    Scatter => scatter: scatter::ScatterTool,
    Line => line: line::LineTool,
    Shape => shape: shape::ShapeTool,
    Fill => fill: fill::FillTool,
    Eraser => eraser: eraser::EraserTool,
    Picker => picker: picker::PickerTool,
    Transform => transform: transform_terrain::TransformTool,
    Network => network: cavern_network::NetworkTool,
    Path => path: winding_path::PathTool,
    Shaft => shaft: shaft::ShaftTool,
    Stamp => stamp: stamp::StampTool,
    Rectangle => rectangle: select_rectangle::RectangleTool,
    Lasso => lasso: select_lasso::LassoTool,
    Wand => wand: select_wand::WandTool,
    Same => same: select_same::SelectSameTool,
    WholeNetwork => whole_network: select_network::SelectNetworkTool,
    Objects => objects: select_objects::ObjectsTool,
    Section => section: cross_section::SectionTool,
}
