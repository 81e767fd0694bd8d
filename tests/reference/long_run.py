"""Compares many generated rulesets on the reference and both back ends.

PYTHONPATH=tests python -m reference.long_run 4000 --jobs 2
"""

import gc
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
from reference.census import CARDS, LANGUAGE
from reference.comparing import Disagreement
from reference.shrinking import shrink
from reference.trials import generated, generated_cards, generated_grid, loaded, run_trial


def outcome(text, seed, flags=()):
    """What was compared, and the topic and account of a disagreement. A crash is one too."""
    try:
        if not (checked := loaded(text)):
            return Counter({"rulesets that do not load": 1}), "", ""
        tally = run_trial(checked, seed, grid="grids" in flags, whole="whole" in flags)
        return tally + Counter(rulesets=1), "", ""
    except Disagreement as found:
        return Counter(rulesets=1), found.topic.partition("`")[0], str(found)
    except Exception as crash:
        return Counter(rulesets=1), repr(type(crash)), traceback.format_exc(-4)


def written(seed, flags):
    if "grids" in flags:
        return generated_grid(seed)
    return generated_cards(seed) if "cards" in flags else generated(seed)


def _try(flags, seed):
    began = time.process_time()
    tally, topic, account = outcome(written(seed, flags), seed, flags)
    return tally, topic, account, time.process_time() - began


def spare_the_collector():
    """Compiling makes many objects and few circles, so it is not worth collecting often."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def _save(folder, seed, flags, topic, *, shorten):
    text = written(seed, flags)
    if shorten:
        text = shrink(text, lambda shorter: outcome(shorter, seed, flags)[1] == topic)
    account = "".join(f"# {line}\n" for line in outcome(text, seed, flags)[2].splitlines())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{seed}.rules").write_text(f"{text}\n{account}", encoding="utf-8")


def _summarise(tally, seconds, parts):
    for name in sorted(tally.keys() - LANGUAGE):
        click.echo(f"{tally[name]:>9,}  {name}")
    rarest = min(sorted(parts), key=tally.__getitem__)
    used = f"{len(parts & tally.keys())} of {len(parts)}"
    click.echo(f"{used} parts of the language are used. The rarest is {rarest}: {tally[rarest]:,}.")
    click.echo(f"{seconds / max(tally['rulesets'], 1):.3f} s of processor time for each ruleset.")


@click.command(help=__doc__.splitlines()[0])
@click.argument("count", type=click.IntRange(1))
@click.option("--start", default=0, help="The first seed.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many processes to use.")
@click.option("--keep", default="disagreements", type=Path, help="The folder for what is found.")
@click.option("--shrink", "shorten", is_flag=True, help="Make what is found as short as possible.")
@click.option("--first", is_flag=True, help="Stop at the first disagreement.")
@click.option("--cards", is_flag=True, help="Generate rulesets with faces, piles and secrets.")
@click.option("--grids", is_flag=True, help="Generate games whose states keep bit sets.")
@click.option("--whole", is_flag=True, help="Compare whole random games, fused and step by step.")
def main(count, start, jobs, keep, shorten, first, **given):
    flags = tuple(name for name, is_given in given.items() if is_given)
    seeds, total, seconds, found = range(start, start + count), Counter(), 0, 0
    with ProcessPoolExecutor(jobs, initializer=spare_the_collector) as pool:
        results = pool.map(partial(_try, flags), seeds)
        for seed, (tally, topic, account, spent) in zip(seeds, results, strict=True):
            total, seconds, found = total + tally, seconds + spent, found + bool(topic)
            if topic:
                click.echo(f"Seed {seed}: {account}")
                _save(keep, seed, flags, topic, shorten=shorten)
            if topic and first:
                pool.shutdown(cancel_futures=True)
                break
    _summarise(total, seconds, CARDS if "cards" in flags else LANGUAGE - CARDS)
    click.echo(f"{found} disagreements.")
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
