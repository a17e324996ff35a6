class CannotRecover(Exception):
    """Its message tells the operator what to do. Nothing has been changed."""
