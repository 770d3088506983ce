"""What reads the files that people bring. Each format becomes a `Table`, and `bodies` makes a system of that."""
