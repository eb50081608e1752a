#!/bin/bash
# Usage: floor.sh REPO EMPTY_FOLDER PYTHON JOBS
# The git and process work of a job with nothing around it. Prints the microseconds of one job.
set -eu
repo=$1 folder=$2 python=$3 jobs=$4

git clone --quiet --bare "$repo" "$folder/remote.git"
git clone --quiet -c user.name=Floor -c user.email=floor@localhost "$folder/remote.git" "$folder/work"
cd "$folder/work"
root=$(git rev-parse HEAD)
# Git reads a file again for as long as it is no older than the index.
sleep 1
git update-index --refresh

one_job() {
    git read-tree -u --reset "$root"
    sh -c 'echo "A plan"' >/dev/null
    sh -c "echo $1 > value.txt"
    git add --all
    snapshot=$(git write-tree)
    git diff-tree --raw -r "$root" "$snapshot" >/dev/null
    candidate=$(git commit-tree "$snapshot" -p "$root" -m "Write $1")
    "$python" -IS -c 'import dataclasses, json, pathlib; json.dumps(open("value.txt").read())'
    git clean -dffqx
    git push --quiet origin "$candidate:refs/heads/floor/$1"
}

began=${EPOCHREALTIME//[.,]/}
for number in $(seq "$jobs"); do one_job "$number"; done
echo $(((${EPOCHREALTIME//[.,]/} - began) / jobs))
