"""One model, two test sets, two scores."""
