"""Signal quality, and ventricular flutter and fibrillation."""
