"""What the owner writes in Markdown: announcements, the welcome text and the club's pages."""

import html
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
def as_html(text: str, links_from: str = "") -> SafeString:
    """In a mail, `links_from` is the site's address, which completes a link such as `/games/`."""
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the page has its own h1
            token.tag = f"h{min(max(int(token.tag[1]), 2), 4)}"

    def completed(_tag: str, attribute: str, value: str) -> str:
        is_own = attribute == "href" and value.startswith("/") and not value.startswith("//")
        return links_from + value if is_own else value

    cleaned = nh3.clean(
        _parser.renderer.render(tokens, _parser.options, {}),
        tags=_TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"https", "http", "mailto", "tel"},
        attribute_filter=completed,
    )
    return mark_safe(cleaned)


def as_plain_text(text: str) -> str:
    """The words alone, with no marks."""
    lines = html.unescape(nh3.clean(as_html(text), tags=set())).splitlines()
    return "\n".join(filter(None, lines))
