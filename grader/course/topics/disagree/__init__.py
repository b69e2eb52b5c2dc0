"""When metrics disagree."""
