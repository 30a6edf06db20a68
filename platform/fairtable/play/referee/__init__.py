"""The rules of the table, as opposed to those of its game. Each edits a draft, and none stores."""
