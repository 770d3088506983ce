"""What is only shown: ink segments, marks, trails and measured periods."""
