"""The one error for what a user did wrong."""


class UserError(ValueError):
    """Its message names the cause and the next step, and is all that the user is shown."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]
