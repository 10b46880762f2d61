"""The field's standard ECG tests, which the radar paper's title promises."""
