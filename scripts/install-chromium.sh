#!/usr/bin/env bash
# Installs Debian's Chromium for `npm run test:browser`, unless a `chromium` is on the PATH already.
set -euo pipefail

command -v chromium >/dev/null && exit 0

if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
  echo "The browser tests need chromium on the PATH. Install it (on Debian: sudo apt-get install chromium) and run this again." >&2
  exit 1
fi

apt-get update -qq
# Roboto is Home Assistant's typeface, and the dashboard's first choice.
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium fonts-roboto-unhinted
