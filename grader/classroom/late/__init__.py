"""Late work: the policy that the instructor sets, and its penalties."""
