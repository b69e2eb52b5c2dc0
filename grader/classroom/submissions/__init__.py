"""Reading what was handed in: files, whose they are, and the answers in their cells."""
