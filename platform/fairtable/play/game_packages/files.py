from fairtable.play.game_files import *  # noqa: F403  # MOVED
