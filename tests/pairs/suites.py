"""All the suites. Each needs a run of its own, because they differ in their options."""

from content_pairs import CONTENT
from look_pairs import LOOK

SUITES = [LOOK, CONTENT]
