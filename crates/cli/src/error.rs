//! The error that ends a command.

use wavebreak_core::InputError;

pub enum CliError {
    Input(InputError),
    Output(std::io::Error),
}

impl From<InputError> for CliError {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<std::io::Error> for CliError {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}
