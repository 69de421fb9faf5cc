"""`{% memo name other=value %}…{% endmemo %}` gives its content those values, and blanks all others.

The tag remembers nothing. It stays for games that were written for release 0.1.0, where it was a cache.
"""

from django.template import Context, Library, Node, NodeList
from django.template.base import FilterExpression, Parser, Token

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
        named = Context({name: value.resolve(context) for name, value in self.values.items()})
        blanks = dict.fromkeys(context.flatten(), "")
        with context.push(blanks | named.flatten()):
            return self.nodelist.render(context)
