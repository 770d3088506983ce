"""The N-body engine behind every room."""
