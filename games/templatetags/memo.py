"""`{% memo name other=value %}…{% endmemo %}` draws its content once for each language and set of values.

A move changes little of a table, and the seats see much the same. The content is given a copy of those
values and nothing else, so what one reader is sent can hold nothing of another's. It is not localised.
"""

import pickle
from functools import cache, lru_cache

from django.template import Context, Library, Node, NodeList, Template
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

from games.display.remembering import on_one_line

register = Library()


@register.tag
def memo(parser: Parser, token: Token) -> Node:
    arguments = [argument.partition("=") for argument in token.split_contents()[1:]]
    content = parser.parse(("endmemo",))
    parser.delete_first_token()
    return Memo({name: parser.compile_filter(value or name) for name, _, value in arguments}, content)


class Memo(Node):
    def __init__(self, values: dict[str, FilterExpression], content: NodeList) -> None:
        self.values, self.nodelist = values, content

    def render(self, context: Context) -> str:
        # Unlike the values themselves, their pickle can be hashed, and tells text from markup.
        values = pickle.dumps([value.resolve(context) for value in self.values.values()])
        return _draw(self, values, get_language())


@lru_cache(maxsize=8192)
def _draw(memo: Memo, values: bytes, language: str) -> str:
    """The language serves only as part of the cache's key."""
    context = Context(dict(zip(memo.values, pickle.loads(values), strict=True)), use_l10n=False)
    context["memo_content"] = lambda: memo.nodelist.render(context)
    return on_one_line(_frame().render(context))


@cache
def _frame() -> Template:
    """Tags such as `include` work only while a template is being rendered, so this one calls the content."""
    return Template("{{ memo_content }}")
