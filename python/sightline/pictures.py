"""Charts that show themselves in a notebook."""

import base64
import html


class Svg(str):
    """The text of an SVG file. A notebook shows it as a picture."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": "<a chart, as SVG>", "text/html": image(self, "A chart"), "image/svg+xml": str(self)}


def image(svg: str, description: str) -> str:
    """As an <img>, since a notebook that is not trusted drops an <svg>."""
    encoded = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(description)}" src="data:image/svg+xml;base64,{encoded}">'
