"""What the owner writes in Markdown: announcements, the welcome text and the club's pages."""

import html
import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# A single line break stays one, as people who have never heard of Markdown expect. Pictures are
# left out, since pages may load none from other sites.
_parser = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)
_TAGS = {
    *("p", "br", "hr", "h2", "h3", "h4", "blockquote", "pre", "code", "ul", "ol", "li"),
    *("a", "em", "strong", "s", "table", "thead", "tbody", "tr", "th", "td"),
}


@lru_cache(128)
def as_html(text: str) -> SafeString:
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the page has its own h1
            token.tag = f"h{min(max(int(token.tag[1]), 2), 4)}"
    cleaned = nh3.clean(
        _parser.renderer.render(tokens, _parser.options, {}),
        tags=_TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"https", "http", "mailto", "tel"},
    )
    return mark_safe(cleaned)


def as_plain_text(text: str, site_url: str | None = None) -> str:
    """With `site_url`, which completes a link such as `/games/`, each link is spelled out."""

    def spelled_out(link: re.Match[str]) -> str:
        address, words = link.groups()
        address = f"{site_url}{address}" if address.startswith("/") else address
        return words if site_url is None or address == words else f"{words} ({address})"

    marked = re.sub(r'<a href="([^"]*)"[^>]*>(.*?)</a>', spelled_out, as_html(text))
    marked = re.sub(r"<li>\s*", "• ", marked)
    lines = html.unescape(nh3.clean(marked, tags=set())).splitlines()
    return "\n".join(filter(None, lines))
