#!/usr/bin/env bash
# Works the window example with xdotool, and reads its title bar. Run it under xvfb-run.
set -euo pipefail

"$1" >/dev/null &
program=$!
trap 'kill $program 2>/dev/null || true' EXIT
window=$(timeout 120 xdotool search --sync --name 'sdfgl \| frame')

await_title() {
  for _ in {1..600}; do
    [[ $(xdotool getwindowname "$window") != *"$1" ]] || return 0
    sleep 0.1
  done
  echo "The title is '$(xdotool getwindowname "$window")', and should end in '$1'" >&2
  return 1
}
point_at() { xdotool mousemove --window "$window" "$1" "$2"; }

xdotool windowfocus "$window"
await_title 'compiles 1 | selected: added shape 2'

point_at 412 192; xdotool mousedown 1; point_at 200 150; xdotool mouseup 1
await_title 'compiles 1 | selected: added shape 1'
point_at 20 20; xdotool click 1
await_title 'compiles 1 | selected: nothing'
point_at 190 145; xdotool click 1  # where the shape was dragged to
await_title 'compiles 1 | selected: added shape 1'

point_at 480 300; xdotool key a
await_title 'compiles 2 | selected: added shape 3'
xdotool key Delete
await_title 'compiles 3 | selected: nothing'
xdotool key Escape
wait $program
echo "The window example picks, drags, adds and removes."
