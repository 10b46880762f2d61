"""`ecgbench analyze`: a recording's files and report."""
