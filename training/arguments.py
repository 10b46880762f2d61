"""Read a training script's command line."""

import argparse


def validates() -> bool:
    """Tell whether `--validate` was given. A mistyped word stops before weights are overwritten."""
    parser = argparse.ArgumentParser(description="Train a model, and overwrite its weights.")
    parser.add_argument(
        "--validate", action="store_true", help="save nothing, and score held-out records"
    )
    return bool(parser.parse_args().validate)
