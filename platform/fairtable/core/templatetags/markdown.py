from django import template

from fairtable.core.markdown import as_html

register = template.Library()
register.filter("markdown", as_html)
