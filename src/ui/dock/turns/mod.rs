//! The panels and forms of timed plans and scenarios: the orders, the chart of turns, the playtest and the scenario.

mod chart;
mod clause_dialog;
mod clause_form;
mod milestone_odds;
mod orders_page;
mod playtest_page;
mod scenario_panel;
mod turn_plot;

pub(in crate::ui) use chart::show as chart;
pub(in crate::ui) use clause_dialog::show as edit_clause;
pub(super) use milestone_odds::MilestoneOdds;
pub(super) use orders_page::{order_rows, queue_list};
pub(in crate::ui) use playtest_page::show as playtest_page;
pub(in crate::ui) use scenario_panel::show as scenario_panel;
