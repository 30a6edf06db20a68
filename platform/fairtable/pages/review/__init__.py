"""The review, as a part of the replay."""
