"""A web page that needs no other file."""

from html import escape

from .._messages import language
from .printable import printable

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; margin: 24px auto; padding: 0 16px; max-width: 60em }
p, td { word-break: keep-all }
h1 { font-size: 1.3em; overflow-wrap: anywhere }
h2 { font-size: 1.1em; margin-top: 1.6em }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: .3em .8em .3em 0; border-bottom: 1px solid #8884 }
.source { overflow-x: auto; font: 14px/1.4 Menlo, Consolas, 'DejaVu Sans Mono', monospace }
mark { background: #e5484d33; color: inherit }
.passed { color: #2a9d4a }
.failed { color: #e5484d }
.passed, .failed { white-space: nowrap }
.games { display: flex; flex-wrap: wrap; gap: 32px; justify-content: center }
body:has(.games) { max-width: none }
"""


def document(title: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        f"<title>{escape(printable(title))}</title>\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        f"<style>{_STYLE}</style>\n<body>\n{body}\n</body>\n</html>\n"
    )
