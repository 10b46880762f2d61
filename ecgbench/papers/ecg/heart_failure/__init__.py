"""Heart failure and its stages, from the beats of a day."""
