#!/usr/bin/env bash
# Join the shards of a run; `submit` passes PROGRAM SHARDS DIR.
#SBATCH --job-name=sudoku-merge
#SBATCH --kill-on-invalid-dep=yes
# The analysis grows with the run, so ask for all the memory of a node, however much that is.
# SBATCH_MEM_PER_NODE overrides this.
#SBATCH --mem=0
set -uo pipefail
program=$1 shards=$2 out=$3

folders=()
for shard in $(seq "$shards"); do folders+=("$out/shard-$shard"); done
"$program" merge "${folders[@]}" --out "$out"
status=$?
# The program exits 1 after a good merge of a run that holds a time-out or a bad record. A loader
# that cannot start the program exits 1 too.
if [ $status = 1 ] && "$program" --version >/dev/null && [ -f "$out/results/run.json" ]; then
    exit 0
fi
exit $status
