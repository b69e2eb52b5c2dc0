"""The instructor's roster or LMS sheet: reading it, matching students, filling in a column."""
