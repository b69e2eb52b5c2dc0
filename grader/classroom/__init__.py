"""A class: set an assignment, read submissions, mark, report and export."""
