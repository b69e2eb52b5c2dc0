"""Like for Like: learn, and grade, how predictive models are compared."""
