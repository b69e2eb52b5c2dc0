"""Case study: medical costs."""
