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
from reference.trials import generated, generated_cards, loaded, run_trial


def outcome(text, seed):
    """What was compared, and the topic and account of a disagreement. A crash is one too."""
    try:
        if not (checked := loaded(text)):
            return Counter({"rulesets that do not load": 1}), "", ""
        return run_trial(checked, seed) + Counter(rulesets=1), "", ""
    except Disagreement as found:
        return Counter(rulesets=1), found.topic.partition("`")[0], str(found)
    except Exception as crash:
        return Counter(rulesets=1), repr(type(crash)), traceback.format_exc(-4)


def written(seed, cards):
    return generated_cards(seed) if cards else generated(seed)


def _try(cards, seed):
    began = time.process_time()
    tally, topic, account = outcome(written(seed, cards), seed)
    return tally, topic, account, time.process_time() - began


def spare_the_collector():
    """Compiling makes many objects and few circles, so it is not worth collecting often."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def _save(folder, text, seed, topic, *, shorten):
    if shorten:
        text = shrink(text, lambda shorter: outcome(shorter, seed)[1] == topic)
    account = "".join(f"# {line}\n" for line in outcome(text, seed)[2].splitlines())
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
def main(count, start, jobs, keep, shorten, first, cards):
    seeds, total, seconds, found = range(start, start + count), Counter(), 0, 0
    with ProcessPoolExecutor(jobs, initializer=spare_the_collector) as pool:
        results = pool.map(partial(_try, cards), seeds)
        for seed, (tally, topic, account, spent) in zip(seeds, results, strict=True):
            total, seconds, found = total + tally, seconds + spent, found + bool(topic)
            if topic:
                click.echo(f"Seed {seed}: {account}")
                _save(keep, written(seed, cards), seed, topic, shorten=shorten)
            if topic and first:
                pool.shutdown(cancel_futures=True)
                break
    _summarise(total, seconds, CARDS if cards else LANGUAGE - CARDS)
    click.echo(f"{found} disagreements.")
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
