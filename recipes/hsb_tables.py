"""Rerun the HSB paper's Tables 3 to 7, and write them into docs/hsb-tables.md.

    python recipes/hsb_tables.py DATA
    python recipes/hsb_tables.py DATA --only 'weibo_bilstm'
    python recipes/hsb_tables.py DATA --only 'msra_bert' --sample 20

Finished runs are skipped, and an interrupted one goes on from its last epoch.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from hsb_plot import draw_gains
from hsb_report import hsb_gains, sections
from hsb_runs import RECIPES, carry_out, planned_runs

from onoma.files.output import destination
from onoma.progress import say

MARK = "<!-- recipes/hsb_tables.py writes everything below this line. -->\n"


def write_page(results: Path, page: Path) -> None:
    saved = [json.loads(path.read_bytes()) for path in sorted(results.glob("*.json"))]
    introduction = page.read_text("utf-8").partition(MARK)[0] if page.exists() else ""
    gains, plot = list(hsb_gains(saved)), page.with_suffix(".svg")
    draw_gains(gains, plot)
    with destination(page, [], for_excel=False) as stream:
        stream.write("\n".join([introduction + MARK, *sections(saved, gains, plot.name)]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument(
        "--only", default="", help="a pattern for runs, named corpus_encoder_boundary_recipe_seed"
    )
    parser.add_argument(
        "--sample", type=int, help="only try the runs, on this many sentences; save nothing"
    )
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--mixed-precision", action="store_true", help="train in bfloat16")
    parser.add_argument("--results", type=Path, default=RECIPES.parent / "results/hsb")
    parser.add_argument("--page", type=Path, default=RECIPES.parent / "docs/hsb-tables.md")
    parser.add_argument("--checkpoints", type=Path, default=Path("runs"))
    arguments = parser.parse_args()
    arguments.results.mkdir(parents=True, exist_ok=True)
    how = {key: vars(arguments)[key] for key in ("device", "sample", "mixed_precision")}
    for run in planned_runs():
        saved = arguments.results / f"{run.name}.json"
        if not re.search(arguments.only, run.name) or (saved.exists() and not arguments.sample):
            continue
        if not (arguments.data / "chinese" / run.corpus).is_dir():
            say(f"{run.name}: not run, since the data folder has no chinese/{run.corpus}")
            continue
        say(run.name)
        if arguments.sample:
            with tempfile.TemporaryDirectory() as scratch:
                carry_out(run, arguments.data, Path(scratch), **how)
            continue
        result = carry_out(run, arguments.data, arguments.checkpoints, **how)
        with destination(saved, [], for_excel=False) as stream:
            stream.write(json.dumps(result, separators=(",", ":")) + "\n")
        (arguments.checkpoints / f"{run.name}.checkpoint").unlink()
        write_page(arguments.results, arguments.page)
    write_page(arguments.results, arguments.page)


if __name__ == "__main__":
    main()
