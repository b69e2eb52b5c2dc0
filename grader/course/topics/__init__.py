"""One folder for each topic. docs/contributing.md says what it holds."""
