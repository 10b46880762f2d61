"""The temperature behind a noisy sensor. No filter here uses a later reading."""
