"""What the painter is told to draw: ink segments, marks, shapes and their colours."""
