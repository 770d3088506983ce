"""Accelerations and potential energy: direct sums and the tree."""
