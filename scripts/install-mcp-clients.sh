#!/bin/sh
# Installs the outside MCP clients for `npm run test:clients`, unless they are there, and prints their folder.
# BATCONTROL_CLIENTS_DIR chooses it.
set -eu

PYTHON_MCP=2.3.0
CONFORMANCE=0.1.16

folder=${BATCONTROL_CLIENTS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/batcontrol-edge/mcp-clients}
wanted=$(cksum <"$0")

# The conformance suite needs Node 22, and the project runs on 20.
provide_node() {
  mkdir -p "$folder/node/bin"
  if node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)'; then
    ln -sf "$(command -v node)" "$folder/node/bin/node"
  elif command -v micromamba >/dev/null; then
    rm -rf "$folder/node"
    micromamba create --yes --quiet --prefix "$folder/node" --override-channels --channel conda-forge nodejs=22
  else
    echo "The MCP conformance suite needs Node 22. Put that or micromamba on the PATH, and run this again." >&2
    exit 1
  fi
}

install() {
  echo "Installing MCP clients into $folder, once."
  provide_node
  npm install --prefix "$folder/conformance" --ignore-scripts --no-audit --no-fund --engine-strict=false \
    "@modelcontextprotocol/conformance@$CONFORMANCE"
  python3 -m venv --clear "$folder/venv"
  "$folder/venv/bin/python" -m pip install --quiet "mcp==$PYTHON_MCP"
  echo "$wanted" >"$folder/installed"
}

[ "$(cat "$folder/installed" 2>/dev/null)" = "$wanted" ] || install >&2
echo "$folder"
