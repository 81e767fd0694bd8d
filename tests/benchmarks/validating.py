"""How long `validate` takes for each bundled ruleset, as a whole command, by the clock."""

import argparse
import json
import subprocess
import sys
from time import perf_counter

from rulelang.variants.sources import bundled


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(bundled()))
    print("| Ruleset | Seconds | Games | Actions searched | Findings |\n|---|---:|---:|---:|---|")
    for name in parser.parse_args().rulesets:
        call, began = [sys.executable, "-m", "rulelang", "validate", name, "--json"], perf_counter()
        report = json.loads(subprocess.run(call, capture_output=True, check=False).stdout)
        seconds, (done,) = perf_counter() - began, report["rulesets"]
        searched = "proved" if done["proved"] else f"{done['searched']:,}"
        found = ", ".join(d["code"] for d in report["diagnostics"] if d["severity"] != "note")
        print(
            f"| `{name}` | {seconds:.1f} | {done['games']:,} | {searched} | {found} |", flush=True
        )


if __name__ == "__main__":
    main()
