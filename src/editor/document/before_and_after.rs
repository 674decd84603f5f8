//! The two sides of a step of the history.

/// A value on the two sides of a step.
#[derive(Clone, Default)]
pub(crate) struct BeforeAndAfter<T> {
    pub before: T,
    pub after: T,
}

impl<T: Clone> BeforeAndAfter<T> {
    pub fn unchanged(value: T) -> Self {
        Self { before: value.clone(), after: value }
    }

    pub fn invert(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
    }
}
