"""Turns the kernels into native and WebAssembly libraries."""
