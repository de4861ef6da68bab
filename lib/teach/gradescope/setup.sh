#!/usr/bin/env bash
# Gradescope runs this once, while it builds the autograder's image.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
cd "$root"

if [ ! -x venv/bin/python ]; then
    # The image's own Python may be too old, so uv fetches the version that the course uses.
    python3 -m pip install --quiet --target tools uv
    UV_PYTHON_INSTALL_DIR="$root/python" \
        tools/bin/uv venv --seed --python "$(cat source/python-version)" venv
fi
venv/bin/python -m pip install --quiet --requirement source/requirements.txt

# Students' code may read what is installed, and nothing in source/.
cp -R source/lib "$(venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
chmod 700 source
