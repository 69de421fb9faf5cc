"""What a browser would make of a page."""

from html.parser import HTMLParser


def elements(html):
    """Each as its tag and its attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def inline_code(html):
    """The elements that the content security policy would block."""
    return [
        (tag, attributes)
        for tag, attributes in elements(html)
        if tag == "style"
        or (tag == "script" and "src" not in attributes and attributes.get("type") != "application/json")
        or any(name == "style" or name.startswith(("on", "hx-on")) for name in attributes)
    ]
