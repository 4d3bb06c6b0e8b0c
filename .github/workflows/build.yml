name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        # The Linux folder runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb openbox xdotool wmctrl
      - run: pip install -e ".[test,app]"
      - run: pytest -n auto
      - run: python packaging/build.py app dist
      - run: dist/nnsim/nnsim check
      - uses: actions/upload-artifact@v4
        with:
          name: zip-${{ runner.os }}
          path: dist/*.zip

  site:
    runs-on: ubuntu-latest
    container: debian:12 # its pinned sources are what the site is compiled from
    steps:
      - run: apt-get update && apt-get install -y bzip2 curl git python3-venv xz-utils
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
      - run: .venv/bin/python packaging/build.py web site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    if: github.ref_type == 'tag'
    needs: [desktop, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: zip-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --title "NNSim $GITHUB_REF_NAME" --generate-notes ./*.zip
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    if: github.ref_type == 'tag'
    needs: [desktop, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployed.outputs.page_url }}
    steps:
      - id: deployed
        uses: actions/deploy-pages@v4
