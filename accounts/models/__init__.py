from accounts.models.member import Member
from accounts.models.retired_name import RetiredName
from accounts.models.secrets import OneUseLink, Token, digest_of
from accounts.models.site import Site

__all__ = ["Member", "OneUseLink", "RetiredName", "Site", "Token", "digest_of"]
