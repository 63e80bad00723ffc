#!/usr/bin/env bash
# Usage: tools/unpack-debian.sh <architecture> <folder> <package>...
# Replaces the folder with those Debian packages and all that they need. Nothing is installed, and
# apt keeps a state of its own, so this machine's packages are not touched.
set -euo pipefail

root=$2
state=$root/apt
rm -rf "$root"
mkdir -p "$state/lists/partial" "$state/archives/partial"
apt=(
  apt-get -qq -o APT::Architecture="$1" -o APT::Architectures="$1" -o Dir::State="$state"
  -o Dir::State::status=/dev/null -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)"
)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends "${@:3}"
for package in "$state"/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
rm -r "$state"
