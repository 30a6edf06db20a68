from accounts.models.member import Member
from accounts.models.secrets import ClubLink, OneUseLink, RetiredName, SignUpLink, Token, digest_of
from accounts.models.site import Site

__all__ = [
    "ClubLink",
    "Member",
    "OneUseLink",
    "RetiredName",
    "SignUpLink",
    "Site",
    "Token",
    "digest_of",
]
