"""A help desk on Element Plus: Vue and vue-router. Its screens are apps/help-desk.js."""
from case import BROKEN, HARMLESS, Case
from packages import bundled, installed
from patches import Patch, between
from rest import Row, rest_api
from serving import Site

PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Help desk</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="/app.css"><style>
body { margin: 0; font-family: sans-serif; background: var(--el-bg-color); color: var(--el-text-color-primary) }
a { color: var(--el-color-primary-dark-2) }
header.el-header { display: flex; align-items: center; justify-content: space-between }
nav a { margin-left: 20px }
form { max-width: 480px }
.hint { color: var(--el-text-color-regular) }
.toolbar { display: flex; flex-wrap: wrap; gap: 12px; margin-bottom: 12px }
.toolbar > div { width: 220px }
</style></head><body><div id="app"></div><script src="/app.js"></script></body></html>"""
VUE_VERSIONS = {"2.10.7": "3.5.18", "2.11.1": "3.5.20"}
VUE_FLAGS = ("--define:__VUE_OPTIONS_API__=true", "--define:__VUE_PROD_DEVTOOLS__=false",
             "--define:__VUE_PROD_HYDRATION_MISMATCH_DETAILS__=false")
LIST, FORM = ["/tickets"], ["/tickets/new"]


def tickets(first_id: int, things: list[str], troubles: list[str]) -> list[Row]:
    subjects = [f"{thing} {trouble}" for trouble in troubles for thing in things]
    return [{"id": n, "subject": subject, "team": ("Billing", "Devices", "Network")[n % 3],
             "status": "Open" if n % 4 < 2 else "Solved", "replies": n * 7 % 19}
            for n, subject in enumerate(subjects, first_id)]


TICKETS = tickets(1, ["Printer", "Laptop", "Router", "Scanner", "Badge reader", "Projector", "Headset"],
                  ["will not start", "needs replacing", "was charged twice", "drops its connection"])
OTHER_TICKETS = tickets(501, ["Webcam", "Keyboard", "Monitor", "Dock"],
                        ["arrived damaged", "is on loan", "makes a noise", "has no cable", "overheats"])


def desk(*patches: Patch, version: str = "2.11.1", rows: list[Row] = TICKETS, search: str = "q") -> Site:
    project = installed(f"element-plus-{version}", {
        "element-plus": version, "vue": VUE_VERSIONS[version], "vue-router": "4.5.1", "esbuild": "0.25.9",
    }, "2026-05-01")
    api = rest_api({"tickets": rows}, filters=("team", "status"), search=search)
    return Site(bundled("help-desk.js", patches, project, *VUE_FLAGS), api, fallback=True).put("/index.html", PAGE)


IN_STEPS = (
    ("const isValid =", "const step = ref(0);\n    const isValid ="),
    ("if (!(await isValid())) return;", "if (!(await isValid())) return;\n      if (!step.value) return step.value++;"),
    ("return { form,", "return { step, form,"),
    ('<div class="sender">', '<el-steps :active="step"><el-step title="You" /><el-step title="Problem" /></el-steps>'
                             '<div v-if="step === 0" class="sender">'),
    ('<div class="problem">', '<div v-else class="problem">'),
    ("Send ticket</el-button>",
     '{{ step ? "Send ticket" : "Next" }}</el-button><el-button v-if="step" @click="step--">Previous</el-button>'),
)
LOAD_MORE = (
    ("_start: (view.page - 1) * PAGE_SIZE", "_start: 0"),
    (between("<el-pagination", "<el-dialog"),
     '<el-button v-if="rows.length < total" @click="view.page++">Load more</el-button>'),
)

CASES = [
    Case(HARMLESS, "vue-minor", "Element Plus 2.10.7 to 2.11.1, Vue 3.5.18 to 3.5.20", LIST + FORM,
         lambda: desk(version="2.10.7"), desk),
    Case(HARMLESS, "vue-form-steps", "the form is split into two steps", FORM, desk, lambda: desk(*IN_STEPS)),
    Case(HARMLESS, "vue-load-more", 'the pager becomes "Load more"', LIST, desk, lambda: desk(*LOAD_MORE)),
    Case(HARMLESS, "vue-parameter-renamed", "the search parameter is renamed together with the API", LIST, desk,
         lambda: desk(("q: view.search", "term: view.search"), search="term")),
    Case(HARMLESS, "vue-other-records", "the preview has other, and fewer, tickets", LIST, desk,
         lambda: desk(rows=OTHER_TICKETS)),

    Case(BROKEN, "vue-search-empty", "the search text is sent in quotes, and nothing is found", LIST, desk,
         lambda: desk(("q: view.search", "q: view.search && JSON.stringify(view.search)"))),
    Case(BROKEN, "vue-filter-ignored", '"Open only" sends a parameter that the API ignores', LIST, desk,
         lambda: desk(('query.set("status"', 'query.set("state"'))),
    Case(BROKEN, "vue-sort-dead", "a column's arrow changes, and the order does not", LIST, desk,
         lambda: desk(("@sort-change=", "@sort="))),
    Case(BROKEN, "vue-form-dead", "a valid ticket is never sent", FORM, desk,
         lambda: desk(("form.value.validate().catch(", "form.value.validate().then(() => {}).catch("))),
    Case(BROKEN, "vue-dialog-stuck", "the dialog cannot be closed", LIST, desk,
         lambda: desk(('v-model="showsTargets"', 'v-model="showsTargets" :before-close="() => {}"'))),
    Case(BROKEN, "vue-dark-unreadable", "a fixed text colour makes the table unreadable in dark mode", LIST, desk,
         lambda: desk().style(".el-table .cell { color: #1f2328 }")),
    Case(BROKEN, "vue-tablet-no-menu", "from 768 to 991 pixels there is neither the menu nor its button", FORM, desk,
         lambda: desk(("hidden-md-and-up", "hidden-sm-and-up"))),
]
