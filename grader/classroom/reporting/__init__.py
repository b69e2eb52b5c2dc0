"""What people read after a class run: feedback pages, the report and the terminal summary."""
