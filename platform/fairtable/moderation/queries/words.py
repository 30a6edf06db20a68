from fairtable.moderation.word_list import *  # noqa: F403  # MOVED
