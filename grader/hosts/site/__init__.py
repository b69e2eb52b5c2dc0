"""The web edition. `build` writes it; `host` and `transfer` run in its reader's browser."""
