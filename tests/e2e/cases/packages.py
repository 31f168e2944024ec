"""What scripts/package makes, unpacked outside the checkout. tests/packages/run tries it on a clean system."""

import os
import signal
import subprocess

from harness import ROOT, same, until
from sites import Reply, page


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def make(t, kind):
    return output(ROOT / "scripts/package", "--build", os.path.dirname(t.binary), "--out", t.dir / "dist", kind).strip()


def broken_site(t):
    return t.site({"/": page('<img src="/gone.png" alt="x">')})


def case_deb_names_what_it_needs(t):
    deb = make(t, "deb")
    needs = output("dpkg-deb", "--field", deb, "Depends")
    assert all(name in needs for name in ("chromium", "ca-certificates", "libcurl", "libwebsockets")), needs
    output("dpkg-deb", "--extract", deb, t.dir / "root")
    t.binary = str(t.dir / "root/usr/bin/sitecheck")
    t.check(broken_site(t).url()).exits(1).faults({"/": "image/broken"})


def case_tarball_uses_its_own_libraries_and_keeps_them_from_the_browser(t):
    tree = t.dir / "moved here"
    tree.mkdir()
    output("tar", "-xf", make(t, "tarball"), "-C", tree, "--strip-components=1")
    (t.dir / "link").symlink_to(tree / "bin/sitecheck")
    t.binary = str(t.dir / "link")

    site, seen = broken_site(t), {}

    def look(request):
        if request.is_navigation and not seen:
            for pid in [process.pid, *t.browsers()]:
                try:
                    seen[pid] = "".join(open(f"/proc/{pid}/{name}", errors="replace").read() for name in ("maps", "environ"))
                except OSError:
                    pass  # It has ended, or is in the sandbox.

    site.guard = look
    process = t.start("check", site.url(), "--out", t.dir)
    t.finish(process, t.dir).exits(1).faults({"/": "image/broken"})
    own = seen.pop(process.pid)
    same([file.name for file in (tree / "lib").iterdir() if str(file) not in own], [], "bundled libraries that were not loaded")
    assert seen and not any(str(tree) in text for text in seen.values()), "the browser was given the bundle"

    licences = tree / "share/doc/sitecheck/licenses"
    packages = [line.split()[0] for line in (licences / "SOURCES.txt").read_text().splitlines()[2:]]
    assert len(packages) > 10 and all((licences / f"{name}.txt").stat().st_size for name in packages), packages


def case_npx_passes_on_exit_codes_and_signals(t):
    t.write("package.json", "{}")
    env = {"npm_config_cache": str(t.dir / "cache"), "npm_config_offline": "true", "npm_config_update_notifier": "false", "NODE_DISABLE_COMPILE_CACHE": "1"}
    output("npm", "install", "--save-optional", make(t, "npm"), cwd=t.dir, env=os.environ | env)

    npx, direct = ["npx", "sitecheck"], ["node_modules/.bin/sitecheck"]
    t.finish(t.spawn([*npx, broken_site(t).url(), "--out", t.dir], env), t.dir).exits(1).faults({"/": "image/broken"})
    t.finish(t.spawn([*npx, "--no-such-option"], env), t.dir).exits(2)

    def interrupt(command, send, number):
        site, out = t.site({"/": Reply(page(), delay=60)}), t.new_out()
        process = t.spawn([*command, site.url(), "--out", out], env)
        assert until(lambda: site.hits("/"), 30), "the run did not start"
        send(process.pid, number)
        code = process.wait(20)
        assert until(lambda: (out / "site-check-report.json").exists() and not t.browsers(), 10), "no orderly end"
        return code

    same(interrupt(direct, os.kill, signal.SIGTERM), 143, "exit code")
    # Ctrl-C goes to the whole group. A signal to npx alone stops at the shell that it starts, if that is dash.
    assert interrupt(npx, os.killpg, signal.SIGINT) in (130, -signal.SIGINT)
    same(interrupt(["npx", "--script-shell=bash", "sitecheck"], os.kill, signal.SIGTERM), 143, "exit code through npx")
