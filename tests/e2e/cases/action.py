"""The GitHub Action, run step by step from action.yml against a mock of GitHub."""

import json
import shutil
import subprocess
import time

from github_mock import BOT, HEAD, MERGE, TOKEN, Api, run_action
from harness import ROOT, same
from sites import Reply, data

OLD, NEW = "1" * 24, "2" * 24  # Netlify's deploy ids.
DASHBOARD = "https://vercel.com/acme/shop/7t5Qg"
VERCEL_URL = "https://shop-k3j9x-acme.vercel.app"


def log_of(site, deploy=NEW):
    return f"https://app.netlify.com/projects/{site}/deploys/{deploy}"


def netlify(api, site="shop", state="success", words="Deploy Preview ready!", deploy=NEW, commit=HEAD):
    context = f"netlify/{site}/deploy-preview"
    api.status(context, "pending", "Deploy Preview processing.", log_of(site, deploy), commit)
    if state != "pending":
        api.status(context, state, words, f"https://deploy-preview-7--{site}.netlify.app", commit)
    return api


def checked(job):
    return job.exits(0).call[0][1]


def not_checked(job, code, *saying):
    same(job.exits(code, *saying).call, None, "sitecheck's call")


def case_waits_for_the_head_commits_netlify_permalink(t):
    api = netlify(Api(t), deploy=OLD, commit=MERGE)
    netlify(api, state="error", words="Deploy Preview failed.", deploy=OLD)
    netlify(api, state="pending")
    replies = [None, Reply("Bad gateway", 502), data({}, status=403, headers={"Retry-After": "1"})]

    def unfold(request):
        if request.path.endswith(f"{HEAD}/statuses") and replies:
            return replies.pop(0)
        if len(api.lists[f"commits/{HEAD}/statuses"]) == 3 and not replies:
            api.status("netlify/shop/deploy-preview", "success", "Deploy Preview ready!", "https://deploy-preview-7--shop.netlify.app")
            for number in range(230):
                api.status(f"ci/{number}", "success", None)

    api.site.guard = unfold
    job = run_action(t, api, wait=60)
    permalink = f"https://{NEW}--shop.netlify.app"
    same(job.exits(0).call[0], ["gate", permalink, "https://shop.example", "--out", job.outputs["report"], "--format",
                                "md,json,html,junit,comment", "--wait-for-site", "60"], "arguments")
    same(job.outputs["preview"], permalink, "output")
    same(job.artifacts, {"site-check-report": ["site-check-comment.md", "site-check-report.html"]}, "uploads")
    same(checked(run_action(t, api, event="push")), f"https://{OLD}--shop.netlify.app", "a push's deploy")
    not_checked(run_action(t, api, event="issue_comment"), 2, "names no commit")


def case_netlify_without_all_its_notifications(t):
    permalink = f"https://{NEW}--shop.netlify.app"
    api = Api(t)
    api.status("deploy/netlify", "success", "Deploy preview ready!", "https://deploy-preview-7--shop.netlify.app")
    not_checked(run_action(t, api), 3, "the deploy's id")
    api.check_run(log_of("shop").replace("projects", "sites"), "neutral")
    same(checked(run_action(t, api)), permalink, "with the id from a check run")

    api = Api(t)
    api.check_run(log_of("shop", OLD), "neutral", "Deploy canceled")
    not_checked(run_action(t, api), 3, "cancelled or skipped")
    api.check_run(log_of("shop"), "failure", "1 invalid redirect rule")
    not_checked(run_action(t, api), 3, "its deploy failed")
    api.check_run(log_of("shop"), "success", "2 header rules processed")
    same(checked(run_action(t, api)), permalink, "from check runs alone")
    api.check_run(log_of("shop", "3" * 24), None)
    not_checked(run_action(t, api), 3, "building")
    not_checked(run_action(t, netlify(Api(t), "s" * 38)), 3, "too long for a permalink")


def case_vercel_deployment_and_never_its_dashboard(t):
    api = Api(t)
    api.deployment("Preview", ("success", "https://shop-stale-acme.vercel.app"), commit=MERGE)
    api.deployment("Preview", ("success", "https://elsewhere.example"), creator="other[bot]")
    api.status("Vercel", "success", "Deployment has completed", DASHBOARD)
    not_checked(run_action(t, api), 3, "no GitHub deployment gives its URL")
    api.deployment("Preview", ("success", DASHBOARD))
    not_checked(run_action(t, api), 3, "no GitHub deployment gives its URL")
    api.deployment("Preview", ("in_progress", VERCEL_URL))
    not_checked(run_action(t, api), 3, "in_progress")
    api.deployment("Preview", ("in_progress", ""), ("success", VERCEL_URL), ("inactive", ""))
    same(checked(run_action(t, api)), VERCEL_URL, "preview")
    same(checked(run_action(t, api, site="Shop")), VERCEL_URL, "preview by the project's name")


def case_vercel_that_makes_no_deployments_is_not_waited_for(t):
    api = Api(t)
    api.status("Vercel", "success", "Deployment has completed", DASHBOARD, age_s=28)
    began = time.monotonic()
    not_checked(run_action(t, api, wait=900), 3, "was built", "deployment_status events")
    assert time.monotonic() - began < 20, "it waited"

    api = Api(t)
    api.status("Vercel", "success", "Deployment has completed", DASHBOARD)
    api.site.guard = lambda _: api.deployment("Preview", ("success", VERCEL_URL)) if len(api.site.requests) == 5 else None
    same(checked(run_action(t, api, wait=900)), VERCEL_URL, "a deployment that comes a moment after the status")


def case_secondary_rate_limit_is_left_alone_for_a_minute(t):
    message = {"message": "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."}
    for status in (403, 429):
        api = netlify(Api(t))
        limited = data(message, status=status, headers={"x-ratelimit-remaining": "900", "x-ratelimit-reset": str(int(time.time()) + 2)})
        api.site.guard = lambda _, reply=limited: reply
        not_checked(run_action(t, api, wait=55, comment="false"), 3, "its rate limit")
        same(len(api.site.requests), 1, "requests")


def case_github_is_reached_through_the_runners_proxy(t):
    api = netlify(Api(t))
    for number in range(120):
        api.status(f"ci/{number}", "success", None)
    env = {"GITHUB_API_URL": "http://api.github.test", "http_proxy": api.site.origin}
    same(checked(run_action(t, api, env)), f"https://{NEW}--shop.netlify.app", "preview")
    run_action(t, api, env | {"STAND_IN_EXIT": "1"}).exits(1)
    same([comment.splitlines()[2] for comment in api.comments], ["Verdict 1"], "comments")

    proxy = t.site({})
    checked(run_action(t, api, {"http_proxy": proxy.origin, "no_proxy": "127.0.0.1"}))
    same(proxy.requests, [], "requests for a host in no_proxy")
    env = {"GITHUB_API_URL": "https://api.github.test", "https_proxy": proxy.origin}
    not_checked(run_action(t, api, env, comment="false"), 3, "CONNECT")


def case_arm_runner_gets_chrome(t):
    stand_ins = {"dpkg": "echo arm64", "curl": 'echo "curl $*"', "apt-get": "", "apt-cache": "", "dpkg-query": "echo installed",
                 "grep": "", "sudo": '"$@"', "pkg-config": "", "cc": "", "make": "", "cmake": "", "npm": ""}
    for name, script in stand_ins.items():
        t.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    for name in ("bash", "env", "dirname", "getconf", "mktemp", "chmod", "rm"):
        (t.dir / "bin" / name).symlink_to(shutil.which(name))
    setup = t.finish(t.spawn([ROOT / "scripts/setup"], {"PATH": str(t.dir / "bin"), "SITECHECK_BROWSER": ""}), t.dir).exits(0)
    assert "google-chrome-stable_current_arm64.deb" in setup.said and "no browser" not in setup.said, setup.said


def case_no_preview_is_never_green_unless_asked(t):
    not_checked(run_action(t, Api(t), wait=1), 3, "within 1 s", "neither Netlify nor Vercel")
    not_checked(run_action(t, netlify(Api(t), state="error", words="Deploy Preview failed."), wait=600, if_skipped="pass"), 3, "failed")
    skipped = [netlify(Api(t), words="Deploy Preview canceled."), Api(t)]
    skipped[1].status("Vercel", "success", "Canceled by Ignored Build Step", DASHBOARD)
    for api in skipped:
        not_checked(run_action(t, api, wait=600), 3, "cancelled or skipped")
        not_checked(run_action(t, api, wait=600, if_skipped="pass"), 0, "::notice")

    api = Api(t)
    run_action(t, api, preview="dist").exits(0)
    api.status("Vercel", "failure", "Ask @team\n::error::100% <img src=x>", DASHBOARD)
    same(len(run_action(t, api).exits(3, "%0A::error::100%25").annotations), 1, "annotations")
    [comment] = api.comments
    assert "Verdict 0" not in comment and "\n\n    This commit has no preview: its deploy failed (Ask @team ::error::" in comment, comment


def case_several_sites_each_keep_a_comment(t):
    api = netlify(netlify(Api(t), "shop"), "shop-docs", words="Deploy Preview canceled.", deploy=OLD)
    for project in ("admin", "blog"):
        api.status(f"Vercel – {project}", "success", "Deployment has completed", DASHBOARD)
        api.deployment(f"Preview – {project}", ("success", f"https://{project}-k3j9x-acme.vercel.app"))
    not_checked(run_action(t, api, comment="False"), 2, "admin, blog, shop, shop-docs")
    not_checked(run_action(t, api, comment="false", site="shpo"), 3, "only these were reported: admin, blog")
    same(checked(run_action(t, api, site="shop")), f"https://{NEW}--shop.netlify.app", "shop")
    same(checked(run_action(t, api, site="admin")), "https://admin-k3j9x-acme.vercel.app", "admin")
    job = run_action(t, api, {"STAND_IN_EXIT": "1"}, site="shop").exits(1)
    same(list(job.artifacts), ["site-check-report-shop"], "uploads")
    same([comment.splitlines()[1:3] for comment in api.comments],
         [["<!-- site: shop -->", "Verdict 1"], ["<!-- site: admin -->", "Verdict 0"]], "comments")


def case_edits_only_its_own_comment(t):
    api = Api(t)
    for number in range(120):
        api.comment("reviewer", f"Remark {number}")
    api.comment("reviewer", "<!-- sitecheck -->\n<!-- site:  -->\nA pasted copy")
    api.comment(BOT, "Another workflow, quoting\n<!-- sitecheck -->\n<!-- site:  -->\n")
    others = api.comments
    # The comment is made, but the answer is lost.
    api.site.guard = lambda request: api.answer(request) and Reply("", 502) if request.method == "POST" else None
    run_action(t, api, {"STAND_IN_EXIT": "1"}, preview="dist").exits(1, "new faults")
    run_action(t, api, preview="dist").exits(0)
    own = (f"<!-- sitecheck -->\n<!-- site:  -->\nVerdict 0\n\nCommit {HEAD} · [Full report](https://github.test/artifacts/5)"
           " · [Log](https://github.test/acme/shop/actions/runs/99)\n")
    same(api.comments, others + [own], "comments")
    api.head = "c3" * 20
    run_action(t, api, {"STAND_IN_EXIT": "1"}, preview="dist").exits(1)
    same(api.comments, others + [own], "comments after a run that a push overtook")


def case_verdict_needs_no_write_permission(t):
    api = netlify(Api(t))
    api.denied = {"write", "checks", "deployments"}
    for ending, code in ((0, 0), (1, 1), (2, 2), (3, 3), (-9, 137)):
        run_action(t, api, {"STAND_IN_EXIT": str(ending)}).exits(code, "::warning", "pull-requests: write")
    same(api.comments, [], "comments")
    api.denied = {"statuses"}
    not_checked(run_action(t, api), 3, 'Add "statuses: read"')
    api.denied = {"statuses", "checks", "deployments"}
    not_checked(run_action(t, api, wait=600), 2, '"statuses: read", "checks: read", "deployments: read"')


def case_inputs_stay_text_and_the_token_stays_behind(t):
    api, odd = Api(t), "my dist; touch ran $(touch ran) `touch ran`"
    options = """--with a11y \\\r\n --header "x-key: a'b $HOME \\n" --mask='.ad > p' --ignore seo/* ''"""
    env = {"GITHUB_TOKEN": TOKEN, "GH_TOKEN": TOKEN, "ACTIONS_ID_TOKEN_REQUEST_TOKEN": TOKEN, "SITECHECK_SITE_PASSWORD": "sesame",
           "RUNNER_ENVIRONMENT": "github-hosted", "CHROME_BIN": "/usr/bin/google-chrome", "SITECHECK_BROWSER": ""}
    job = run_action(t, api, env, preview=odd, production=f" {odd}\n", options=options).exits(0)
    words, environment = job.call
    same(words[1:3] + words[7:], [odd, odd, "--with", "a11y", "--header", "x-key: a'b $HOME \\n", "--mask=.ad > p", "--ignore", "seo/*", ""], "arguments")
    assert not (t.dir / "ran").exists() and TOKEN not in str(job.call) + job.log and "x-key" not in str(environment) + job.log
    same((environment["SITECHECK_SITE_PASSWORD"], environment["SITECHECK_BROWSER"]), ("sesame", "/usr/bin/google-chrome"), "variables")
    same((job.annotations, api.site.hits(f"/repos/acme/shop/commits/{HEAD}/statuses")), ([], []), "commands from the log, and look-ups")

    for name, value in (("production", ""), ("preview", "--help"), ("preview", "a\nb"), ("site", "a -->"), ("wait", "10m"), ("comment", "no"),
                        ("if-skipped", "green"), ("options", "--header 'x: s3cret"), ("options", "--out=report")):
        job = run_action(t, api, **{name: value})
        assert job.failed and job.call is None and f"::{name}: " in job.annotations[0] and "s3cret" not in job.log, (name, job.log)
    run_action(t, api, preview="dist", program="no-such-program").exits(3, "no-such-program")


def case_builds_once_for_each_source(t):
    checkout, api = t.dir / "checkout", Api(t)
    shutil.copytree(ROOT / "action", checkout / "action")
    t.write("checkout/scripts/setup", "#!/bin/sh\necho setup ran\n").chmod(0o755)
    shutil.copy(ROOT / "scripts/common.sh", checkout / "scripts")
    project = "cmake_minimum_required(VERSION 3.22)\nproject(x NONE)\nadd_custom_target(sitecheck %s)\n"
    t.write("checkout/CMakeLists.txt", project % f"cp {t.dir}/tiny sitecheck")
    t.write("tiny", "#!/bin/sh\n").chmod(0o755)

    def builds():
        shutil.rmtree(checkout / "build-action", ignore_errors=True)
        log = run_action(t, api, checkout=checkout, program="", preview="dist").exits(0).log
        assert "setup ran" in log, log
        return "Building in" in log

    same([builds(), builds()], [True, True], "builds that lack axe-core")
    t.write("checkout/packaging/axe-core/node_modules/axe-core/axe.min.js", "axe")
    same([builds(), builds()], [True, False], "builds")
    t.write("checkout/model/url.c", "changed")
    same(builds(), True, "a build after a change")
    t.write("checkout/CMakeLists.txt", project % "false")
    run_action(t, api, checkout=checkout, program="", preview="dist").exits(3, "could not be checked")
    assert "not checked" in api.comments[0], api.comments


def case_marks_the_lines_that_the_repository_has(t):
    for name in ("web/src/a,b.js", "web/src/shop.css", "web/src/twice.js", "docs/src/twice.js"):
        t.write(name, "")
    for command in (["init", "-q"], ["add", "web", "docs"]):
        subprocess.run(["git", *command], cwd=t.dir, check=True)

    def finding(file, line=3, on_reference=False, **more):
        return {"id": "1f", "rule": "compare/hidden", "state": "new", "severity": "error", "message": "Ann's\n::order",
                "location": file and {"file": file, "line": line, "column": 2, "on_reference": on_reference}} | more

    def marks(signed_in, *findings):
        report = json.dumps({"meta": {"compare_signed_in": signed_in}, "findings": findings})
        return run_action(t, Api(t), {"STAND_IN_REPORT": report}, preview="https://preview.example").exits(0).annotations

    same(marks(False, finding("src/a,b.js"), finding("src/a,b.js"), finding("/build/web/src/shop.css", severity="warning"), finding(None), finding("src/twice.js"),
               finding("src/shop.css", 4, True), finding("src/shop.css", 5, state="existing"), finding("https://preview.example/web/src/shop.css")),
         ["::error file=web/src/a%2Cb.js,line=3,col=2,title=sitecheck::Ann's%0A::order (compare/hidden, id 1f)",
          "::warning file=web/src/shop.css,line=3,col=2,title=sitecheck::Ann's%0A::order (compare/hidden, id 1f)"], "annotations")
    same(marks(True, finding("src/shop.css")), ["::error file=web/src/shop.css,line=3,col=2,title=sitecheck::See the report (compare/hidden, id 1f)"], "annotations")
