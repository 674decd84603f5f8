//! A list that may be long, such as the objects of a map's chunk or of a selection.
//!
//! Freeing thousands of objects takes most of a frame, and any holder of a map may turn out to be the last one, which
//! frees it. A long list is therefore freed on another thread.

use std::ops::{Deref, DerefMut};

const MIN_LENGTH_FREED_ELSEWHERE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LongList<T: Send + 'static>(pub(super) Vec<T>);

impl<T: Send + 'static> Default for LongList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Send + 'static> Deref for LongList<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Send + 'static> DerefMut for LongList<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: Send + 'static> Drop for LongList<T> {
    fn drop(&mut self) {
        if self.0.len() >= MIN_LENGTH_FREED_ELSEWHERE {
            let items = std::mem::take(&mut self.0);
            rayon::spawn(move || drop(items));
        }
    }
}
