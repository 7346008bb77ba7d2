"""The entry point. Each verb's module has a `command`, and imports heavy libraries only when it runs."""

from importlib import import_module
from typing import Any

import click

from rasa_nluxfer import __version__
from rasa_nluxfer.core.errors import UserError, missing_rasa

VERBS = {
    "init": "init",
    "select": "select",
    "export": "export",
    "import": "import_",
    "check": "check",
    "augment": "augment",
    "explain": "explain",
    "evaluate": "evaluate",
    "compare": "compare",
    "tune": "tune",
    "review": "review",
}


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"rasa_nluxfer.cli.{VERBS[cmd_name]}").command if cmd_name in VERBS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] != "rasa":
                raise
            raise click.ClickException(missing_rasa(f"`{ctx.invoked_subcommand}`")) from error
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` has had enough.
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Verbs, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__)
def main() -> None:
    """Add a language to the Rasa bot in this folder."""
