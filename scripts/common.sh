# shellcheck shell=bash
# Sourced by the other scripts: where the checkout is, and how to build it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# install_npm_packages FOLDER
install_npm_packages() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
}

# install_conda_packages FOLDER PACKAGE...: fails, and says nothing, on a machine without a conda client.
install_conda_packages() {
    local folder=$1 client
    shift
    client=$(type -P micromamba mamba conda | head -n 1) || true
    [[ -n $client ]] || return 1
    echo "Installing $* in $folder ..." >&2
    "$client" create -y -q -p "$folder" --override-channels -c conda-forge "$@" >/dev/null ||
        die "$* could not be installed from conda-forge"
}

# Puts netlify-cli first on PATH, with the Node and the Deno that it needs, and keeps it to loopback. They are installed in
# $SITECHECK_NETLIFY_TOOLS, or else in build-netlify. Fails, saying why, on a machine without a conda client.
use_netlify_cli() {
    local tools=${SITECHECK_NETLIFY_TOOLS:-$root/build-netlify} pinned=$root/tests/netlify-cli
    if [[ ! -x $tools/env/bin/deno ]] && ! install_conda_packages "$tools/env" 'nodejs>=22.13,<23' deno; then
        echo "netlify-cli needs Node 22 and Deno. Install micromamba or conda, and they are fetched." >&2
        return 1
    fi
    export PATH=$tools/cli/node_modules/.bin:$tools/env/bin:$PATH
    install -C -D -m 644 -t "$tools/cli" "$pinned"/{package.json,package-lock.json,loopback.js}
    install_npm_packages "$tools/cli" || die "netlify-cli could not be installed"
    export NETLIFY_TELEMETRY_DISABLED=1 NO_UPDATE_NOTIFIER=1 DENO_NO_UPDATE_CHECK=1
    export NODE_OPTIONS="--require \"$tools/cli/loopback.js\""
}

# build FOLDER TARGET [CMAKE_OPTION...]: prints nothing to stdout, and the compiler's output only on failure.
build() {
    local folder=$root/$1 target=$2 cache=$root/$1/CMakeCache.txt
    shift 2
    # CMake refuses a cache that was made before the checkout moved.
    if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
        rm -r "$cache" "$folder/CMakeFiles"
    fi
    [[ -f $cache ]] || echo "Building in $folder ..." >&2
    mkdir -p "$folder"
    (
        # Shards that start together take turns.
        if command -v flock; then flock 9; fi >/dev/null
        { cmake -S "$root" -B "$folder" "$@" && cmake --build "$folder" --target "$target" --parallel "$cores"; } \
            >"$folder/build.log" 2>&1 </dev/null || { tail -n 60 "$folder/build.log" >&2 && false; }
    ) 9>"$folder/build.lock" || die "the build failed; $folder/build.log has the whole output"
}
