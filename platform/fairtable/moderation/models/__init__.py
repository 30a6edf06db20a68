from fairtable.moderation.models.audit import AuditEntry, Deed
from fairtable.moderation.models.cases import Case, Detector, Exhibit, Outcome, Report, Severity
from fairtable.moderation.models.sanctions import Appeal, Kind, Measure, Sanction
from fairtable.moderation.models.watching import Sighting, Venue, WordChange

__all__ = [
    "Appeal",
    "AuditEntry",
    "Case",
    "Deed",
    "Detector",
    "Exhibit",
    "Kind",
    "Measure",
    "Outcome",
    "Report",
    "Sanction",
    "Severity",
    "Sighting",
    "Venue",
    "WordChange",
]
