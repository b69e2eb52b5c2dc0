"""From each student's answers to a record of their automatic results."""
