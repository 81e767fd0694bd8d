"""Shows what `simulate` found."""

from attrs import asdict
from rich.console import Console
from rich.text import Text

from rulelang.cli.output.columns import columns, show_columns
from rulelang.cli.reports.plots import bar, show_lengths
from rulelang.cli.reports.rule_use import show_use_note, use_json, use_rows
from rulelang.diagnostics import counted, ordinal
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.comparison import turns
from rulelang.interpreter.studies.statistics import Rate, rate

ENDINGS = {"ties": "ties", "losses": "all lose", "unfinished": "unfinished"}


def show_simulation(out: Console, study: Batch, tally: Tally) -> None:
    out.print(Text(f"{study.game.title}: {conditions(study)}", "bold"), soft_wrap=True)
    grid = columns("", "Share", "95% interval", "", right=(1,))
    for label, hits in results(study, tally).items():
        share = rate(hits, tally.games)
        grid.add_row(label, f"{share.rate:.1%}", interval(share), bar(out, share.rate, 30))
    show_columns(out, grid)
    show_places(out, study, tally, "Places")
    if length := turns(tally):
        out.print(
            f"\nA finished game takes {length.mean:,.1f} ± {length.margin:.1f} turns on average, "
            "counting every player's."
        )
    show_lengths(out, [tally.lengths], ["Finished games"])
    grid = columns("Rule", "Times a game", right=(1,))
    for name in study.game.ruleset.rules:
        for row in use_rows(study, tally, name).items():
            grid.add_row(*row)
    show_columns(out, grid)
    show_use_note(out, tally.seen.weighed)


def show_places(out: Console, study: Batch, tally: Tally, title: str) -> None:
    if study.places:
        grid = columns(title, *map(ordinal, study.places), right=tuple(study.places))
        for seat in study.game.players:
            grid.add_row(
                seat, *(f"{tally.places[seat, n] / tally.games:.1%}" for n in study.places)
            )
        show_columns(out, grid)


def simulation_json(study: Batch, tally: Tally) -> dict[str, object]:
    game, length = study.game, turns(tally)

    def share(hits: int) -> dict[str, object]:
        return {"games": hits, **asdict(rate(hits, tally.games))}

    places = {
        seat: {str(n): share(tally.places[seat, n]) for n in study.places} for seat in game.players
    }
    return {
        "ruleset": game.ruleset.name,
        "seats": dict(zip(game.players, study.seats, strict=True)),
        "options": dict(game.options),
        "seed": study.seed,
        "max_turns": study.max_turns,
        "games": tally.games,
        "unfinished": tally.unfinished,
        "ties": tally.ties,
        "all_lose": tally.losses,
        "wins": {seat: share(tally.wins[seat]) for seat in game.players},
        **({"places": places} if study.places else {}),
        "turns": {
            "mean": length and length.mean,
            "low": length and length.mean - length.margin,
            "high": length and length.mean + length.margin,
            "histogram": {str(n): tally.lengths[n] for n in sorted(tally.lengths)},
        },
        **use_json(study, tally),
    }


def conditions(study: Batch) -> str:
    bots = ", ".join(study.seats)
    return f"{counted(len(study.numbers), 'game')} of {bots}, seed {study.seed}"


def results(study: Batch, tally: Tally) -> dict[str, int]:
    """How often each ending came about. Those that no seat wins are left out if they never did."""
    others = {label: getattr(tally, name) for name, label in ENDINGS.items()}
    wins = {f"{seat} wins": tally.wins[seat] for seat in study.game.players}
    return wins | {label: hits for label, hits in others.items() if hits}


def interval(share: Rate) -> str:
    return f"{share.low:.1%} to {share.high:.1%}"
