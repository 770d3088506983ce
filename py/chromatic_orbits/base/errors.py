from .language import _, language_code, local_number


class InputError(ValueError):
    """Something given to us cannot be used. The message names the cause and is fit to show to whoever gave it."""


class CannotContinueError(InputError):
    """The bodies have reached a state that cannot be followed further. They are left as they were just before it."""


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and short."""
    try:
        value = value.item() if getattr(value, "ndim", None) == 0 and hasattr(value, "item") else value
        text = local_number(repr(value)) if isinstance(value, float) else repr(value)
    except ValueError:  # Python will not spell out an integer of thousands of digits.
        return _("a huge number")
    text = " ".join(text.split())
    return text if len(text) <= 40 else f"{text[:39]}…"


def parser_cause(english: str) -> str:
    """Why a library's parser refused a text. It can say so only in English."""
    return english if language_code() == "en" else _("the format is not valid")
