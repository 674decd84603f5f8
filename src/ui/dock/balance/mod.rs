//! The panels that answer questions of balance: Rules, Sweep and Attack.

mod attack_page;
mod number_search;
mod rules_page;
mod sweep_chart;
mod sweep_page;

pub(in crate::ui) use attack_page::AttackPage;
pub(in crate::ui) use rules_page::RulesPage;
pub(in crate::ui) use sweep_page::SweepPage;
