"""The errors that prcore raises on purpose."""


class InputError(ValueError):
    """The data or a setting cannot be used. The message names the cause and the remedy."""


class NotFittedError(InputError, AttributeError):
    """An estimator was asked for a result before `fit`."""
