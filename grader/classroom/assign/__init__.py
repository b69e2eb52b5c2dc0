"""Setting an assignment: the instructor's file, the private key and the handout."""
