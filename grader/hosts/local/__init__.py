"""The host of `grader quiz` and `grader review`: a small server, on this machine alone."""
