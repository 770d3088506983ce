class InputError(ValueError):
    """Something given to us cannot be used. The message names the cause and is fit to show to whoever gave it."""
