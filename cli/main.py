"""Finds the command to run, and turns every failure into a message and an exit status."""

import atexit
import contextlib
import gc
import importlib
import os
import pkgutil
import sys
from typing import Any

import click

from rulelang.cli import commands
from rulelang.cli.output.encoding import make_streams_forgiving
from rulelang.cli.output.status import FAULTY, INTERRUPTED, WRONG_CALL
from rulelang.diagnostics import RulesetError

_COLLECT_AFTER = 200_000
_NO_MEMORY = ("failed to map segment", "cannot map zero-fill pages", "Cannot allocate memory")


class _Commands(click.Group):
    """Imports only the command that runs, since some of them are slow to import."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from rulelang.diagnostics import suggest

            ctx.fail(f"There is no command `{args[0]}`. {suggest(args[0], names)}".rstrip())
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                if not sys.stdout.closed:  # The language server closes it.
                    sys.stdout.flush()
        except RulesetError as failure:
            from rulelang.cli.output.diagnostics import show

            show(failure.diagnostics, stderr=True)
            wrong_call = all(found.is_wrong_call for found in failure.diagnostics)
            ctx.exit(WRONG_CALL if wrong_call else FAULTY)
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(FAULTY)
        except OSError as problem:
            _drop_output()
            place = f"{problem.filename}: " if problem.filename else ""
            raise click.ClickException(f"{place}{problem.strerror or problem}.") from None
        except (MemoryError, ImportError, RuntimeError, SystemError) as problem:
            if not (lacking := _exhausted(problem)):
                raise
        # Out here the traceback is let go, and with it whatever filled the memory.
        raise click.ClickException(f"There {lacking} for this. Ask for less, or raise the limit.")


def _exhausted(problem: BaseException | None) -> str | None:
    """What ran out, if that is the cause. For a thread or a library, only the words tell."""
    while problem:
        if isinstance(problem, MemoryError) or any(s in str(problem) for s in _NO_MEMORY):
            return "is not enough memory"
        if "can't start new thread" in str(problem):
            return "are not enough threads or memory"
        problem = problem.__cause__ or problem.__context__
    return None


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain of what cannot be written."""
    try:
        sys.stdout.flush()
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group("rulelang", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulelang", message="rulelang %(version)s")
def cli() -> None:
    """Write a board game as a short rules file, play it, and see what a house rule changes."""


def main() -> None:
    make_streams_forgiving()
    # NumPy and SciPy would each reserve a thread and a buffer for every core, which nothing uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting up and compiling make many objects and few circles, so collecting often, or once more
    # on the way out, only costs.
    gc.set_threshold(_COLLECT_AFTER)
    atexit.register(gc.freeze)
    cli(prog_name="rulelang")
