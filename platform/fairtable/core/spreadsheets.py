def as_text(cell: str) -> str:
    """For a CSV file. A spreadsheet would take -2, 007 or TRUE for a formula or a value."""
    is_safe = cell[:1].isalpha() and cell.casefold() not in ("true", "false", "vrai", "faux")
    return cell if is_safe or not cell else f"'{cell}"
