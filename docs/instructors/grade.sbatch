#!/bin/sh
#SBATCH --job-name=cyclic-grade
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
# Submit it from the top of the course, after running ./lab there once:
#   sbatch docs/instructors/grade.sbatch --only 4 submissions.zip
set -eu
exec ./lab grade --jobs "$SLURM_CPUS_PER_TASK" --output "grades-$SLURM_JOB_ID" "$@"
