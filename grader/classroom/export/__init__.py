"""The grades as sheets: grades.csv, and the instructor's own sheet filled in."""
