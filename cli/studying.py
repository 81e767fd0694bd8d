"""The options that `simulate`, `compare` and `tune` share, and what they turn into."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import click
from attrs import frozen

from rulelang.cli.options import (
    backend_option,
    json_option,
    number_option,
    players_option,
    seed_option,
    set_option,
)
from rulelang.diagnostics import counted
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.runtime.bot_names import CHILDREN, check_bot
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.workers import (
    Workers,
    WorkersFailed,
    local_workers,
)
from rulelang.model.ruleset import Ruleset

Command = Callable[..., Any]


@frozen
class Plan:
    games: int
    seats: tuple[str, ...]
    players: int | None
    options: dict[str, str]
    max_turns: int
    seed: int
    jobs: int | None
    cluster: str | None
    backend: str
    as_json: bool

    @property
    def seated(self) -> int | None:
        """The number of players, if the call says it. One bot alone fills every seat."""
        if len(self.seats) > 1 and self.players not in (None, len(self.seats)):
            bots = counted(len(self.seats), "bot")
            raise click.UsageError(f"--seats names {bots}, but --players is {self.players}.")
        return len(self.seats) if len(self.seats) > 1 else self.players

    def study(self, ruleset: Ruleset, players: int | None, options: dict[str, str]) -> Batch:
        game = Game(ruleset, players, options, self.backend)
        seats = self.seats * (len(game.players) // len(self.seats))
        return Batch(game, seats, self.seed, range(self.games), self.max_turns)

    @contextmanager
    def workers(self, game: Game) -> Iterator[Workers]:
        if self.cluster and self.jobs:
            raise click.UsageError(
                "--jobs is for this machine's cores, so it cannot go with --cluster."
            )
        local = local_workers(self.jobs, native=game.engine.bulk_is_native)
        try:
            with _cluster(self.cluster) if self.cluster else local as workers:
                yield workers
        except WorkersFailed as failure:
            raise click.ClickException(str(failure)) from None


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    from rulelang.interpreter.studies.cluster import cluster_workers

    # Dask logs a traceback for each lost connection, and the failure is told in one line.
    logging.disable()
    try:
        with cluster_workers(address) as workers:
            yield workers
    finally:
        logging.disable(logging.NOTSET)


def _bots(ctx: click.Context, param: click.Parameter, text: str) -> tuple[str, ...]:
    seats = tuple(seat.strip() for seat in text.split(","))
    for seat in seats:
        if problem := check_bot(seat):
            raise click.BadParameter(problem)
    return seats


_OPTIONS = [
    click.option(
        "--seats", default="greedy", callback=_bots, metavar="BOT,…",
        help="One bot for each seat, or one for all: random, young_child, older_child, greedy, "
        "greedy:N, search or search:N. The default is greedy, unless the command says otherwise. "
        "A child follows the ruleset's hint {young_child} or {older_child} times in 100, which "
        "was not measured on real children.".format(**CHILDREN),
    ),
    players_option(),
    set_option,
    number_option(
        "--max-turns", 1, 10**9, default=2_000,
        help="A game that gets this far is unfinished. The default is 2,000.",
    ),
    seed_option(0),
    number_option("--jobs", 1, 1_024, help="The most cores to use. The default is all."),
    click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    backend_option,
    json_option,
]  # fmt: skip


def study_options(
    command: Command,
    games: int | None = 1_000,
    meaning: str = "How many games to play. The default is 1,000.",
) -> Command:
    """Passes the fields of a `Plan`. The other arguments are for `--games`."""
    first = number_option("--games", 1, 10**12, default=games, help=meaning)
    return reduce(lambda inner, option: option(inner), reversed([first, *_OPTIONS]), command)
