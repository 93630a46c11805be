#!/bin/sh
# Plays one curated sprint scenario to its grade. Usage: sh examples/curl.sh [URL]
set -eu
API="${1:-http://127.0.0.1:8000}/api/v1/episodes"
post() { curl -sS --fail -H 'Content-Type: application/json' "$1" -d "$2"; }

ID=$(post "$API/" '{"game": "sprint", "task_id": "missing_dependency"}' | cut -d '"' -f 4)
for COMMAND in VIEW_SPRINT VIEW_TEAM 'ASSIGN 301 Victor' FINALIZE_SPRINT; do
  post "$API/$ID/steps/" "{\"action\": {\"command\": \"$COMMAND\"}}" > /dev/null
done
curl -sS --fail "$API/$ID/"
