"""Prints a pip requirements file for the named integrations and for those that they depend on."""

import json
import sys
from importlib.resources import files

CORE = files("homeassistant")


def requirements(domain: str, seen: set[str]) -> set[str]:
    if domain in seen:
        return set()
    seen.add(domain)
    manifest = json.loads((CORE / "components" / domain / "manifest.json").read_text("utf-8"))
    inherited = (requirements(other, seen) for other in manifest.get("dependencies", []))
    return set(manifest.get("requirements", [])).union(*inherited)


visited: set[str] = set()
print(f'--constraint "{CORE / "package_constraints.txt"}"')
print(*sorted(set().union(*(requirements(domain, visited) for domain in sys.argv[1:]))), sep="\n")
