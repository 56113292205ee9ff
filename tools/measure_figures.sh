#!/usr/bin/env bash
# Measures every accuracy figure of the docs, for tools/check_figures.py. It needs the semantic
# extra, and Debian's dict-gcide as the corpus.
#     tools/measure_figures.sh DUMP GOLD_DIR RESULTS_DIR
set -euo pipefail
dump=$1 gold=$2 results=$3
python=.venv/bin/python
mkdir -p "$results/benchmarks"

# The corpus method ends a sentence at the end of a line, so each paragraph becomes one line.
zcat /usr/share/dictd/gcide.dict.dz | iconv -c -f utf-8 -t utf-8 |
    awk 'BEGIN { RS = "" } { $1 = $1; print }' >"$results/gcide.txt"
make reproduce DUMP="$dump" GOLD="$gold" OUT="$results" CORPUS="$results/gcide.txt"

db=$results/lexicon.duckdb
.venv/bin/panlex-mwe ingest "$dump" --db "$db" --force >/dev/null
for method in lexical semantic; do
    $python benchmarks/ablation.py "$db" "$gold" --method $method >"$results/benchmarks/ablation-$method.md"
done
$python benchmarks/stability.py "$dump" "$db" "$gold" --methods lexical semantic >"$results/benchmarks/stability.md"
$python benchmarks/look_up.py "$db" >"$results/benchmarks/look-up.md"
$python benchmarks/splitting.py "$db" "$gold" >"$results/benchmarks/splitting.md"
$python benchmarks/ranking.py "$db" >"$results/benchmarks/ranking.md"
$python benchmarks/hints.py "$db" >"$results/benchmarks/hints.md"
$python benchmarks/verdicts.py "$db" --methods lexical semantic >"$results/benchmarks/verdicts.md"
