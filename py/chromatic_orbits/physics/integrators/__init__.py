"""The drivers of the integrators' kernels, and the choice among them."""
