"""Run folders: their manifest, their versions, and reading, writing and publishing them."""
