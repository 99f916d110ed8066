#!/bin/sh
# Double-click on macOS: sets Winstage up, if that is needed, and opens it.

# The python3 that comes with macOS is too old, so a newer one is looked for first.
for python in python3.13 python3.12 python3.11 python3; do
    command -v "$python" >/dev/null && break
done
"$python" "$(dirname "$0")/run.py" "$@" && exit
status=$?
echo "Winstage stopped; the cause is above. It needs Python 3.11 or later, from python.org."
echo "Press Return to close."
read -r _
exit "$status"
