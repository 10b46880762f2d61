"""Models of a dynamic system that are judged by their free run. Signals here are standardised."""
