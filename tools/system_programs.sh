#!/bin/sh
# Installs the programs that tests need, where that is allowed. Otherwise it names them.
missing=""
need() { command -v "$1" >/dev/null 2>&1 || missing="$missing $2"; }
command -v chromium-browser >/dev/null 2>&1 || command -v google-chrome >/dev/null 2>&1 || need chromium chromium
need pdftotext poppler-utils
need xgettext gettext
need git git
need ffmpeg ffmpeg
need pulseaudio pulseaudio
need openssl openssl
need softhsm2-util softhsm2
need bwrap bubblewrap
/sbin/ldconfig -p 2>/dev/null | grep -q libOSMesa || missing="$missing libosmesa6"
need redis-server redis-server
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || need initdb postgresql
command -v npm >/dev/null 2>&1 || missing="$missing nodejs npm"

# The toolchains and linters of generated code. What they recommend is large and not needed.
lean=""
need_alone() { [ -e "$1" ] || command -v "$1" >/dev/null 2>&1 || lean="$lean $2"; }
need_alone javac default-jdk-headless
need_alone /usr/share/java/junit-jupiter-api.jar junit5
need_alone checkstyle checkstyle
need_alone go golang-go
need_alone /usr/share/gocode/src/github.com/stretchr/testify golang-github-stretchr-testify-dev
need_alone g++ g++
need_alone cppcheck cppcheck
need_alone shellcheck shellcheck

# tools/NAME/package.json goes into .venv/NAME. `installed` is the one that is in place.
install_from_npm() {
    wanted="$(dirname "$0")/$1/package.json"
    home="$(dirname "$0")/../.venv/$1"
    cmp -s "$wanted" "$home/installed" && return
    echo "Installing $1 into .venv/$1."
    mkdir -p "$home" && cp "$wanted" "$home/package.json" &&
        (cd "$home" && npm install --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error) &&
        cp "$wanted" "$home/installed" && return
    echo "Could not install $1, which needs Node 20.19 or later. Its tests are skipped, or fail if CI is set."
}

# Compose only validates docker-compose.yml, so it needs no Docker engine. Debian's is too old.
# SeaweedFS is the S3 server, which Debian lacks.
install_from_conda() {
    home="$(cd "$(dirname "$0")/.." && pwd)/.venv/conda"
    [ -x "$home/bin/docker-compose" ] && [ -x "$home/bin/weed" ] && return
    micromamba create --quiet --yes --prefix "$home" --channel conda-forge docker-compose seaweedfs && return
    echo "Could not install Docker Compose and SeaweedFS. Their tests are skipped, or fail if CI is set."
}

# The three sources download side by side, but npm may have to come from Debian first.
from_npm() {
    install_from_npm appium &
    install_from_npm oidc-provider &
}
install_from_conda &
if command -v npm >/dev/null 2>&1; then
    from_npm
    trap wait EXIT
else
    trap 'from_npm; wait' EXIT
fi
[ -z "$missing$lean" ] && exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if command -v apt-get >/dev/null 2>&1 && $as_root true 2>/dev/null; then
    echo "Installing:$missing$lean"
    install="$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq"
    $as_root apt-get update -qq && $install $missing >/dev/null &&
        $install --no-install-recommends $lean >/dev/null &&
        exit 0
fi
echo "Could not install:$missing$lean. Their tests are skipped, or fail if CI is set."
