#!/usr/bin/env bash
# Runs the tests on a Windows Python under Wine, builds the Windows folder there, and tries it.
# It needs Debian 12 with micromamba, and .venv as the README's test command leaves it.
#   bash packaging/wine.sh [suite|folder]
set -euo pipefail
cd "$(dirname "$0")/.."
part=${1:-both}
work=${NNSIM_BUILD_CACHE:-$HOME/.cache/nnsim-build}/wine

for tool in wine x86_64-w64-mingw32-ld micromamba Xvfb openbox xdotool wmctrl; do
    command -v "$tool" >/dev/null && continue
    echo "This needs $tool. micromamba is at https://mamba.readthedocs.io, and for the rest, run:" >&2
    echo "  sudo apt-get install wine wine64 binutils-mingw-w64-x86-64 xvfb openbox xdotool wmctrl" >&2
    exit 2
done

export WINEPREFIX=$work/prefix WINEDEBUG=-all LANG=C.UTF-8
# NumPy needs Microsoft's own C library. The others are stubs or prompts that would hang.
export WINEDLLOVERRIDES="ucrtbase=n,b;wbemprox,mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"
trap 'wineserver --kill 2>/dev/null || true' EXIT

# Python cannot start on Wine's own file handles, so all three are pipes. Wine links Documents to
# HOME, which therefore must not be the real one.
windows() { true | HOME=$work/home DISPLAY="" wine "$@" 2>&1 | cat; }
python() { WINEPATH="Z:$work/python;Z:$work/python/Library/bin" windows "$work/python/python.exe" "$@"; }

set_up() {
    rm -rf "$work"
    mkdir -p "$work/home"
    micromamba create --quiet --yes --root-prefix "$work/mamba" --prefix "$work/python" \
        --platform win-64 --override-channels -c conda-forge python=3.12 ucrt
    local packages=$work/python/Lib/site-packages
    # pip judges by this computer which packages only Windows needs, so those three are named.
    .venv/bin/pip install --quiet --no-compile --target "$packages" --only-binary :all: \
        --platform win_amd64 --python-version 3.12 ".[test,app]" colorama pefile pywin32-ctypes
    rm -r "$packages/nnsim" # the checkout is what is tried
    windows winecfg -v win10

    # Wine 8 lacks two things that every Windows 10 has: a source of random bytes, and CopyFile2.
    printf '%s\n' "LIBRARY bcryptprimitives" EXPORTS "ProcessPrng=advapi32.SystemFunction036" >"$work/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 "$work/random.def" \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    echo "import _winapi; del _winapi.CopyFile2" >"$packages/for-wine.pth"
    cp pyproject.toml "$work/made-for"
}
cmp --silent pyproject.toml "$work/made-for" || set_up

if [ "$part" != folder ]; then
    # Under Wine, xdist's workers never start, so two runs share the tests.
    shares=()
    for share in 0 1; do
        NNSIM_TEST_SHARE=$share/2 python -m pytest -q -p no:cacheprovider \
            --basetemp "Z:$work/share-$share" >"$work/share-$share.log" &
        shares+=($!)
    done
    failed=0
    for share in "${shares[@]}"; do wait "$share" || failed=1; done
    cat "$work"/share-?.log
    [ $failed = 0 ]
fi
if [ "$part" != suite ]; then
    rm -rf "$work/built"
    python packaging/build.py app "Z:$work/built"
    wineserver --kill || true
    NNSIM_WINE=$work .venv/bin/pytest tests/windows
fi
