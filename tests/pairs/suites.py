"""All the suites. Each needs a run of its own, because they differ in their options."""

from content_pairs import CONTENT
from excuse_pairs import EXCUSED, EXCUSED_BY_PRESSES
from frame_pairs import FRAMES
from look_pairs import LOOK
from press_pairs import PRESS

SUITES = [LOOK, PRESS, CONTENT, EXCUSED, EXCUSED_BY_PRESSES, FRAMES]
