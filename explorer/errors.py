"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad data or an impossible setting. The message names the cause and the cure."""
