from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language

from accounts.site import Site
from games.home.motto import motto

PAPER = "#faf3e4"
ICON_SIZES = (192, 512)


def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs in order to put the site on its home screen."""
    icons = [
        {
            "src": static(f"site/home-screen/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ]
    described = {
        "name": Site.current().name,
        "description": motto(),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
