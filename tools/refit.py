"""Refit panlex_mwe/data/weights.json. Needs the `semantic` extra.

python tools/refit.py DATABASE GOLD_DIR
"""

import argparse

from panlex_mwe.client import Lexicon
from panlex_mwe.evaluation.fitting import FEATURES, sample, weights_json
from panlex_mwe.scoring.weights import WEIGHTS_FILE


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    args = parser.parse_args()
    with Lexicon(args.database) as lexicon:
        samples = {method: sample(lexicon, args.gold_dir, method) for method in FEATURES}
    WEIGHTS_FILE.write_text(weights_json(samples), encoding="utf-8")
    print(f"wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
