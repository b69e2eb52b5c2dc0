"""For every test, the notebooks included: leave the developer's own progress alone."""

import os

os.environ["GRADER_PROGRESS"] = "off"
