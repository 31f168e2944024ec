"""The front ends, each with its cases. All labels are model-labelled."""
from case import Case

from . import adminlte, element_plus, react_admin, shoelace, swagger_ui

FRONT_ENDS: dict[str, list[Case]] = {
    "AdminLTE": adminlte.CASES,
    "react-admin": react_admin.CASES,
    "Element Plus": element_plus.CASES,
    "Shoelace": shoelace.CASES,
    "Swagger UI (held out)": swagger_ui.CASES,
}
