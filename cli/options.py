"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.choosing import own_language

F = TypeVar("F", bound=Callable[..., Any])


def ruleset_argument(name: str = "ruleset", **settings: Any) -> Callable[[F], F]:
    """A bundled ruleset, a `.rules` file, or `a+b`. Settings are those of `click.argument`."""
    return click.argument(name, shell_complete=complete_ruleset, **settings)


def complete_ruleset(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from rulelang.variants.sources import bundled

    stacked, plus, last = typed.rpartition("+")
    return [stacked + plus + name for name in (*bundled(), *_files(last)) if name.startswith(last)]


def _files(typed: str) -> list[str]:
    """The `.rules` files in the folder typed so far, and in the folders just below it."""
    folder = typed[: typed.rfind("/") + 1]
    found = [*Path(folder).glob("*.rules"), *Path(folder).glob("*/*.rules")]
    return sorted(folder + path.relative_to(folder).as_posix() for path in found)


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    settings = {}
    for setting in given:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name or not value:
            raise click.BadParameter(f"`{setting}` is not NAME=VALUE, as in `--set dwarves=2`.")
        settings[name] = value
    return settings


class _Number(click.Option):
    """Its bounds are only guards, so they are told in an error and not in the help."""

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        return {}


def number_option(name: str, least: int, most: int | None, **settings: Any) -> Callable[[F], F]:
    """Settings are those of `click.option`."""
    bounds = click.IntRange(least, most)
    return click.option(name, cls=_Number, type=bounds, metavar="N", **settings)


def players_option(default: str = "the fewest allowed") -> Callable[[F], F]:
    meaning = f"How many play. The default is {default}."
    return click.option("--players", type=int, metavar="N", help=meaning)


set_option = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Give one of the game's options a value. May be repeated.",
)
"""Passes `options: dict[str, str]`."""
backend_option = click.option(
    "--backend",
    type=click.Choice(["auto", "python", "native"]),
    default="auto",
    show_default=True,
    help="What runs the rules. `python` is much slower, and gets smaller budgets.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
"""Passes `as_json: bool`."""
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=own_language,
    help="The default is your own language at a terminal or in a browser, and otherwise English.",
)
"""Passes `language: str`."""


def is_language_given() -> bool:
    source = click.get_current_context().get_parameter_source("language")
    return source is click.core.ParameterSource.COMMANDLINE


def seed_option(default: int | None = None) -> Callable[[F], F]:
    meaning = "The same seed gives the same rolls and the same games."
    return number_option("--seed", 0, 2**63 - 1, default=default, help=meaning)
