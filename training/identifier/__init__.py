"""The training of `Identifier`: `python -m training.identifier`."""
