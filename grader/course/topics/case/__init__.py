"""An exam-style project on real data."""
