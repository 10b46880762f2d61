"""System and ECG identification by ANN, FIS and ANFIS."""
