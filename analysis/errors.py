"""The one base class of errors that are meant for the user."""


class StandpatError(Exception):
    """A failure whose message says what went wrong, where, and what to do next."""
