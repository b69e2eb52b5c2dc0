"""The smaller error may belong to the easier problem."""
