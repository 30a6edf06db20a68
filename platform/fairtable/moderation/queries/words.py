from fairtable.moderation.detectors.word_list import *  # noqa: F403  # MOVED
