"""All the suites. Each needs a run of its own, because they differ in their options."""

from aim_pairs import AIMS
from content_pairs import CONTENT
from data_pairs import DATA
from excuse_pairs import EXCUSED, EXCUSED_BY_PRESSES
from form_pairs import FORMS
from frame_pairs import FRAMES
from look_pairs import LOOK
from press_pairs import PRESS
from result_pairs import RESULTS
from screen_pairs import SCREENS

SUITES = [AIMS, LOOK, SCREENS, PRESS, RESULTS, CONTENT, DATA, EXCUSED, EXCUSED_BY_PRESSES, FORMS, FRAMES]
