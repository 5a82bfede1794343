#!/usr/bin/env bash
# Prints the path of a Mosquitto for `npm run test:ha`: the one on the PATH, or Debian's, put into a cache.
set -euo pipefail

if PATH="$PATH:/usr/sbin" command -v mosquitto; then exit; fi

folder="${XDG_CACHE_HOME:-$HOME/.cache}/batcontrol-edge/mosquitto"
launcher="$folder/mosquitto"

# Unpacked, not installed: installing would start a system service on port 1883.
if [ ! -x "$launcher" ]; then
  command -v apt-get >/dev/null || {
    echo "Mosquitto is needed. Put it on the PATH, and run this again." >&2
    exit 1
  }
  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  if [ "$(id -u)" = 0 ]; then apt-get update -qq >&2; fi
  mapfile -t missing < <(apt-get install --simulate --no-install-recommends mosquitto | awk '/^Inst / { print $2 }')
  (cd "$downloads" && apt-get download -qq "${missing[@]}" >&2)
  mkdir -p "$folder"
  for package in "$downloads"/*.deb; do dpkg-deb --extract "$package" "$folder"; done
  libraries=$(find "$folder" -name '*.so*' -printf '%h\n' | sort -u | paste -sd:)
  printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$@"\n' "$libraries" "$folder/usr/sbin/mosquitto" >"$launcher"
  chmod +x "$launcher"
fi

echo "$launcher"
