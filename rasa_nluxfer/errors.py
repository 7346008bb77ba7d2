"""The error that users see without a traceback."""


class UserError(Exception):
    """A fault that the user can fix. Its message gives the place, the cause and the remedy."""
