"""Builds NNSim for people who have no Python.

examples:
  python packaging/build.py web site    static files for any web space
  python packaging/build.py app dist    a stand-alone folder for this kind of computer, and its zip
"""

import argparse
import sys
from pathlib import Path

from standalone import build_app
from steps import BuildFailed
from web.site import build_site

BUILDERS = {"web": build_site, "app": build_app}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=BUILDERS)
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to build into")
    options = parser.parse_args()
    try:
        BUILDERS[options.kind](options.out.absolute())
    except (BuildFailed, OSError) as problem:
        print(problem, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
