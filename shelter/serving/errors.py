"""Why the server could not start."""


class StartError(Exception):
    """`str()` is a plain message that tells the operator what to do."""
