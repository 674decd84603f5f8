//! Sliders and number fields that suit the width of a range.
//!
//! Merely showing a control leaves its value as it is, even one outside its range, so that it changes no world.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, SliderClamping, Ui};

pub(super) fn number_control(ui: &mut Ui, number: &mut f64, range: RangeInclusive<f64>) -> Response {
    let span = range.end() - range.start();
    if span > 100.0 && *range.start() < 0.0 {
        // A slider would spend its few pixels on values that nobody wants, so the drag grows faster with the value.
        let speed = (0.01 * number.abs()).max(0.01);
        return ui.add(
            DragValue::new(number).range(range).clamp_existing_to_range(false).speed(speed).max_decimals(3),
        );
    }
    let is_wide = span > 10.0;
    let slider = Slider::new(number, range.clone())
        .logarithmic(is_wide && *range.start() >= 0.0)
        .smallest_positive(0.05)
        .clamping(SliderClamping::Edits);
    ui.add(slider.min_decimals(if is_wide { 1 } else { 2 }).max_decimals(if span < 0.5 { 6 } else { 2 }))
}

pub(super) fn whole_number_control<T: Numeric>(
    ui: &mut Ui,
    number: &mut T,
    range: RangeInclusive<T>,
) -> Response {
    let (low, high) = (range.start().to_f64(), range.end().to_f64());
    if high - low > 1000.0 {
        return ui.add(DragValue::new(number).range(range).clamp_existing_to_range(false).speed(0.05));
    }
    let slider =
        Slider::new(number, range).logarithmic(low >= 0.0 && high - low > 200.0).smallest_positive(1.0);
    ui.add(slider.clamping(SliderClamping::Edits))
}
