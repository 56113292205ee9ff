"""Do scores hold when the sources change? Ingests the dump less a random third of them.

python benchmarks/stability.py DUMP DATABASE GOLD_DIR [--draws 6] [--methods lexical semantic]
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

import panlex_mwe as pm
from panlex_mwe.evaluation.datasets import DATASETS
from panlex_mwe.evaluation.gold import load_gold


def scores(lexicon: pm.Lexicon, gold_dir: str, method: str) -> pl.DataFrame:
    golds = [load_gold(name, gold_dir) for name, entry in DATASETS.items() if entry.in_tables]
    rows = pl.concat(pm.score(lexicon, g.expressions, method, source=g.language) for g in golds)
    return rows.select(pl.when(pl.col("languages") > 0).then("score"))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("dump", "database", "gold_dir"):
        parser.add_argument(name)
    parser.add_argument("--draws", type=int, default=6)
    parser.add_argument("--methods", nargs="+", default=["lexical"])
    args = parser.parse_args()
    with pm.Lexicon(args.database) as lexicon:
        whole = {method: scores(lexicon, args.gold_dir, method) for method in args.methods}

    results = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        shutil.unpack_archive(args.dump, scratch, "zip")
        (listing,) = Path(scratch).rglob("source.csv")
        sources = pl.read_csv(listing, infer_schema=False)
        for draw in range(args.draws):
            # Dating a source after the cut-off is how ingest is told to leave it out.
            removed = np.random.default_rng(draw).permutation(len(sources)) < len(sources) / 3
            dates = pl.Series("reg_date", np.where(removed, "2999-01-01", "2000-01-01"))
            sources.with_columns(dates).write_csv(listing)
            pm.ingest(
                listing.parent,
                Path(scratch, "part.duckdb"),
                registered_before="2500-01-01",
                force=True,
            )
            with pm.Lexicon(Path(scratch, "part.duckdb")) as lexicon:
                for method, before in whole.items():
                    both = before.with_columns(
                        after=scores(lexicon, args.gold_dir, method)["score"]
                    ).drop_nulls()
                    shift = (pl.col("after") - pl.col("score")).mean()
                    results.append(
                        both.select(
                            method=pl.lit(method),
                            found=pl.len(),
                            r=pl.corr("score", "after"),
                            shift=shift,
                        )
                    )
                    print(draw, *results[-1].row(0), file=sys.stderr)
    print("| | Mean r | Lowest r | Mean shift |\n" + "|---" * 4 + "|")
    for (method,), draws in pl.concat(results).group_by("method", maintain_order=True):
        figures = draws["r"].mean(), draws["r"].min(), draws["shift"].abs().mean()
        print(f"| `{method}` | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |")


if __name__ == "__main__":
    main()
