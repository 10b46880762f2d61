"""Elapsed time as text."""


def format_elapsed(seconds: float) -> str:
    """Write h:mm:ss."""
    minutes, rest = divmod(max(round(seconds), 0), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
