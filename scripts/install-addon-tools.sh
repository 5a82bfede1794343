#!/usr/bin/env bash
# Puts what `npm run test:addon` needs into a cache outside the repository, and prints that folder.
# Needs Debian or Ubuntu, micromamba and a C++ compiler.
set -euo pipefail

tools="${XDG_CACHE_HOME:-$HOME/.cache}/batcontrol-edge/addon-tools"
mkdir -p "$tools"

if [ ! -x "$tools/node/bin/node" ]; then
  command -v micromamba >/dev/null || {
    echo "micromamba is needed to install Node 24, the version in the add-on's image. Install it and run this again." >&2
    exit 1
  }
  micromamba create --quiet --yes --prefix "$tools/node" --channel conda-forge "nodejs=24" >&2
fi

# Unpacked, not installed: installing apparmor would load profiles into this machine's kernel.
if [ ! -e "$tools/debian/complete" ]; then
  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  if [ "$(id -u)" = 0 ]; then apt-get update -qq >&2; fi
  mapfile -t libraries < <(apt-cache depends s6 | awk '/Depends: lib(s6|skarnet|execline)/ { print $2 }' | sort -u)
  (cd "$downloads" && apt-get download -qq shellcheck apparmor busybox s6 "${libraries[@]}" >&2)
  for package in "$downloads"/*.deb; do dpkg-deb --extract "$package" "$tools/debian"; done
  touch "$tools/debian/complete"
fi

echo "$tools"
