"""Code for the guide, taken from the real source so that it cannot go out of date."""

import inspect
import pkgutil
import textwrap

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def excerpt(name: str) -> Markup:
    """`name` is as in "kernels.leapfrog:advance"."""
    source = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(f"chromatic_orbits.{name}")))
    code = Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
    path = name.partition(":")[0].replace(".", "/") + ".py"
    return Markup(
        '<figure class="code"><pre tabindex="0"><code>{}</code></pre><figcaption>{}</figcaption></figure>'
    ).format(code, path)
