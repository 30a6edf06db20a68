"""The rules of the table, as opposed to those of its game. They edit drafts and store nothing."""
