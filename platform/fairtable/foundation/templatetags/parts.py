"""For the templates of a live part."""

from dataclasses import dataclass
from typing import cast

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()


@register.tag
def once(parser: Parser, token: Token) -> "Once":
    """`{% once date.key %}…{% endonce %}` is drawn once for those values, and has no `reader`."""
    values = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodes = parser.parse(["endonce"])
    parser.delete_first_token()
    return Once(nodes, values)


@dataclass(eq=False)
class Once(template.Node):
    nodelist: NodeList
    values: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        drawn = cast(dict[object, str], context.get("drawn_once", {}))
        key = (self, get_language(), *(value.resolve(context) for value in self.values))
        if key not in drawn:
            with context.push(reader=None):
                drawn[key] = self.nodelist.render(context)
        return drawn[key]
