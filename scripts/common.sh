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
