#!/bin/sh
# Packs dist/dormouse, which build.spec makes, into dist/dormouse-linux-MACHINE.tar.gz.
set -eu
cd "$(dirname "$0")/../.."
cp packaging/linux/install.sh packaging/linux/dormouse.desktop dist/dormouse/_internal/NOTICES.txt dist/dormouse
tar --owner=0 --group=0 --numeric-owner -C dist -czf "dist/dormouse-linux-$(uname -m).tar.gz" dormouse
