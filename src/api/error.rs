//! The errors of the public API.

/// Why a map could not be opened. It prints as the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct OpenError(pub(super) crate::error::Error);

/// Why something could not be done. It prints as its cause, after the file and the place if there are any.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(super) crate::error::Error);

impl Error {
    pub(super) fn of(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self(crate::error::Error::new(cause))
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        Self(error.0)
    }
}
