#!/bin/sh
# Installs the pinned Home Assistant Core for `npm run test:ha`, unless it is there, and prints the path of its Python.
# BATCONTROL_HA_DIR chooses the folder.
set -eu

RELEASE=2026.12.2
# What the tests load. Their requirements are pinned by the release's own manifests.
# hassio is never set up, but the config flow of mqtt imports it.
INTEGRATIONS="api automation config conversation easyenergy energy energyzero forecast_solar mcp mqtt network nordpool
  onboarding recorder script template tibber hassio"

scripts=$(cd "$(dirname "$0")" && pwd)
folder=${BATCONTROL_HA_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/batcontrol-edge}/home-assistant-$RELEASE
python=$folder/venv/bin/python
wanted=$(cat "$0" "$scripts/home-assistant-requirements.py" | cksum)

installed() {
  [ -x "$python" ] && [ "$(cat "$folder/installed" 2>/dev/null)" = "$wanted" ]
}

make_environment() {
  if python3.14 -m venv --clear "$folder/venv" 2>/dev/null; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "Home Assistant $RELEASE needs Python 3.14. Put python3.14 or micromamba on the PATH, and run this again." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$folder/python" --override-channels --channel conda-forge python=3.14
  "$folder/python/bin/python" -m venv --clear "$folder/venv"
}

install() {
  echo "Installing Home Assistant $RELEASE into $folder. This takes a few minutes, once."
  "$python" -m pip --version >/dev/null 2>&1 || make_environment
  "$python" -m pip install --quiet --no-compile "homeassistant==$RELEASE"
  # shellcheck disable=SC2086 # One word for each integration.
  "$python" "$scripts/home-assistant-requirements.py" $INTEGRATIONS >"$folder/requirements.txt"
  "$python" -m pip install --quiet --no-compile --requirement "$folder/requirements.txt"
  echo "$wanted" >"$folder/installed"
}

if ! installed; then
  mkdir -p "$folder"
  # Two test runs may start at once. macOS has no flock.
  exec 9>"$folder/lock"
  if command -v flock >/dev/null; then flock 9; fi
  installed || install >&2
fi
echo "$python"
