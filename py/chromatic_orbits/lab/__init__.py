"""Python for visitors: what a script may call, how it is run, and the examples."""
