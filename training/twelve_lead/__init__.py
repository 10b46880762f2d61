"""Train the twelve-lead ensemble, and the logistic regression that it is compared with."""
