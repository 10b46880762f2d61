"""Atrial fibrillation, from beat times and from the signal."""
