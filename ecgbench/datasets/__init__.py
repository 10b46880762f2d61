"""Named datasets and their downloads, synthetic data, and what annotations mean."""
