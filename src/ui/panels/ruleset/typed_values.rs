//! The values that are typed on one line and taken when the user leaves it: numbers, words, and lists of either.

use crate::rules::{Control, FormValue};

/// Whether the values of a control are typed in this way.
pub(super) fn is_typed(control: &Control) -> bool {
    if let Control::Optional(inner) | Control::List(inner) | Control::Pair(inner) = control {
        return is_typed(inner);
    }
    matches!(control, Control::Integer | Control::Float | Control::Word)
}

/// A value as the user would type it.
pub(super) fn write(value: &FormValue) -> String {
    match value {
        FormValue::Absent => String::new(),
        FormValue::Flag(is_on) => is_on.to_string(),
        FormValue::Integer(number) => number.to_string(),
        FormValue::Float(number) => number.to_string(),
        FormValue::Text(text) => text.clone(),
        FormValue::Variant(name, _) => (*name).to_owned(),
        FormValue::List(parts) | FormValue::Record(parts) => {
            parts.iter().map(write).collect::<Vec<_>>().join(", ")
        }
    }
}

/// Reads what the user typed, or says why that is no value of the control.
pub(super) fn read(control: &Control, typed: &str) -> Result<FormValue, String> {
    let typed = typed.trim();
    let read_items = |inner: &Control| -> Result<Vec<_>, String> {
        typed.split(',').filter(|item| !item.trim().is_empty()).map(|item| read(inner, item)).collect()
    };
    if let Control::Optional(inner) = control {
        if typed.is_empty() { Ok(FormValue::Absent) } else { read(inner, typed) }
    } else if let Control::List(inner) = control {
        read_items(inner).map(FormValue::List)
    } else if let Control::Pair(inner) = control {
        match &read_items(inner)?[..] {
            [only] => Ok(FormValue::List(vec![only.clone(); 2])),
            pair @ [_, _] => Ok(FormValue::List(pair.to_vec())),
            _ => Err(format!("“{typed}” is neither a number nor two numbers with a comma between them")),
        }
    } else if *control == Control::Integer {
        typed.parse().map(FormValue::Integer).map_err(|_| format!("“{typed}” is not a whole number"))
    } else if *control == Control::Float {
        let number = typed.parse::<f64>().ok().filter(|number| number.is_finite());
        number.map(FormValue::Float).ok_or_else(|| format!("“{typed}” is not a number, such as 0.25"))
    } else {
        Ok(FormValue::Text(typed.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")))
    }
}
