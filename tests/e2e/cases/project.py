"""What is installed, and the check that keeps the layers apart."""

import gzip
import subprocess
from pathlib import Path

from harness import ROOT, same
from sites import page


def install(t):
    prefix = t.dir / "prefix"
    subprocess.run(["cmake", "--install", Path(t.binary).parent, "--prefix", prefix], check=True, capture_output=True)
    return prefix


def complete(script, *words):
    call = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sitecheck "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
    return subprocess.run(["bash", "-c", call, "-", script, "sitecheck", *words], check=True, capture_output=True, text=True).stdout.split()


def case_installs_with_its_manual_and_completion(t):
    prefix = install(t)
    assert rb"\-\-compare URL" in gzip.decompress((prefix / "share/man/man1/sitecheck.1.gz").read_bytes())
    script = prefix / "share/bash-completion/completions/sitecheck"
    same(complete(script, "mer"), ["merge"], "commands")
    same(complete(script, "localhost", "--max-pa"), ["--max-pages"], "options")
    same(complete(script, "sitemap", "--format", ""), ["json", "txt", "xml"], "choices")
    same(complete(script, "check", "--ignore", "image/b"), ["image/broken"], "rules")
    t.binary = str(prefix / "bin/sitecheck")
    t.check(t.site({"/": page('<img src="/gone.png" alt="x">')}).url()).exits(1).faults({"/": "image/broken"})


def case_layer_check_names_each_breach(t):
    t.write("tree/checks/fine.c", '#include "model/url.h"\n#include <glib.h>\n')
    t.write("tree/checks/upward.c", '\n#include "net/fetch.h"\n#include "../cli/options.h"\n')
    t.write("tree/model/long.c", "\n" * 701)
    t.write("tree/tests/long.py", "\n" * 701)
    t.write("tree/net/a.c", '#include "net/a.h"\n#include "net/b.h"\n')
    t.write("tree/net/b.h", '#include "net/a.h"\n')
    for number in range(17):
        t.write(f"tree/report/crowded/{number}.c", "")
        t.write(f"tree/report/full/{number % 16}.{'ch'[number // 16]}", "")
    done = subprocess.run([ROOT / "scripts/check-layers", t.dir / "tree"], capture_output=True, text=True)
    same((done.returncode, [line.split(": ")[0] for line in done.stdout.splitlines()]),
         (1, ["checks/upward.c:2", "checks/upward.c:3", "model/long.c", "tests/long.py", "report/crowded/", "a circle of includes"]), "exit code and places")
