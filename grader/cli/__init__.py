"""The `grader` command. Each module holds one thin command, which imports its work when called."""

import sys

import typer

app = typer.Typer(
    help="Learn, and grade, how predictive models are compared.",
    add_completion=False,
    no_args_is_help=True,
)


def main() -> None:
    """Run a command. Unusable input, raised as ValueError or OSError, is one line and status 2."""
    try:
        app()
    except (ValueError, OSError) as error:
        print(f"grader: {error}", file=sys.stderr)
        sys.exit(2)
