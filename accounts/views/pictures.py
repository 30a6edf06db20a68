"""A picture's address changes when the picture does, so browsers may keep it."""

from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts import queries
from accounts.generated_avatar import svg_for
from accounts.models import Member
from accounts.permissions import Audience, open_to

# Private, or a proxy could hand a picture from a site for members only to a visitor.
_KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}


@open_to(Audience.ANYONE_OR_GUEST)
@require_safe
def generated_avatar(request: HttpRequest, member_id: int) -> HttpResponse:
    return HttpResponse(svg_for(member_id), content_type="image/svg+xml", headers=_KEEP)


@open_to(Audience.ANYONE_OR_GUEST)
@require_safe
def uploaded_avatar(request: HttpRequest, member_id: int, filename: str) -> HttpResponse:
    return _picture(get_object_or_404(Member, pk=member_id).avatar, filename)


@open_to(Audience.FRONT_DOOR)
@require_safe
def of_the_site(request: HttpRequest, part: str, filename: str) -> HttpResponse:
    return _picture(getattr(queries.site_settings(), part), filename)


def _picture(picture: FieldFile, filename: str) -> HttpResponse:
    """Only the picture in use is served: one that was replaced or taken down is gone."""
    if not (picture.name or "").endswith(f"/{filename}"):
        raise Http404
    kind = f"image/{filename.rpartition('.')[2]}"
    try:
        with picture.open() as file:
            return HttpResponse(file.read(), content_type=kind, headers=_KEEP)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        raise Http404 from None
