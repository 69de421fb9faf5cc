#!/bin/sh
# Double-click this file to start Tablée for every device on your network, and to open it in your browser.
cd "$(dirname "$0")" || exit
exec python3 bin/serve --host 0.0.0.0 --open "$@"
