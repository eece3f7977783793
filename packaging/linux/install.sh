#!/bin/sh
# ./install.sh installs or upgrades Dormouse for you alone. ./install.sh --remove [--purge] [--yes] takes it away again.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
program=$HOME/.local/opt/dormouse
link=$HOME/.local/bin/dormouse
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/dormouse.desktop
icon=$data/icons/hicolor/256x256/apps/dormouse.png

if [ "${1:-}" = --remove ]; then
  shift
  "$program/dormouse" uninstall "$@"
  [ "$(readlink "$link")" != "$program/dormouse" ] || rm "$link"
  rm -rf "$program" "$entry" "$icon"
  exit
fi

mkdir -p "$(dirname "$program")" "$(dirname "$link")" "$(dirname "$entry")" "$(dirname "$icon")"
if [ "$here" != "$program" ]; then
  rm -rf "$program.new"
  cp -a "$here" "$program.new"
  [ ! -x "$program/dormouse" ] || "$program/dormouse" quit
  rm -rf "$program"
  mv "$program.new" "$program"
fi
if [ -e "$link" ] && [ "$(readlink "$link")" != "$program/dormouse" ]; then
  echo "$link is another installation's, and stays as it is." >&2
else
  ln -sf "$program/dormouse" "$link"
fi
cp "$program/_internal/resources/icons/app.png" "$icon"
# A launcher's PATH may lack ~/.local/bin, so the entry gets the whole path, escaped as its format asks.
# shellcheck disable=SC2016
quoted=$(printf %s "$program/dormouse" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{ grep -v '^Exec=' "$program/dormouse.desktop"; printf 'Exec="%s"\n' "$quoted"; } >"$entry"
echo "Installed. Start Dormouse from your applications, or run $link."
