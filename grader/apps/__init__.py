"""What people see. Each app keeps its Python, HTML, CSS and JavaScript side by side."""
