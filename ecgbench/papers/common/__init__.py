"""What several papers need in order to work on ECG records."""
